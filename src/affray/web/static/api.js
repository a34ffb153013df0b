// Talks to the server, with the key from the page's own address.
import { useEffect, useState } from "./lib.js";

const key = new URLSearchParams(location.search).get("key") ?? "";
const SILENCE = 25_000; // the server speaks every 10 s, so this long means that the line is dead
const KEPT = 200; // steps of the log

export const address = (path, query) => `${path}?${new URLSearchParams({ key, ...query })}`;

export async function call(path, body, query) {
  const json = () => ({ headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) });
  const sent = body && { method: "POST", ...(body instanceof Blob ? { body } : json()) };
  const response = await fetch(address(`/api/${path}`, query), sent).catch(() => {
    throw new Error("The table cannot be reached. See that affray serve is still running.");
  });
  if (response.ok) return response.json();
  if (response.status === 413) throw new Error("That is past the limit of 1 MB.");
  const { detail } = await response.json().catch(() => ({}));
  throw Object.assign(new Error(detail ?? `The table answered: ${response.statusText}.`), { status: response.status });
}

// Keeps a file in the folder. It gives nothing if another has the name, and the GM would rather keep that one.
export const uploadFile = (file, name = file.name) => unlessTaken(name, (replacing) => call("folder/upload", file, { file: name, replacing }));

export const unlessTaken = (name, keep) =>
  keep(false).catch((error) => {
    if (error.status !== 409) throw error;
    return confirm(`The folder already has a different ${name}. Replace it?`) ? keep(true) : null;
  });

// A command's text. What was typed in fields goes to the server as it stands, to be read and quoted there.
export async function spelt(command) {
  const answer = typeof command === "string" ? { command } : await call("spell", command);
  if (answer.refusal) throw new Error(answer.refusal);
  return answer.command;
}

// The latest answer, and whether it is to the question as it now stands. An older one never overtakes it.
export function useAnswer(ask, inputs, delay = 0) {
  const [state, setState] = useState({});
  useEffect(() => {
    let wanted = true;
    const keep = (answer) => wanted && setState({ answer, inputs });
    const timer = setTimeout(
      () => Promise.resolve(ask()).then(keep, (error) => keep({ refusal: error.message })),
      delay,
    );
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, inputs);
  return [state.answer, Boolean(state.inputs?.every((each, at) => each === inputs[at]))];
}

function merged(old, news) {
  if (!("kept" in news)) return news;
  const log = [...old.log.filter((entry) => entry.step < news.kept), ...news.log];
  const first = log.length > KEPT ? log.at(-KEPT).step : Math.min(old.first, news.kept);
  return { ...news, first, log: log.slice(-KEPT) };
}

// The fight, kept up to date through restarts of the server and phones that sleep.
export function useTable() {
  const [seat, setSeat] = useState();
  const [table, setTable] = useState();
  const [odds, setOdds] = useState();
  const [trouble, setTrouble] = useState();

  useEffect(() => {
    let source, timer;
    const retry = (wait) => {
      clearTimeout(timer);
      timer = setTimeout(connect, wait);
    };
    const lost = (error) => {
      source?.close();
      setTrouble(error.status === 403 ? { refusal: error.message } : {});
      if (error.status !== 403) retry(1000);
    };
    const listen = (name, take) =>
      source.addEventListener(name, (event) => {
        retry(SILENCE);
        setTrouble(null);
        take(JSON.parse(event.data));
      });
    function connect() {
      call("seat").then((found) => {
        setSeat(found);
        source?.close();
        source = new EventSource(address("/api/stream"));
        source.onerror = lost;
        listen("fight", (news) => setTable((old) => merged(old, news)));
        listen("odds", setOdds);
        listen("beat", () => {});
      }, lost);
      retry(SILENCE);
    }
    // A browser allows few connections to one server, so a tab out of sight gives its own up.
    document.addEventListener("visibilitychange", () => {
      clearTimeout(timer);
      document.hidden ? source?.close() : connect();
    });
    connect();
  }, []);

  async function earlier() {
    const page = await call("log", null, { before: table.first });
    setTable((now) => (now === table ? { ...now, first: page.first, log: [...page.log, ...now.log] } : now));
  }
  return { seat, table, odds, trouble, earlier };
}
