// What the pages ask of the server, with the key from the page's own address.
import { ask, BRIEF, change, follow, PATIENCE, pause } from "./connection.js";
import { useEffect, useState } from "./lib.js";

export { address } from "./connection.js";

const KEPT = 200; // steps of the log
// Any other POST is taken to change something.
const QUESTIONS = /^(choices|spell|entry|replies\/read|played|advice|own\/order|day\/(place|odds)|setup\/(read|roster|carry|afresh|creatures|check|odds))$/;
const SLOW = /^(advice|day\/odds|setup\/odds)$/;

// `limit` is for the first try, and a change that has not arrived while its ticket `lasts` is never made. Both are in ms.
function timesFor(path, body) {
  if (SLOW.test(path)) return { limit: 300_000, slow: true };
  const upload = Math.min((body?.size ?? body?.length ?? 0) / 10, 100_000); // at 10 kB a second
  return { limit: BRIEF + upload, lasts: PATIENCE + upload };
}

function request(body) {
  if (!body) return {};
  return { method: "POST", ...(body instanceof Blob ? { body } : { headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) }) };
}

const changing = new Map(); // so that a second click joins the first

// `asks` says that nothing is changed. `doubted` is called if a change's ticket runs out with no answer.
export function call(path, body, query, { asks = !body || QUESTIONS.test(path), doubted } = {}) {
  const sent = request(body);
  const details = [`/api/${path}`, query, sent, timesFor(path, sent.body), doubted];
  if (asks) return ask(...details);
  const name = JSON.stringify([path, query, sent.body, body.size, body.lastModified]);
  if (!changing.has(name)) changing.set(name, change(...details).finally(() => changing.delete(name)));
  return changing.get(name);
}

// Asks until the table is reached, or the answer is no longer wanted.
export async function insist(question, isWanted = () => true) {
  for (; isWanted(); await pause()) {
    try {
      return await question();
    } catch (error) {
      if (!error.unreached) throw error;
    }
  }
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
// While the table cannot be reached, the last answer stays.
export function useAnswer(question, inputs, delay = 0) {
  const [state, setState] = useState({});
  useEffect(() => {
    let wanted = true;
    const keep = (answer) => wanted && setState({ answer, inputs });
    const timer = setTimeout(() => insist(question, () => wanted).then(keep, (error) => keep({ refusal: error.message })), delay);
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, inputs);
  return [state.answer, Boolean(state.inputs?.every((each, at) => each === inputs[at]))];
}

function merged(old, news) {
  // Finding the table again, with nothing played, must not disturb what was being chosen.
  const isSame = old && old.version === news.version && JSON.stringify(old.fight) === JSON.stringify(news.fight);
  if (!("kept" in news)) return isSame ? { ...news, fight: old.fight } : news;
  const log = [...old.log.filter((entry) => entry.step < news.kept), ...news.log];
  const first = log.length > KEPT ? log.at(-KEPT).step : Math.min(old.first, news.kept);
  return { ...news, first, log: log.slice(-KEPT) };
}

// The fight, kept up to date through restarts of the server and phones that sleep.
export function useTable() {
  const [seat, setSeat] = useState();
  const [table, setTable] = useState();
  const [odds, setOdds] = useState();
  const [refusal, setRefusal] = useState();
  useEffect(() => {
    const takers = { seat: setSeat, fight: (news) => setTable((old) => merged(old, news)), odds: setOdds, refusal: setRefusal };
    follow((name, data) => takers[name]?.(data));
  }, []);

  async function earlier() {
    const page = await call("log", null, { before: table.first });
    setTable((now) => (now === table ? { ...now, first: page.first, log: [...page.log, ...now.log] } : now));
  }
  return { seat, table, odds, refusal, earlier };
}
