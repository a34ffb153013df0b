// For a player: their own last result, and then all that has happened since.
import { html, useLayoutEffect, useRef, useState } from "./lib.js";
import { Entry } from "./log.js";
import { hpLabel } from "./pools.js";

// On a phone a long one is cut short until it is opened, and a `brief` one leaves room for the turn's controls.
export function Recap({ recap: { own, since, whole }, fight, brief }) {
  const [opened, setOpened] = useState(false);
  const [cut, setCut] = useState(false);
  const list = useRef();
  useLayoutEffect(() => setOpened(false), [brief, own[0]?.step]);
  const measure = () => setCut(list.current.scrollHeight > list.current.clientHeight + 1);
  useLayoutEffect(measure);
  useLayoutEffect(() => (addEventListener("resize", measure), () => removeEventListener("resize", measure)), []);
  const entry = ({ step, events }) => html`<${Entry} key=${step} step=${step} events=${events} label=${hpLabel(fight)} />`;
  const [first, ...more] = own.map(({ step, events }) => entry({ step, events: events.filter((each) => each.type !== "round") }));
  return html`<section class="card recap ${opened ? "opened" : brief ? "brief" : ""}" aria-label="Since you last acted">
    <header>
      <h2>${first ? "Your last result" : "So far"}</h2>
      ${(cut || opened || (brief && more.length > 0 && since.length > 0)) && html`<button class="quiet" onClick=${() => setOpened(!opened)}>${opened ? "Show less" : since.length > 0 ? `Show all ${own.length + since.length}` : "Show all"}</button>`}
    </header>
    <div class="events ${cut ? "cut" : ""}" ref=${list}>
      ${first} ${more.length > 0 && html`<div class="more">${more}</div>`}
      ${first && since.length > 0 && html`<p class="label">Since then, newest first</p>`}
      ${since.map(entry).reverse()}
      ${!whole && html`<p class="hint">What came before this is in the log.</p>`}
    </div>
  </section>`;
}
