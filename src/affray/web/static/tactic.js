// On the set-up page, how one sheet is played when nobody plays it: its tactic, its target and its list of commands.
import { Choice, html, Refusal, replaced, useLayoutEffect, useRef } from "./lib.js";

const EXAMPLES = ["flee if hp * 4 <= max_hp", "attack nearest"];

// What is left unsaid is left out, since what a sheet says binds the tactic.
export function Tactic({ tactic, set, words, foes, fault }) {
  const setPart = (part) => (value) =>
    set(Object.fromEntries(Object.entries({ ...tactic, [part]: value }).filter(([, each]) => each?.length)));
  const choice = (part, label, unsaid, more = []) =>
    html`<${Choice} label="Auto: ${label}" value=${tactic[part]} set=${setPart(part)} options=${[["", unsaid], ...words[part], ...more]} />`;
  return html`<div class="fields">
      ${choice("name", "tactic", "The encounter’s")}
      ${choice("target", "target", "Up to the tactic", foes.map((name) => [name, name]))}
      ${choice("flank", "flank", "Up to the tactic")}
    </div>
    <${Lines} lines=${tactic.list ?? []} set=${setPart("list")} fault=${fault} />`;
}

function Lines({ lines, set, fault }) {
  const group = useRef();
  const focused = useRef(); // the control that the keyboard goes on from, once the lines have changed
  useLayoutEffect(() => {
    if (focused.current) group.current.querySelector(`[aria-label="${focused.current}"]`)?.focus();
    focused.current = null;
  });
  function change(changed, label) {
    focused.current = label;
    set(changed);
  }
  const add = (at) => change([...lines.slice(0, at), "", ...lines.slice(at)], `Line ${at + 1}`);
  const mover = (at, to, way, arrow) =>
    html`<button
      aria-label="Move line ${at + 1} ${way}"
      aria-disabled=${!(to in lines)}
      onClick=${() => to in lines && change(replaced(replaced(lines, at, lines[to]), to, lines[at]), `Move line ${to + 1} ${way}`)}
    >${arrow}</button>`;
  return html`<div class="lines" role="group" aria-label="List of commands" ref=${group}>
    ${lines.map(
      (line, at) =>
        html`<div class="row">
            <input
              aria-label="Line ${at + 1}"
              aria-invalid=${line === fault?.text}
              placeholder="Such as: ${EXAMPLES[Math.min(at, 1)]}"
              autocomplete="off"
              autocapitalize="off"
              spellcheck=${false}
              value=${line}
              onInput=${({ target }) => set(replaced(lines, at, target.value))}
              onKeyDown=${({ key, isComposing }) => key === "Enter" && !isComposing && add(at + 1)}
            />
            <span class="segments">
              ${mover(at, at - 1, "up", "↑")}${mover(at, at + 1, "down", "↓")}
              <button aria-label="Remove line ${at + 1}" onClick=${() => change(replaced(lines, at, null), "Add a command")}>×</button>
            </span>
          </div>
          <${Refusal} text=${line === fault?.text && fault.cause} role="status" />`,
    )}
    <p class="row">
      <button aria-label="Add a command" onClick=${() => add(lines.length)}>Add a command</button>
      <small>Auto plays the first line that can be carried out. If none can, the tactic chooses.</small>
    </p>
  </div>`;
}
