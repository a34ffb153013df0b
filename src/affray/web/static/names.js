// What refers to a side, a fighter or a weapon by name follows it when it is renamed. It follows from `before`, the
// draft as it was when the typing began, since a half-typed name may be that of another.
import { replaced } from "./lib.js";
import { withFighters, withTarget, withThings } from "./lines.js";

const MOST_FIGHTERS = 1000;

const isGroup = ({ count }) => count > 1 || /d\s*\d/i.test(count);
// Of a group whose count is rolled, only the first is at all sure to come.
export const namesOf = (sheet) =>
  isGroup(sheet) ? Array.from({ length: Math.min(sheet.count, MOST_FIGHTERS) || 1 }, (_, at) => `${sheet.name} ${at + 1}`) : [sheet.name];
const itemNames = (list = []) => list.map((item) => item.name ?? item);
const gearNames = (sheet) => itemNames(sheet.gear);
const thingNames = (sheet) => [...gearNames(sheet), ...itemNames(sheet.actions)];
const follow = (name, from, to) => to[from.indexOf(name)] ?? name;

export const sitsOut = (sheet) => sheet["@party"] === "sits out";
const present = (side) => side.fighters.filter((each) => !sitsOut(each));

export const sideNames = (draft) => draft.sides.map((side) => side.name);
export const fighterNames = (draft) => draft.sides.flatMap((side) => present(side).flatMap(namesOf));

export function unusedName(sides, stem) {
  const taken = sides.flatMap((side) => side.fighters.map((each) => each.name));
  let name = stem;
  for (let letter = 1; taken.includes(name); letter++) name = `${stem} ${(letter + 10).toString(36).toUpperCase()}`;
  return name;
}

// `changed` gives a sheet, or a list of those that take its place.
export const withSheets = (draft, changed) => ({
  ...draft,
  sides: draft.sides.map((side) => ({ ...side, fighters: side.fighters.flatMap((sheet) => changed(sheet)) })),
});

// Whom a sheet of this side can be told to go for.
export const foesOf = (draft, at) =>
  replaced(draft.sides, at, null).flatMap((side) =>
    present(side).flatMap((each) => [...(isGroup(each) ? [`any ${each.name}`] : []), ...namesOf(each)]),
  );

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
  if (sheet && first.tactic?.list && isRenaming(thingNames(last), thingNames(sheet))) {
    const list = first.tactic.list.map((line) => withThings(line, thingNames(first), thingNames(sheet)));
    sheet = { ...sheet, tactic: { ...first.tactic, list } };
  }
  if (sheet && isRenaming(thingNames(last), thingNames(sheet))) sheet = withUsed(first, withFollowers(first, sheet));
  const side = { ...draft.sides[at], fighters: replaced(draft.sides[at].fighters, place, sheet) };
  let sides = replaced(draft.sides, at, side);
  if (sheet && sheet.name !== last.name) sides = following(sides, before, first, sheet);
  return { ...draft, settings: { ...draft.settings, opener }, sides };
}

const isRenaming = (from, to) => from.length === to.length && from.some((name, at) => name !== to[at]);

// What has been used of a thing stays used under its new name.
function withUsed(first, sheet) {
  const key = ["starting_used", "used"].find((each) => typeof first[each] === "object");
  const renamed = Object.entries(first[key] ?? {}).map(([name, count]) => [follow(name, thingNames(first), thingNames(sheet)), count]);
  return key ? { ...sheet, [key]: Object.fromEntries(renamed) } : sheet;
}

// The sheet, with each `followed by` naming the weapons that it named in `first`.
function withFollowers(first, sheet) {
  const renamed = (name) => follow(name.trim(), thingNames(first), thingNames(sheet));
  const followed = (list) => (item, at) => {
    const names = first[list]?.[at]?.["followed by"];
    return names ? { ...item, "followed by": String(names).split(",").map(renamed) } : item;
  };
  const lists = ["gear", "actions"].filter((list) => sheet[list]);
  return { ...sheet, ...Object.fromEntries(lists.map((list) => [list, sheet[list].map(followed(list))])) };
}

// The sides, with every tactic naming the fighters of the sheet `to` where `before` it named those of `from`.
function following(sides, before, from, to) {
  const names = [from, to].map((sheet) => [sheet.name, ...namesOf(sheet)]);
  const [target, line] = [withTarget, withFighters].map((rewritten) => (text) => rewritten(text, ...names));
  const followed = (sheet, { tactic }) =>
    tactic ? { ...sheet, tactic: { ...tactic, target: tactic.target && target(tactic.target), list: tactic.list?.map(line) } } : sheet;
  return sides.map((side, at) => ({
    ...side,
    fighters: side.fighters.map((sheet, place) => followed(sheet, before.sides[at].fighters[place])),
  }));
}
