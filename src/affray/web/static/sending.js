// Gives commands to the table.
import { call, spelt } from "./api.js";
import { useMemo, useRef, useState } from "./lib.js";

const HISTORY = /^(undo|redo)$/;

export function useSending(table, answered) {
  const sender = useRef({});
  const [busy, setBusy] = useState(false);
  useMemo(() => (sender.current.version = table.version), [table.fight]);

  // Each command carries the version that the page showed, so a repeat of it is turned away. Throws a refusal.
  async function attempt(...commands) {
    if (sender.current.busy) return false;
    setBusy((sender.current.busy = true));
    try {
      let interrupted = false; // a move can draw a reaction, and what was to follow it is then left to be chosen again
      for (const command of await Promise.all(commands.map(spelt))) {
        if (interrupted) return false;
        const { version, events, goes_on: goesOn } = await call("commands", { command, version: sender.current.version });
        interrupted = !goesOn;
        sender.current.version = Math.max(version, sender.current.version);
        const notes = events.filter((event) => ["note", "odds", "advice"].includes(event.type));
        if (notes.length && !HISTORY.test(command)) answered({ title: command, notes });
      }
      return true;
    } finally {
      setBusy((sender.current.busy = false));
    }
  }
  return { attempt, busy };
}
