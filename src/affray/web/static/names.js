// What refers to a side, a fighter or a weapon by name follows it when it is renamed. It follows from `before`, the
// draft as it was when the typing began, since a half-typed name may be that of another.
import { replaced } from "./lib.js";

const MOST_FIGHTERS = 1000;

const namesOf = ({ name, count }) =>
  count > 1 ? Array.from({ length: Math.min(count, MOST_FIGHTERS) }, (_, at) => `${name} ${at + 1}`) : [name];
const gearNames = (sheet) => (sheet.gear ?? []).map((item) => item.name ?? item);
const follow = (name, from, to) => to[from.indexOf(name)] ?? name;

export const sideNames = (draft) => draft.sides.map((side) => side.name);
export const fighterNames = (draft) => draft.sides.flatMap((side) => side.fighters.flatMap(namesOf));

export function withSideName(draft, before, at, name) {
  const players = follow(before.settings.players, [before.sides[at].name], [name]);
  return { ...draft, settings: { ...draft.settings, players }, sides: replaced(draft.sides, at, { ...draft.sides[at], name }) };
}

// A `sheet` of null takes the fighter out.
export function withSheet(draft, before, at, place, sheet) {
  const [first, last] = [before, draft].map((each) => each.sides[at].fighters[place]);
  if (sheet && first.holding && sheet.holding === last.holding && sheet.gear?.length === last.gear?.length)
    sheet = { ...sheet, holding: follow(first.holding, gearNames(first), gearNames(sheet)) };
  const opener = follow(before.settings.opener, namesOf(first), sheet ? namesOf(sheet) : []);
  const side = { ...draft.sides[at], fighters: replaced(draft.sides[at].fighters, place, sheet) };
  return { ...draft, settings: { ...draft.settings, opener }, sides: replaced(draft.sides, at, side) };
}
