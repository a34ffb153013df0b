// Draws a day's odds: the chance of getting through each fight, where it goes wrong, and what the party has left.
import { estimate, hoursText, html, percent } from "./lib.js";

export function DayOdds({ answer, fresh }) {
  if (!answer) return html`<p class="hint">Working it out… The very first time takes a few seconds.</p>`;
  if (answer.refusal) return html`<p class="refusal" role="alert">${answer.refusal}</p>`;
  const { stages, margin, from } = answer;
  const worst = stages.reduce((found, each) => (each.ends_here > found.ends_here ? each : found));
  const told = (chance) => estimate(chance, margin);
  return html`<div class="day-odds" aria-busy=${!fresh}>
    <p class="chances">
      <span><b>${told(stages.at(-1).won)}</b> chance of getting through ${from ? "the rest of " : ""}the day</span>
      ${stages.length > 1 && worst.ends_here > 0 && html`<span>If the party falls, it is likeliest in fight ${from + stages.indexOf(worst) + 1}, ${worst.name}.</span>`}
    </p>
    <div class="stages" tabindex="0">
      <table>
        <thead>
          <tr>
            <td></td>
            ${stages.map(({ name, rest }, at) => html`<th scope="col">${from + at + 1}. ${name}<small>${rest > 0 ? `after ${hoursText(rest)} of rest` : at ? "with no rest" : ""}</small></th>`)}
          </tr>
        </thead>
        <tbody>
          <tr>
            <th scope="row">Still going<small>has won every fight so far</small></th>
            ${stages.map(({ won, ends_here: ends }) => html`<td class="column"><${Column} won=${won} ends=${ends} /><b>${told(won)}</b></td>`)}
          </tr>
          <tr>
            <th scope="row">The day ends here</th>
            ${stages.map((each) => html`<td class=${each === worst && each.ends_here > 0 ? "worst" : ""}>${told(each.ends_here)}</td>`)}
          </tr>
          <tr>
            <th scope="row">Won, if it is reached</th>
            ${stages.map((each) => html`<td>${each.won_if_reached === null ? "–" : told(each.won_if_reached)}</td>`)}
          </tr>
        </tbody>
        <tbody>
          <tr><th scope="rowgroup" colspan=${stages.length + 1}><h3>Left after a win, on average</h3></th></tr>
          ${[...new Set(stages.flatMap(({ party }) => party.map(({ name }) => name)))].map(
            (name) =>
              html`<tr>
                <th scope="row">${name}</th>
                ${stages.map(({ party, won }) => html`<td><${Left} ...${won > 0 && party.find((each) => each.name === name)} /></td>`)}
              </tr>`,
          )}
        </tbody>
      </table>
    </div>
    ${stages.map(({ changes }, at) => changes && html`<p>Fight ${from + at + 1}. ${changes}</p>`)}
    <details>
      <summary>The party’s plans</summary>
      <div class="plans">${stages.map(({ name, plan }, at) => html`<p><b>${from + at + 1}. ${name}:</b> ${plan || "None is needed."}</p>`)}</div>
    </details>
    <p class="hint">${fresh ? `Simulated (±${Math.ceil(margin * 100)}), with everyone on Auto. The party saves what its plans say for later fights, which Auto in a single fight does not.` : "Working it out again…"}</p>
  </div>`;
}

// Those who go on, and above them those whose day ends in this fight.
const Column = ({ won, ends }) =>
  html`<svg viewBox="0 0 1 1" preserveAspectRatio="none" aria-hidden="true">
    <rect class="whole" width="1" height="1" />
    <rect class="ends" y=${1 - won - ends} width="1" height=${ends} />
    <rect class="won" y=${1 - won} width="1" height=${won} />
  </svg>`;

const tenths = (mean) => Number(mean.toFixed(mean < 10 ? 1 : 0));

function Left({ left, down, dead }) {
  if (!left) return "–";
  const [first] = Object.values(left);
  const amounts = Object.entries(left).map(([label, [mean, most]]) => `${tenths(mean)}${most ? `/${most}` : ""} ${label}`);
  return html`${first?.[1] > 0 && html`<meter value=${first[0]} max=${first[1]} low=${first[1] / 4} high=${first[1] / 2} optimum=${first[1]} aria-hidden="true" />`}
    <p class="facts">${amounts.map((text, at) => html`${at > 0 && " · "}<span>${text}</span>`)}</p>
    <p class="tags">
      ${Object.entries({ down, dead }).map(([status, chance]) => chance >= 0.005 && html`<span class="tag ${status === "dead" ? "grave" : "warn"}">${percent(chance)} ${status}</span>`)}
    </p>`;
}
