// For a player: their own last result, and then all that has happened since.
import { html, useLayoutEffect, useRef, useState } from "./lib.js";
import { Entry, Event, withAbsorbed } from "./log.js";
import { hpLabel } from "./pools.js";

const MOST_HEADLINES = 8;
const WEIGHTY = ["status", "strike", "heal", "words", "narration"];

const isNews = ({ type }) => !["move", "round", "initiative"].includes(type); // the map, the bar and the order show these

// The newest first. Where there are too many, what was done to `name` is kept first, and then falls, blows and words.
function headlines(since, name) {
  const all = [...since].reverse().flatMap(({ events }) => withAbsorbed(events).filter(isNews));
  const isMine = (event) => (event.target ?? event.fighter) === name;
  const weight = (event) => 4 * isMine(event) + (event.type === "status") + WEIGHTY.includes(event.type);
  const kept = [...all].sort((one, other) => weight(other) - weight(one)).slice(0, MOST_HEADLINES);
  return { lines: all.filter((each) => kept.includes(each)).map((event) => ({ event, mine: isMine(event) })), left: all.length - kept.length };
}

// On a phone a long one is cut short until it is opened. A `brief` one has only headlines, to leave room for the turn's controls.
export function Recap({ recap: { own, since, whole }, fight, name, brief }) {
  const [opened, setOpened] = useState(false);
  const [cut, setCut] = useState(false);
  const list = useRef();
  useLayoutEffect(() => setOpened(false), [brief, own[0]?.step]);
  const measure = () => setCut(list.current.scrollHeight > list.current.clientHeight + 1);
  useLayoutEffect(measure);
  useLayoutEffect(() => (addEventListener("resize", measure), () => removeEventListener("resize", measure)), []);
  const label = hpLabel(fight);
  const entry = ({ step, events }) => html`<${Entry} key=${step} step=${step} events=${events} label=${label} />`;
  const news = brief && !opened && since.length > 0 && headlines(since, name);
  const told = (events) => (news && events.some(isNews) ? events.filter(isNews) : events.filter((each) => each.type !== "round"));
  const results = own.map(({ step, events }) => entry({ step, events: told(events) }));
  const heading = own.length > 0 && since.length > 0 && html`<p class="label">Since then, newest first</p>`;
  return html`<section class="card recap ${opened ? "opened" : brief ? "brief" : ""}" aria-label="Since you last acted">
    <header>
      <h2>${own.length ? "Your last result" : "So far"}</h2>
      ${(cut || opened || news) && html`<button class="quiet" onClick=${() => setOpened(!opened)}>${opened ? "Show less" : "Show all"}</button>`}
    </header>
    <div class="events ${cut ? "cut" : ""}" ref=${list}>
      ${news ? results[0] : [results, heading, since.map(entry).reverse()]}
      ${!news && !whole && html`<p class="hint">What came before this is in the log.</p>`}
    </div>
    ${
      news?.lines?.length > 0 &&
      html`<div class="events headlines">
        ${heading} ${news.lines.map(({ event, mine }) => html`<div class=${mine ? "to-you" : ""}><${Event} ...${event} label=${label} /></div>`)}
        ${news.left > 0 && html`<p class="hint">And ${news.left} more, under Show all.</p>`}
      </div>`
    }
  </section>`;
}
