// What has happened, newest first, with each number's working.
import { capital, html, useMemo } from "./lib.js";

export function Log({ table, earlier }) {
  const entries = useMemo(
    () => table.log.map((entry) => html`<${Entry} key=${entry.step} ...${entry} />`).reverse(),
    [table.log],
  );
  return html`<section class="card log" aria-label="Log">
    <header>
      <h2>Log</h2>
      ${table.file && html`<small>Saved in ${table.file}</small>`}
    </header>
    <div class="events" tabindex="0" role="log" aria-label="Events, newest first">
      ${entries} ${table.first > 0 && html`<button onClick=${earlier}>Show earlier</button>`}
    </div>
  </section>`;
}

export function Entry({ step, command, events }) {
  const rolls = step ? [] : events.filter((event) => event.type === "initiative");
  const rounds = events.filter((event) => event.type === "round");
  const rest = events.filter((event) => !rolls.includes(event) && !rounds.includes(event));
  // A round's heading goes under its events, as the list runs upward.
  return html` ${rounds.map((event) => html`<h3>${event.text}</h3>`).reverse()}
  ${
    rest.length + rolls.length > 0 &&
    html`<article>
      ${command && html`<span class="step" title=${command}>${step}</span>`}
      ${rest.map((event) => html`<${Event} ...${event} />`)}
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

function Event({ type, text, headline, working = {}, lands, damage, amount, hp, max_hp: most, stat_left: stat }) {
  if (type !== "strike" && type !== "heal") return html`<p class="event ${type}">${text}</p>`;
  const [size, sign, tone, none] = lands ? [damage, "−", "grave", "No damage"] : [amount, "+", "good", "No HP gained"];
  const change = size ? `${sign}${size} HP, to ${hp}/${most}` : none;
  return html`<div class="event ${type}">
    <p>
      <span class=${lands ? "landed" : ""}>${headline}</span>
      ${size !== undefined && html` <span class="tag ${size ? tone : ""}">${change}</span>`}
      ${stat && html` <span class="tag grave">${stat} left</span>`}
    </p>
    <dl>
      ${Object.entries(working).map(
        ([label, sum]) =>
          html`<dt>${capital(label)}</dt>
            <dd>${sum}</dd>`,
      )}
    </dl>
  </div>`;
}
