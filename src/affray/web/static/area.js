// Whom an area would take in, as the server has worked it out.
import { html } from "./lib.js";
import { initials, sideClass } from "./sides.js";

// Of these names, the friends that harm would catch, or the foes that help would.
export function unmeant(fight, names, hostile) {
  const { side } = fight.fighters.find((each) => each.name === fight.turn) ?? {};
  return fight.fighters.filter((each) => names.includes(each.name) && (each.side === side) === hostile).map((each) => each.name);
}

export function Area({ fight, area, hostile }) {
  const caught = unmeant(fight, area.takes_in, hostile);
  const whom = hostile ? "friend" : "foe";
  return html`${!fight.map && html`<${Strip} fight=${fight} area=${area} />`}
    <p role="status">
      Takes in <b>${area.takes_in.join(", ") || "nobody"}</b>.${" "}
      ${caught.length > 0 && html`<span class="tag grave">Catches ${caught.length > 1 ? `${whom}s` : `a ${whom}`}: ${caught.join(", ")}</span>`}
    </p>`;
}

// With no map: the spots on the line where someone is, and the area's middle and ends.
function Strip({ fight, area: { at: [middle], radius } }) {
  const present = fight.fighters.filter((each) => ["standing", "down"].includes(each.status));
  const spots = [...new Set([middle - radius, middle, middle + radius, ...present.map((each) => each.at[0])])];
  return html`<ol class="strip" aria-hidden="true">
    ${spots.sort((one, other) => one - other).map(
      (spot) =>
        html`<li class=${Math.abs(spot - middle) <= radius ? "covered" : ""}>
          <small>${spot}</small>
          ${present.filter((each) => each.at[0] === spot).map((each) => html`<span class="badge ${sideClass(fight, each.side)}" title=${each.name}>${initials(each.name)}</span>`)}
        </li>`,
    )}
  </ol>`;
}
