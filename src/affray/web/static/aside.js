// A draft holds all that was ever typed into it. What the chosen rules, kind or ground have no place for is set
// aside: it has no field, and is no part of the encounter until they are chosen back.

export const LISTS = { gear: "gear", actions: "action", traits: "trait" };

export const flat = (value) => (Array.isArray(value) ? value.join(", ") : value);

function only(table, fits, aside) {
  const left = Object.entries(table).filter(([key, value]) => !fits(key) && value.length !== 0);
  aside.push(...left.map(([key, value]) => [key.replaceAll("_", " "), value.length && flat(value)].join(" ").trim()));
  return Object.fromEntries(Object.entries(table).filter(([key]) => fits(key)));
}

// With no kind of its own, a listed item has the one that the rules give it.
export function hasPlace(item, list, rules, key) {
  const unfit = item.kind || !rules[list].includes(item.name) ? rules.unfit[list][item.kind] : [];
  return rules.item_keys.includes(key) && !unfit?.includes(key);
}

export const isListed = (item, list, rules) => typeof item !== "string" || rules[list].includes(item);

function itemInUse(item, list, rules, aside) {
  if (typeof item === "string") return item;
  const own = [];
  const changes = (table, ...keys) => only(table, (key) => [...keys, ...rules.addable].includes(key), own);
  const used = list === "traits" ? changes(item, "name") : only(item, (key) => hasPlace(item, list, rules, key), own);
  for (const [key, ...keys] of list === "traits" ? [] : [["adds"], ["effect", "name", "rounds"]]) {
    if (!Object.keys(used[key] ?? {}).length) continue;
    used[key] = changes(used[key], ...keys);
    if (!Object.keys(used[key]).length) delete used[key];
  }
  aside.push(...own.map((each) => `${each} on ${item.name}`));
  return used;
}

// `aside` gets a few words for each thing that is left out.
export function sheetInUse(sheet, rules, aside = []) {
  const absent = (list) => (sheet[list] ?? []).filter((item) => !isListed(item, list, rules));
  const gone = Object.keys(LISTS).flatMap(absent);
  const isGone = (name) => gone.some((each) => each.toLowerCase() === name.toLowerCase());
  const used = only(sheet, (key) => rules.sheet_keys.includes(key) && !(key === "holding" && isGone(sheet[key])), aside);
  aside.push(...gone);
  for (const list of Object.keys(LISTS).filter((each) => each in used)) {
    const listed = used[list].filter((item) => isListed(item, list, rules));
    used[list] = listed.map((item) => itemInUse(item, list, rules, aside));
  }
  return used;
}

export function inUse(draft, rules) {
  const { mapless, map, options, ...settings } = draft.settings;
  const chosen = Object.entries(rules.options).map(([name, values]) => [name, options?.[name] ?? values[0]]);
  return {
    rules: draft.rules,
    settings: { ...settings, options: Object.fromEntries(chosen), map: mapless ? null : map },
    sides: draft.sides.map((side) => ({ ...side, fighters: side.fighters.map((each) => sheetInUse(each, rules)) })),
  };
}
