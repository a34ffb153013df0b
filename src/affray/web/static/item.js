// The fields of one piece of gear, action or trait on the set-up page.
import { flat, hasPlace, whole } from "./aside.js";
import { capital, Choice, Field, html, sentence, useRef } from "./lib.js";

const FIELDS = ["name", "listed", "also", "kind", "reach", "range", "uses", "cost", "effect", "adds", "if", "per_attack", "area", "restores"];
const EFFECT_FIELDS = ["name", "rounds", "stuns", "each turn"];

export const isBasic = ({ key }) => key === "hp" || key === "mp"; // every rule set has these pools

// Binds a control to a key of a table, or to a key of a table inside it. `usual` has what holds where nothing is typed.
export function binder(table, set, usual = {}) {
  return (key, inner) => {
    if (inner) return binder(table[key] ?? usual[key] ?? {}, (changed) => set({ ...table, [key]: changed }))(inner);
    const placeholder = key in usual && { placeholder: flat(usual[key]) };
    return { value: flat(table[key]), set: (value) => set({ ...table, [key]: value }), ...placeholder };
  };
}

export function Item({ list, item, rules, set }) {
  const all = whole(item, list, rules);
  const usual = { ...rules.tables.kinds[all.kind], ...rules.tables[list][item.listed] };
  const bind = binder(item, set, usual);
  const fits = (key) => hasPlace(item.name === item.listed ? item : all, list, rules, key);
  const short = (label, ...key) => fits(key[0]) && html`<${Field} label=${label} kind="short" ...${bind(...key)} />`;
  const amounts = (key) =>
    html`<${Amounts}
      table=${key ? all[key] : { ...all, ...item }}
      words=${rules.addable}
      bind=${(word) => (key ? bind(key, word) : bind(word))}
    />`;
  const pools = rules.pools.filter((pool) => pool.offered);
  const further = (key) => fits(key) && !(key in rules.properties);
  const effect = item.effect ?? usual.effect ?? {};
  const setEffect = (changed) => set({ ...item, effect: changed });
  const known = [...FIELDS, ...rules.extras, ...Object.keys(rules.properties), ...rules.addable];
  const kept = html`<${Kept} table=${item} set=${set} shown=${(key) => !known.includes(key) && (list === "traits" || fits(key))} />`;
  const listed = useRef(); // as it was before the typing, since "shield charm" is no shield
  const called = html`<${Field}
    label="Called"
    value=${item.name}
    onFocus=${() => (listed.current = item.listed)}
    set=${(name) => set({ ...item, name, listed: listed.current })}
  />`;
  const onlyIf = html`<${Field} label="Only if" placeholder="weapon is sword" ...${bind("if")} />`;
  const counts = [
    ["", "Always"],
    ["yes", "When the GM calls it"],
  ];
  if (list === "traits")
    return html`<div class="fields item">
      ${called}${amounts()}${onlyIf}<${Choice} label="Counts" ...${bind("per_attack")} options=${counts} />${kept}
    </div>`;
  const unkinded = item.listed || rules[list].includes(item.name) ? [["", "As listed"]] : list === "gear" ? [["", "Worn"]] : [];
  const reach = [item, usual].flatMap(Object.keys).find((key) => key === "range" || key === "reach") ?? "reach";
  return html`<div class="fields item">
    ${called}
    <${Choice} label="Kind" ...${bind("kind")} options=${[...unkinded, ...rules.kinds]} />
    ${Object.entries(rules.properties).filter(([key]) => fits(key)).map(([key, plain]) =>
      Array.isArray(plain)
        ? html`<${Choice} label=${sentence(key)} ...${bind(key)} options=${[["", `As usual (${usual[key] ?? plain[0]})`], ...plain]} />`
        : html`<${Field} label=${sentence(key)} kind="short" placeholder=${plain} ...${bind(key)} />`,
    )}
    ${short("Reach", reach)} ${fits("uses") && html`<${Field} label="Uses" kind="fitted" title="A number, or so many a day, as in: 2 a day" list="uses" ...${bind("uses")} />`}
    <datalist id="uses">${["1", "2", "1 a day", "2 a day"].map((each) => html`<option value=${each} />`)}</datalist>
    ${pools.filter(isBasic).reverse().map(({ key, label }) => short(`${capital(label)} cost`, "cost", key))}
    ${fits("cost") && html`<${Changes} label="Costs" start="1" pools=${pools.filter((pool) => !isBasic(pool))} table=${all.cost} bind=${(key) => bind("cost", key)} />`}
    ${rules.extras.map((key) => short(sentence(key), key))}
    ${further("area") && html`<${Field} label="Area" kind="short" title="How many squares round its target it takes in" ...${bind("area")} />`}
    ${further("restores") && html`<${Changes} label="Restores" start="1" pools=${pools} table=${all.restores} bind=${(key) => bind("restores", key)} />`}
    ${kept}
    ${
      fits("effect") &&
      html`<p class="hint">The effect on its target, if any:</p>
        ${short("Effect", "effect", "name")} ${short("Rounds", "effect", "rounds")} ${amounts("effect")}
        <${Changes} label="Each turn" start="-1" pools=${pools} table=${effect["each turn"]} bind=${(key) => binder(effect, setEffect)("each turn", key)} />
        <${Choice} label="Stuns" ...${bind("effect", "stuns")} options=${[["", "No"], ["yes", "Yes, turns are lost"]]} />
        <${Kept} table=${effect} set=${setEffect} shown=${(key) => rules.lasting.includes(key) && !EFFECT_FIELDS.includes(key)} />`
    }
    ${
      fits("adds") &&
      html`<p class="hint">What it adds for its owner, if anything:</p>
        ${amounts("adds")}${onlyIf}`
    }
  </div>`;
}

// Changes to pools: a field for each that is there, and a menu of the rest.
function Changes({ label, start, pools, table = {}, bind }) {
  const rest = pools.filter(({ key }) => !(key in table)).map((pool) => [pool.key, capital(pool.label)]);
  return html`${pools.filter(({ key }) => key in table).map((pool) => html`<${Field} label="${label} ${pool.label}" kind="short" ...${bind(pool.key)} />`)}
  ${rest.length > 0 && html`<${Choice} label=${label} set=${(key) => bind(key).set(start)} options=${[["", ""], ...rest]} />`}`;
}

const written = (value) =>
  typeof value === "string"
    ? value
    : Array.isArray(value)
      ? `[${value.map(written).join(", ")}]`
      : `{${Object.entries(value).map(([key, each]) => `${key}: ${written(each)}`).join(", ")}}`;

// The keys that have no field, such as triggers. They stay as the file had them, unless they are taken out.
function Kept({ table, set, shown }) {
  const without = (key) => Object.fromEntries(Object.entries(table).filter(([each]) => each !== key));
  return Object.keys(table).filter(shown).map(
    (key) =>
      html`<p class="as-written">
        <code><b>${key}:</b> ${written(table[key])}</code>
        <button class="quiet" aria-label="Remove ${key}" onClick=${() => set(without(key))}>×</button>
      </p>`,
  );
}

// Changes to stats and formulas: a field for each that is there, and a menu of the rest.
function Amounts({ table, words, bind }) {
  const has = (word) => word in (table ?? {});
  return html`${words.filter(has).map((word) => html`<${Field} label="${sentence(word)} +/−" kind="short" ...${bind(word)} />`)}
    <${Choice}
      label="Add a change to"
      set=${(word) => bind(word).set("+1")}
      options=${[["", ""], ...words.filter((word) => !has(word))]}
    />`;
}
