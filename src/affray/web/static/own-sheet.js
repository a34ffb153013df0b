// A player's own sheet, as the server has worded it.
import { capital, html } from "./lib.js";
import { hpLabel } from "./pools.js";

const PARTS = { conditions: "Conditions", actions: "Actions", gear: "Gear", traits: "Traits" };

export function OwnSheet({ sheet, fighter, fight }) {
  const pools = [
    hpLabel(fight) && { label: hpLabel(fight), left: fighter.hp, most: fighter.max_hp },
    fighter.max_mp > 0 && { label: "MP", left: fighter.mp, most: fighter.max_mp },
    ...Object.values(fighter.pools ?? {}),
  ].filter(Boolean);
  const tile = (label, value) => html`<div><dt>${capital(label)}</dt><dd>${value}</dd></div>`;
  const changed = sheet.stats.filter((each) => each.working);
  return html`<dl class="tiles pools" aria-label="Pools">${pools.map(({ label, left, most }) => tile(label, most === null ? left : `${left}/${most}`))}</dl>
    <dl class="tiles" aria-label="Stats">${sheet.stats.map(({ label, now }) => tile(label, now ?? "?"))}</dl>
    ${changed.length > 0 && html`<div>${changed.map(({ label, working }) => html`<p class="hint">${capital(label)} ${working}</p>`)}</div>`}
    ${Object.entries(PARTS).map(
      ([part, title]) =>
        sheet[part].length > 0 &&
        html`<section aria-label=${title}>
          <h3>${title}</h3>
          <ul class="things">
            ${sheet[part].map(
              ({ name, note, does }) =>
                html`<li aria-label=${name}>
                  <p><b>${capital(name)}</b> <small>${note}</small></p>
                  <p>${does.join(" ")}</p>
                </li>`,
            )}
          </ul>
        </section>`,
    )}`;
}
