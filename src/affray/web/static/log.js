// What has happened, newest first, with each number's working.
import { Correction } from "./correction.js";
import { capital, html, useMemo, useState } from "./lib.js";
import { hpLabel } from "./pools.js";

const SUMS = ["strike", "heal", "totals", "check"];

// With `attempt`, each entry can be corrected.
export function Log({ table, earlier, attempt }) {
  const [step, setStep] = useState();
  const correct = attempt ? setStep : null;
  const entries = useMemo(
    () => table.log.map((entry) => html`<${Entry} key=${entry.step} ...${entry} label=${hpLabel(table.fight)} correct=${correct} />`).reverse(),
    [table.log, correct],
  );
  return html`<section class="card log" aria-label="Log">
    <header>
      <h2>Log</h2>
      ${table.file && html`<small>Saved in ${table.file}</small>`}
    </header>
    <div class="events" tabindex="0" role="log" aria-label="Events, newest first">
      ${entries} ${table.first > 0 && html`<button onClick=${earlier}>Show earlier</button>`}
    </div>
    ${step && html`<${Correction} ...${{ step, attempt }} table=${table} close=${() => setStep(null)} />`}
  </section>`;
}

export function Entry({ step, command, events, label, correct }) {
  const rolls = step ? [] : events.filter((event) => event.type === "initiative");
  const rounds = events.filter((event) => event.type === "round");
  const rest = events.filter((event) => !rolls.includes(event) && !rounds.includes(event));
  const opens = correct && step > 0;
  // The button's own click comes up to here. One that ends a selection was for copying the text.
  const open = (event) => (event.target.closest("button") || getSelection().isCollapsed) && correct(step);
  // A round's heading goes under its events, as the list runs upward.
  return html` ${rounds.map((event) => html`<h3>${event.text}</h3>`).reverse()}
  ${
    rest.length + rolls.length > 0 &&
    html`<article onClick=${opens ? open : null}>
      ${opens && html`<button class="quiet step" aria-label="Correct ${step}: ${command}" title="Correct: ${command}">${step}</button>`}
      ${withAbsorbed(rest).map((event) => html`<${Event} ...${event} label=${label} />`)}
      ${
        rolls.length > 0 &&
        html`<details>
          <summary>Initiative</summary>
          ${rolls.map((event) => html`<p>${event.text}</p>`)}
        </details>`
      }
    </article>`
  }`;
}

// Whether the event after a strike tells of a pool that took some of its damage.
const absorbs = (next) => next?.type === "change" && next.pool !== "hp" && next.amount < 0 && !next.using;
export const withAbsorbed = (events) => events.map((event, at) => ({ ...event, absorbed: absorbs(events[at + 1]) }));

// What an event did to HP, as the text and the tone of a tag.
function outcome({ type, lands, unsettled, absorbed, damage, amount, hp, max_hp: most }, label) {
  const change = type === "strike" ? lands && -damage : amount;
  if (!label || !Number.isInteger(change)) return null;
  if (!change) return [type === "strike" ? "No damage" : type === "heal" ? `No ${label} gained` : "No change", ""];
  if (unsettled) return [`${damage} damage so far`, "warn"];
  const sign = change < 0 ? "−" : "+";
  if (hp === undefined) return [type === "strike" ? `${damage} damage` : `${sign}${Math.abs(change)} ${label}`, change < 0 ? "grave" : "good"];
  if (type === "strike" && absorbed) return [`${damage} damage, to ${hp}/${most} ${label}`, "grave"];
  if (type === "change") return [`Now ${hp}/${most}`, change < 0 ? "grave" : "good"];
  return [`${sign}${Math.abs(change)} ${label}, to ${hp}/${most}`, change < 0 ? "grave" : "good"];
}

export function Event({ label, ...event }) {
  const { type, text, headline, lands, stat_left: stat } = event;
  // The sentence of a check sets out several sums better than its one line of working does.
  const told = type === "check" && text.slice(headline.length + 2, -1);
  const working = told ? { check: told } : (event.working ?? {});
  const apart = headline && (SUMS.includes(type) || (type === "change" && "hp" in event)); // its numbers are not left in the sentence
  const isNews = (sum) => (apart ? type !== "change" || sum !== String(Math.abs(event.amount)) : !text.includes(sum));
  const sums = Object.entries(working).filter(([, sum]) => headline && isNews(sum));
  if (!apart && !sums.length) return html`<p class="event ${type}">${text}</p>`;
  const [tag, tone] = (apart && outcome(event, label)) || [];
  return html`<div class="event ${type}">
    <p>
      <span class=${lands ? "landed" : ""}>${apart ? headline : text}</span>
      ${tag && html` <span class="tag ${tone}">${tag}</span>`}
      ${stat && html` <span class="tag grave">${stat} left</span>`}
    </p>
    <dl>
      ${sums.map(
        ([name, sum]) =>
          html`<dt>${capital(name)}</dt>
            <dd>${sum}</dd>`,
      )}
    </dl>
  </div>`;
}
