// The numbers of a piece of gear, an action or a trait, in a few words.
import { flat, hasPlace, opened, whole } from "./aside.js";
import { capital } from "./lib.js";

const spaced = (key) => key.replaceAll("_", " ");
const signed = (amount) => (/^\s*\d/.test(amount) ? `+${amount}` : amount);
const filled = (table) => Object.entries(table ?? {}).filter(([, value]) => value !== "");

// `spent` is how many of its uses have gone.
export function numbersOf(typed, list, rules, spent) {
  const item = whole(opened(typed, list, rules), list, rules);
  const changes = (table) => filled(table).flatMap(([key, amount]) => (rules.addable.includes(key) ? `${spaced(key)} ${signed(amount)}` : []));
  if (list === "traits") return [...changes(item), ...Object.keys(item.reactions ?? {})].join(", ");

  const has = (key) => hasPlace(item, list, rules, key) && item[key];
  const pools = (key) => filled(has(key) || {}).map(([pool, amount]) => `${amount} ${rules.pools.find((each) => each.key === pool)?.label ?? pool}`);
  const said = (key) => {
    const value = flat(has(key));
    if (!value || value === rules.properties[key] || (value === "no" && !(key in rules.properties))) return [];
    return value === "yes" ? spaced(key) : value === "no" ? `no ${spaced(key)}` : `${spaced(key)} ${value}`;
  };
  const others = Object.keys(rules.properties).filter((key) => !["damage", "amount"].includes(key));
  return [
    has("damage") && `damage ${item.damage}`,
    has("amount") && `heals ${item.amount}`,
    ...[...others, "reach", "range", "area", ...rules.extras, "uses"].flatMap(said),
    spent > 0 && has("uses") && `${Math.max(0, parseInt(item.uses) - spent) || "none"} left`,
    ...changes(has("adds") || {}),
    ...pools("restores").map((each) => `restores ${each}`),
    has("effect") && (item.effect.name || changes(item.effect).join(", ")),
    ...pools("cost").map((each) => `costs ${each}`),
  ].filter(Boolean).join(", ");
}

// The pools and stats that a sheet gives.
export function sheetNumbers(sheet, rules) {
  const pools = rules.pools.map(({ key, label }) => [label, sheet[key === "hp" ? rules.hp_key : key]]);
  const stats = rules.stats.map(({ key, label }) => [label, sheet[key]]);
  const given = [...pools, ...stats, ["count", sheet.count]].filter(([, value]) => value && value !== "0");
  return given.map(([label, value]) => `${capital(label)} ${value}`).join(", ");
}
