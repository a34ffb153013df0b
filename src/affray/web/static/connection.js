// Requests over a connection that comes and goes. A question is asked again, and a change is made once or never.
import { useEffect, useState } from "./lib.js";

const key = new URLSearchParams(location.search).get("key") ?? "";
const SILENCE = 4500; // ms, as all of these are. The server speaks every 1.5 s.
export const BRIEF = 3000; // for the first try of what is quick
const PAUSE = 400; // between tries
export const PATIENCE = 8000; // for a table that cannot be reached
const MOST_TRIES = 5; // of a question, while the table can be reached
const UNREACHED = "The table cannot be reached. See that you are on its network, and that affray serve is still running.";

export const address = (path, query) => `${path}?${new URLSearchParams({ key, ...query })}`;
export const pause = () => new Promise((resume) => setTimeout(resume, PAUSE));

// `waiting` holds the requests under way, and `outcome` what became of a change that had trouble.
const state = { down: false, waiting: [], outcome: null };
const watchers = new Set();
const tries = new Set(); // the controllers of those under way
let reconnect; // opens the stream anew, unless that is under way

function update(changes) {
  Object.assign(state, changes);
  for (const redraw of watchers) redraw({});
}
export const tellOutcome = (outcome) => update({ outcome });

export function useConnection() {
  const [, redraw] = useState();
  useEffect(() => {
    watchers.add(redraw);
    redraw({});
    return () => watchers.delete(redraw);
  }, []);
  return state;
}

// A try that began before the connection was lost, or before it came back, would wait for nothing.
function setDown(down) {
  if (down === state.down) return;
  update({ down });
  for (const each of tries) each.abort();
}

// Gives the answer, or nothing if none came in time. Throws a refusal.
async function tryOnce(url, sent, limit) {
  const control = new AbortController();
  // The stream may still be heard while nothing gets through to the table. Opening it anew finds that out.
  const timer = setTimeout(() => (control.abort(), reconnect?.()), limit);
  tries.add(control);
  const read = async (response) => [response, await response.text()];
  const [response, text] = await fetch(url, { ...sent, signal: control.signal }).then(read).catch(() => []);
  clearTimeout(timer);
  tries.delete(control);
  if (!response) return null;
  const value = response.headers.get("Content-Type") === "application/json" ? JSON.parse(text) : null;
  if (response.ok) return { value };
  const detail = response.status === 413 ? "That is past the limit of 1 MB." : value?.detail;
  throw Object.assign(new Error(detail ?? `The table answered: ${response.statusText}.`), { status: response.status, done: value?.done });
}

// Tries until there is an answer. A table that is heard from but slow gets twice as long each time.
async function persist(url, sent, limit, givesUp) {
  const began = performance.now();
  for (let failed = 0; ; await pause()) {
    const answer = await tryOnce(url, sent, limit * 2 ** Math.min(failed, MOST_TRIES));
    if (answer) return answer.value;
    failed = state.down ? 0 : failed + 1;
    if (performance.now() - began > PATIENCE && givesUp(failed)) throw Object.assign(new Error(UNREACHED), { unreached: true });
  }
}

// Lists a request as waiting, for as long as `work` takes.
export async function listed(request, work) {
  update({ waiting: [...state.waiting, request] });
  try {
    return await work();
  } finally {
    update({ waiting: state.waiting.filter((each) => each !== request) });
  }
}

const isHopeless = (failed) => state.down || failed >= MOST_TRIES;

// For what changes nothing. One that is `slow` by nature has a busy state of its own.
export const ask = (path, query, sent, { limit, slow }) =>
  listed({ slow }, () => persist(address(path, query), sent, limit, isHopeless));

// It is sent with a ticket, by which the table knows a copy and refuses a latecomer. Once it may have arrived, only the
// table can say whether it did, so it is sent until the table does. An error's `done` is false if it surely was not.
export function change(path, query, sent, { limit, lasts }, doubted) {
  const request = { changes: true, inDoubt: false };
  return listed(request, async () => {
    tellOutcome(null);
    const ticket = await persist(address("/api/ticket", { seconds: lasts / 1000 }), {}, BRIEF, () => true).catch((error) => {
      throw error.unreached ? Object.assign(error, { done: false, message: `That was not done. ${UNREACHED}` }) : error;
    });
    const timer = setTimeout(() => (doubted?.(), (request.inDoubt = true), update()), lasts);
    return persist(address(path, { ...query, ticket }), sent, limit, () => false).finally(() => clearTimeout(timer));
  });
}

// Reads server-sent events. EventSource would not say that a long one is still arriving.
async function readEvents(response, heard, take) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  for (let rest = "", chunk; !(chunk = await reader.read()).done; ) {
    heard();
    const events = (rest + chunk.value).split("\n\n");
    rest = events.pop();
    for (const [name, data] of events.map((each) => each.split("\n"))) take(name.slice("event: ".length), JSON.parse(data.slice("data: ".length)));
  }
}

// Follows the table for as long as the page is open. `take` gets the seat and then each event, or a refusal of the link.
export function follow(take) {
  let stream, timer;
  // Unless the table is heard from in that time, the connection counts as lost.
  const expectIn = (wait) => (clearTimeout(timer), (timer = setTimeout(lost, wait)));
  function heard() {
    reconnect = connect;
    expectIn(SILENCE);
    setDown(false);
  }
  function lost() {
    setDown(true);
    connect();
  }
  async function connect() {
    stream?.abort();
    reconnect = null;
    clearTimeout(timer);
    // A browser allows few connections to one server, so a tab out of sight gives its own up.
    if (document.hidden) return;
    const { signal } = (stream = new AbortController());
    expectIn(SILENCE);
    try {
      const seat = await fetch(address("/api/seat"), { signal });
      if (seat.status === 403) return clearTimeout(timer), take("refusal", (await seat.json()).detail);
      take("seat", await seat.json());
      expectIn(SILENCE);
      await readEvents(await fetch(address("/api/stream"), { signal }), heard, take);
    } catch {
      // However it ended, the cure is the same.
    }
    if (signal.aborted) return;
    setDown(true);
    expectIn(PAUSE);
  }
  document.addEventListener("visibilitychange", connect);
  addEventListener("online", connect);
  addEventListener("offline", connect); // which tells nothing of a table on this machine
  connect();
}
