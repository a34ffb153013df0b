// On the set-up page, a party that comes from an earlier fight: what the page says of it, and how edits to it are kept.
import { html } from "./lib.js";
import { sitsOut, withSheets } from "./names.js";

const text = JSON.stringify;
const named = (sheets, name) => sheets?.find((each) => each.name === name);
const members = (draft) => draft.sides.flatMap((side) => side.fighters).filter((each) => each["@party"]);
const names = (list) => new Intl.ListFormat("en-GB").format(list);

export const isParty = (side) => side.fighters.some((each) => each["@party"]);

// Whether the GM has changed a member's sheet since it was brought here.
export function isEdited(draft, sheet) {
  const base = named(draft.carry?.placed, sheet.name) ?? sheet;
  return Object.keys({ ...base, ...sheet }).some((key) => !["@party", "at"].includes(key) && text(base[key] ?? "") !== text(sheet[key] ?? ""));
}

// Of a pool, a rest changes what is left, and a level the maximum. Of a list, each may add or take away entries.
function mergedValue(base, mine, theirs) {
  if (text(mine) === text(base)) return theirs;
  if (text(theirs) === text(base)) return mine;
  if ([base, mine, theirs].every((each) => /^\d+(\/\d+)?$/.test(each))) {
    const [was, now, later] = [base, mine, theirs].map((each) => String(each).split("/").map(Number));
    const most = (now.at(-1) === was.at(-1) ? later : now).at(-1);
    if ([was, now, later].some((each) => each.length > 1)) return `${Math.max(0, Math.min(most, later[0] + now[0] - was[0]))}/${most}`;
  }
  if (!Array.isArray(mine) || !Array.isArray(theirs)) return mine;
  const has = (list, entry) => (list ?? []).some((each) => text(each) === text(entry));
  return [...theirs.filter((each) => has(mine, each) || !has(base, each)), ...mine.filter((each) => !has(base, each) && !has(theirs, each))];
}

// `theirs`, with what has been changed between `base` and `mine`.
function merged(base, mine, theirs) {
  const keys = Object.keys({ ...theirs, ...mine });
  return Object.fromEntries(keys.map((key) => [key, mergedValue(base[key], mine[key], theirs[key])]).filter(([, value]) => value !== undefined));
}

// Other foes have been chosen. What the GM has done to the members holds, but for their places.
export function withEditsOf(old, draft) {
  if (old.carry?.file !== draft.carry.file) return draft;
  const placeless = ({ at, ...sheet }) => sheet;
  return withSheets(draft, (sheet) => {
    const [base, mine] = [named(old.carry.placed, sheet.name), named(members(old), sheet.name)];
    return sheet["@party"] && base && mine ? merged(placeless(base), placeless(mine), sheet) : sheet;
  });
}

// The same draft, with the party as `carry` now has it.
export function refreshed(draft, carry) {
  const updated = (sheet) => {
    const [base, now] = [named(draft.carry.rows, sheet.name), named(carry.rows, sheet.name)];
    return !sheet["@party"] ? sheet : now ? merged(base ?? sheet, sheet, now) : [];
  };
  const joined = carry.rows.filter((row) => !named(members(draft), row.name));
  const home = Math.max(0, draft.sides.findIndex(isParty));
  const sides = withSheets(draft, updated).sides.map((side, at) => (at === home ? { ...side, fighters: [...side.fighters, ...joined] } : side));
  return { ...draft, sides, carry: { ...carry, placed: [...draft.carry.placed.flatMap(updated), ...joined] } };
}

const dropped = ({ carry, ...draft }) => withSheets(draft, ({ "@party": mark, ...sheet }) => sheet);

function standing(sheet, rules) {
  const { status, conditions } = rules.states;
  const hp = sheet[rules.hp_key] && `${sheet[rules.hp_key]} ${rules.pools.find(({ key }) => key === "hp").label}`;
  const tags = [sheet[status], ...(sheet[conditions] ?? []).map((each) => each.name ?? each)].filter(Boolean);
  return [sheet.name, hp, tags.length && `(${tags.join(", ")})`].filter(Boolean).join(" ");
}

// `table` is the save of the fight on the table. `bring` takes the party from a save.
export function Carried({ draft, rules, check, table, bring, edit, addFoe }) {
  const { file } = draft.carry;
  const out = members(draft).filter(sitsOut).map((each) => each.name);
  const coming = members(draft).filter((each) => !sitsOut(each));
  const call = (name) => edit((now) => withSheets(now, (each) => (sitsOut(each) && each.name === name ? { ...each, "@party": "comes" } : each)));
  return html`<section class="card carried" aria-label="The party">
    <p>The party comes from ${file}, as it stands. Its sheets are below the foes, to change as for a level or loot.</p>
    <p><b>Coming:</b> ${(rules && coming.map((each) => standing(each, rules)).join(" · ")) || "nobody"}</p>
    ${
      out.length + (check?.back?.length ?? 0) > 0 &&
      html`<p>
        ${out.length > 0 && html`<b>Sitting out:</b> ${names(out)}.`} ${check?.back?.length > 0 && html`<b>Back as they were left:</b> ${names(check.back)}.`}
      </p>`
    }
    ${table && table !== file && html`<p class="refusal">The fight on the table is ${table}. Nothing that happened there is in these sheets.</p>`}
    <p class="row">
      ${out.map((name) => html`<button onClick=${() => call(name)}>Bring ${name} along</button>`)}
      <button onClick=${() => document.querySelector(".sources").scrollIntoView()}>Other foes, rules and map</button>
      ${table && table !== file && html`<button onClick=${() => bring(table)}>Take the party from ${table}</button>`}
      ${check?.waiting?.map((sheet) => html`<button title="A foe who returns" onClick=${() => addFoe(sheet)}>Bring back ${sheet.name}</button>`)}
      <button title="The sheets stay as they are, but no longer follow that fight" onClick=${() => edit(dropped)}>Stop carrying</button>
    </p>
  </section>`;
}
