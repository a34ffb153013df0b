// A draft holds all that was ever typed into it. What the chosen rules, kind or ground have no place for is set
// aside: it has no field, and is no part of the encounter until they are chosen back.
import { fighterNames, sideNames, sitsOut } from "./names.js";

export const LISTS = { gear: "gear", actions: "action", traits: "trait" };

export const flat = (value) => (Array.isArray(value) ? value.join(", ") : value);

function only(table, fits, aside) {
  const left = Object.entries(table).filter(([key, value]) => !fits(key) && value.length !== 0);
  aside.push(...left.map(([key, value]) => [key.replaceAll("_", " "), value.length && flat(value)].join(" ").trim()));
  return Object.fromEntries(Object.entries(table).filter(([key]) => fits(key)));
}

// An item that began as a listed one remembers which, in `listed`, so that another kind or name loses it nothing.
export function opened(item, list, rules) {
  if (typeof item === "string") return { name: item, listed: item };
  return goesByName(item, list, rules) ? { ...item, listed: item.name } : item;
}

const goesByName = (item, list, rules) => list !== "traits" && !item.kind && rules[list].includes(item.name);

// What was typed, over what is listed.
export function whole({ listed, ...item }, list, rules) {
  const typed = Object.fromEntries(Object.entries(item).filter(([, value]) => value !== ""));
  const { reach, range, ...rest } = rules.tables[list][listed] ?? {};
  return { name: item.name, ...(typed.reach || typed.range ? rest : rules.tables[list][listed]), ...typed };
}

// With no kind of its own, a listed item has the one that the rules give it.
export function hasPlace(item, list, rules, key) {
  const unfit = item.kind || !rules[list].includes(item.name) ? rules.unfit[list][item.kind ?? ""] : [];
  return rules.item_keys.includes(key) && !unfit?.includes(key);
}

export function isListed(item, list, rules) {
  const { listed } = opened(item, list, rules);
  return !listed || rules[list].includes(listed);
}

// Every key of a table, and of all that is in it.
const keysIn = (value) => (typeof value === "object" && value ? Object.entries(value).flatMap(([key, each]) => [key, ...keysIn(each)]) : []);

// What the sheet can have a standing answer to: the rules' reactions, and those of the things that it lists.
export function reactionsOf(sheet, rules) {
  const things = Object.keys(LISTS).flatMap((list) => sheet[list] ?? []);
  const own = things.flatMap((each) => Object.keys({ ...each.reactions, ...each.effect?.reactions }));
  const options = Object.keys(sheet.answers ?? {}).filter((name) => keysIn(things).includes(name));
  return [...new Set([...rules.reactions, ...own, ...options])];
}

// A table left with nothing in it goes too, unless it was written so.
function narrow(owner, key, known, aside) {
  if (typeof owner[key] !== "object" || !Object.keys(owner[key]).length) return;
  owner[key] = only(owner[key], (word) => known.includes(word), aside);
  if (!Object.keys(owner[key]).length) delete owner[key];
}

function itemInUse(typed, list, rules, aside) {
  if (typeof typed === "string") return typed;
  const item = whole(goesByName(typed, list, rules) ? { ...typed, listed: null } : typed, list, rules);
  // The damage that the page offered for a new item is no loss to tell of.
  if (item.damage && item.damage === item["@offered"] && !hasPlace(item, list, rules, "damage")) delete item.damage;
  delete item["@offered"];
  const own = [];
  const lasting = ["name", ...rules.lasting, ...rules.addable];
  const pools = rules.pools.map((pool) => pool.key);
  const fits = (key) => (list === "traits" ? [...lasting, "if", "per_attack"].includes(key) : hasPlace(item, list, rules, key));
  const used = only(item, fits, own);
  if (list !== "traits") {
    narrow(used, "adds", rules.addable, own);
    narrow(used, "effect", ["rounds", ...lasting], own);
    for (const key of ["cost", "restores"]) narrow(used, key, pools, own);
    if (used.effect) narrow(used.effect, "each turn", pools, own);
  }
  aside.push(...own.map((each) => `${each} on ${item.name}`));
  return used;
}

// `aside` gets a few words for each thing that is left out. Keys that start with @ are the page's own notes.
export function sheetInUse(sheet, rules, aside = []) {
  const absent = (list) => (sheet[list] ?? []).filter((item) => !isListed(item, list, rules));
  const gone = Object.keys(LISTS).flatMap(absent).map((item) => item.name ?? item);
  const isGone = (name) => gone.some((each) => each.toLowerCase() === name.toLowerCase());
  const kept = only(sheet, (key) => (key[0] === "@" || rules.sheet_keys.includes(key)) && !(key === "holding" && isGone(sheet[key])), aside);
  const used = Object.fromEntries(Object.entries(kept).map(([key, value]) => [key === rules.hp_key ? "hp" : key, value]));
  aside.push(...gone);
  if (used.tactic?.list) used.tactic = { ...used.tactic, list: used.tactic.list.filter((line) => line.trim()) };
  if (!Object.values(used.tactic ?? {}).some((part) => part?.length)) delete used.tactic;
  for (const list of Object.keys(LISTS).filter((each) => each in used)) {
    const listed = used[list].filter((item) => isListed(item, list, rules));
    used[list] = listed.map((item) => itemInUse(item, list, rules, aside));
  }
  const things = [...(used.gear ?? []), ...(used.actions ?? []), ...rules.everyones].map((item) => item.name ?? item);
  const counted = (name) => things.filter((each) => each === name).map((each, copy) => (copy ? `${each} ${copy + 1}` : each));
  const spent = [];
  narrow(used, rules.states.used, things.flatMap(counted), spent);
  aside.push(...spent.map((each) => `${each} used`));
  for (const key of [rules.states.used, rules.states.left]) if (!Object.values(used[key] ?? {}).some(Boolean)) delete used[key];
  narrow(used, "answers", reactionsOf(used, rules), aside);
  return used;
}

// A map that the page made has a `distance` of its own, for when none is typed.
function groundInUse({ distance: usual, ...map }, distance, aside) {
  const walls = map.walls?.filter(([x, y]) => !(x >= map.width || y >= map.height));
  const outside = map.walls?.length - walls?.length;
  if (outside) aside.push(`${outside} ${outside > 1 ? "walls" : "wall"} outside the map`);
  return { distance: distance || usual, map: { ...map, walls } };
}

export function settingsInUse(draft, rules, aside = []) {
  const { mapless, map, options, ...settings } = draft.settings;
  for (const [key, names, what] of [
    ["players", sideNames(draft), "as the players’ side"],
    ["opener", fighterNames(draft), "with the free opening turn"],
  ]) {
    if (!settings[key] || names.includes(settings[key])) continue;
    aside.push(`${settings[key]} ${what}`);
    delete settings[key];
  }
  const chosen = Object.entries(rules.options).map(([name, values]) => [name, options?.[name] ?? values[0]]);
  const ground = map && !mapless && groundInUse(map, settings.distance, aside);
  return { ...settings, options: Object.fromEntries(chosen), ...ground };
}

export function inUse(draft, rules) {
  return {
    rules: rules.name,
    file: draft.file,
    carry: draft.carry && { file: draft.carry.file, digest: draft.carry.digest },
    settings: settingsInUse(draft, rules),
    sides: draft.sides.map((side) => ({ ...side, fighters: side.fighters.filter((each) => !sitsOut(each)).map((each) => sheetInUse(each, rules)) })),
  };
}
