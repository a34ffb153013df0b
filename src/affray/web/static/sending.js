// Gives commands to the table.
import { call, insist, spelt } from "./api.js";
import { listed, PATIENCE, tellOutcome } from "./connection.js";
import { useMemo, useRef, useState } from "./lib.js";

const HISTORY = /^(undo|redo)$/;
const CORRECTION = /^(fix|insert|drop) /i;
const NEVER = "was not played, and will not be. Give it again if you still want it.";
export const NOT_PLAYED = `That ${NEVER}`;

const tooLong = () => new Promise((_, fail) => setTimeout(fail, PATIENCE, { unreached: true }));

// Gives the table's answer, or nothing if the command never got there. After any trouble, the banner says which.
async function deliver(command, version) {
  let doubted = false;
  const tell = (played) => tellOutcome(`“${command}” ${played ? "was played." : NEVER}`);
  try {
    const answer = await call("commands", { command, version }, {}, { doubted: () => (doubted = true) });
    if (doubted) tell(true);
    return answer;
  } catch (error) {
    // A restart loses the table's answers, but the fight's record tells.
    const played = error.done === null ? await insist(() => call("played", { command, version })) : error.done;
    if (typeof played !== "boolean") throw error;
    tell(played);
    return played && { version, events: [] };
  }
}

// `busy` is true while a command is on its way.
export function useSending(table, answered) {
  const sender = useRef({});
  const [busy, setBusy] = useState(false);
  useMemo(() => (sender.current.version = table.version), [table.fight]);

  // A command carries the version that the page showed when it was given, so it is never played on a fight that its
  // player has not seen. Says whether all of it was played, or throws a refusal.
  async function attempt(...commands) {
    if (sender.current.busy) return false;
    setBusy((sender.current.busy = true));
    try {
      const shown = sender.current.version;
      const command = (await listed({ changes: true }, () => Promise.race([Promise.all(commands.map(spelt)), tooLong()]))).join(" then ");
      const { version, events } = (await deliver(command, shown)) || {};
      if (!events) return false;
      sender.current.version = Math.max(version, sender.current.version);
      const notes = events.filter((event) => ["note", "odds", "advice"].includes(event.type));
      // A correction's first note only heads its events, which the log shows.
      if (CORRECTION.test(command)) notes.length > 1 && answered({ title: "What the correction changed", notes: notes.slice(1) });
      else if (notes.length && !HISTORY.test(command)) answered({ title: command, notes });
      const left = events.find((event) => event.type === "unplayed");
      if (left) answered({ unplayed: left.text });
      return !left;
    } catch (error) {
      if (!error.unreached) throw error;
      tellOutcome(NOT_PLAYED);
      return false;
    } finally {
      setBusy((sender.current.busy = false));
    }
  }
  return { attempt, busy };
}
