// The set-up page's draft, with its undo. The server keeps both, for other tabs and through restarts.
import { call } from "./api.js";
import { useEffect, useState } from "./lib.js";

const LOOK_EVERY = 1000; // ms, for what another tab has done, or to try a failed save again
const KEPT_STEPS = 100; // each way
const KEPT_BYTES = 900_000; // a request can have 1 MB

// These outlive the page's components, so that an edit is still saved once the GM has gone back to the fight.
let history; // the draft is steps[at]
let kept; // the history that the server has
let version = "";
let asking = false;
let answered = false;
let trouble = "";
let clashed = false;
let show; // draws the page again, while it is open
let typingIn; // the field whose input is being handled
let typedIn; // the field whose typing the latest step is, until it is left

const current = ({ steps, at }) => steps[at];
const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);
const bytes = (draft) => new TextEncoder().encode(JSON.stringify(draft)).length;

function change(next, field) {
  [history, typedIn, clashed] = [next, field, false];
  show?.();
  exchange();
}

// `edited` makes the new draft from the latest, which may have changed while a file was being read.
// It also gets the one that Undo would go back to.
function edit(edited) {
  const steps = history.steps.slice(0, typingIn && typingIn === typedIn ? history.at : history.at + 1);
  const draft = edited(current(history), steps.at(-1));
  if (same(draft, current(history))) return;
  if (same(draft, steps.at(-1))) change({ steps, at: steps.length - 1 });
  else change({ steps: [...steps, draft], at: steps.length }, typingIn);
}

// Keeping a file is no edit, and Undo does not take it back. So every step that came from that file learns of it.
function keptAs(file) {
  const isFrom = (draft, at) => at === history.at || draft.file?.name === file.name;
  change({ ...history, steps: history.steps.map((draft, at) => (isFrom(draft, at) ? { ...draft, file } : draft)) });
}

// Nor is starting the fight. A draft that has been started lends its foes to no new fight.
const markStarted = () => change({ ...history, steps: history.steps.map((draft) => ({ ...draft, started: true })) });

const canStep = (by) => history.at + by in history.steps;
const step = (by) => canStep(by) && change({ ...history, at: history.at + by });

// The steps nearest to the draft, as many as one request can carry.
function trimmed({ steps, at }) {
  let [first, last, room] = [at, at, KEPT_BYTES - bytes(steps[at])];
  for (let away = 1; away <= KEPT_STEPS; away++) {
    if (steps[at - away] && (room -= bytes(steps[at - away])) > 0) first--;
    if (steps[at + away] && (room -= bytes(steps[at + away])) > 0) last++;
  }
  return { steps: steps.slice(first, last + 1), at: at - first };
}

// Another tab got in first, so its draft stands. Edits here that were not saved become the step before it.
function take(theirs) {
  const [mine, { steps, at }] = [current(history), theirs];
  const clash = history !== kept && !same(mine, current(theirs));
  history = clash ? { steps: [...steps.slice(0, at), mine, ...steps.slice(at)], at: at + 1 } : theirs;
  [kept, typedIn] = [theirs, null];
  clashed ||= clash;
}

async function exchange() {
  if (asking) return;
  asking = true;
  const [sent, before] = [history, [history, kept, answered, trouble]];
  try {
    const answer = await call("setup/draft", { version, history: sent === kept ? null : trimmed(sent) }, {}, { asks: sent === kept });
    [version, trouble] = [answer.version, ""];
    if (answer.history) take(answer.history);
    else kept = sent;
  } catch (error) {
    trouble = error.message;
  }
  [asking, answered] = [false, true];
  if ([history, kept, answered, trouble].some((each, at) => each !== before[at])) show?.();
  if (history !== kept && !trouble) exchange();
}

const inDialog = ({ target }) => target.closest?.("dialog"); // whose fields are no part of the draft

// The browser's own undo knows only of typing, and would work against this one.
function onKey(event) {
  if (inDialog(event)) return;
  const letter = /^[a-z]$/i.test(event.key) ? event.key.toUpperCase() : event.code.replace("Key", "");
  if (!(event.ctrlKey || event.metaKey) || event.altKey || !(letter === "Z" || (letter === "Y" && event.ctrlKey))) return;
  event.preventDefault();
  step(letter === "Z" && !event.shiftKey ? -1 : 1);
}
function onMenu(event) {
  const by = { historyUndo: -1, historyRedo: 1 }[event.inputType];
  if (!by || inDialog(event)) return;
  event.preventDefault();
  step(by);
}

setInterval(() => (history !== kept || (show && !document.hidden)) && exchange(), LOOK_EVERY);
addEventListener("beforeunload", (event) => history !== kept && event.preventDefault());

// Gives nothing until the server has been asked what it has. `blank` is for when it has no draft.
export function useDraft(blank) {
  const [, redraw] = useState();
  useEffect(() => {
    const open = new AbortController();
    const listen = (name, take, capture) => addEventListener(name, take, { signal: open.signal, capture });
    listen("input", ({ target }) => (typingIn = target.matches("input, textarea") ? target : null), true);
    listen("input", () => (typingIn = null));
    listen("focusout", () => (typedIn = null));
    listen("keydown", onKey);
    listen("beforeinput", onMenu);
    listen("focus", exchange);
    if (!history) history = kept = { steps: [blank], at: 0 };
    show = () => redraw({});
    exchange();
    return () => {
      open.abort();
      show = null;
    };
  }, []);
  return answered && { draft: current(history), edit, keptAs, markStarted, step, canStep, saved: history === kept, trouble, clashed };
}
