// The fields of a sheet that say how earlier fights have left the fighter.
import { opened, whole } from "./aside.js";
import { binder } from "./item.js";
import { capital, Choice, Field, html, replaced, sentence } from "./lib.js";

export const hasState = (sheet, rules) => Object.values(rules.states).some((key) => Object.keys(sheet[key] ?? "").length);

// The things whose uses stay spent: those of gear, and those that are so many a day.
const lasting = (sheet, rules) =>
  ["gear", "actions"].flatMap((list) =>
    (sheet[list] ?? [])
      .map((item) => whole(opened(item, list, rules), list, rules))
      .filter(({ uses }) => uses && (list === "gear" || /day|daily/i.test(uses))),
  );

// `used` is the sheet without what is set aside.
export function State({ sheet, used, rules, set }) {
  const { status, conditions, drained, used: spent, left } = rules.states;
  const bind = binder(sheet, set);
  const borne = sheet[conditions] ?? [];
  const setBorne = (changed) => set({ ...sheet, [conditions]: changed });
  const things = lasting(used, rules);
  const usable = new Set([...things.map((each) => each.name), ...Object.keys(used[spent] ?? {})]);
  const of = (name) => things.find((each) => each.name === name)?.uses;
  const unborne = rules.conditions.filter((name) => !borne.some((each) => String(each).replace(/ \d+$/, "") === name));
  const withLevel = (at, name, level) =>
    html`<${Field} label="${sentence(name)} level" kind="short" value=${level} set=${(typed) => setBorne(replaced(borne, at, `${name} ${typed}`))} />`;
  return html`<div class="fields state">
    <${Choice} label="Comes" ...${bind(status)} options=${[["", "Standing"], "down", "dead"]} />
    ${drained && html`<${Field} label="${capital(rules.drained)} lost" kind="short" placeholder="0" ...${bind(drained)} />`}
    ${rules.pools.map(({ key, label }) => key in (sheet[left] ?? {}) && html`<${Field} label="${capital(label)} left" kind="short" ...${bind(left, key)} />`)}
    ${[...usable].map((name) => html`<${Field} label="${capital(name)} used${of(name) ? `, of ${of(name)}` : ""}" kind="fitted" placeholder="0" ...${bind(spent, name)} />`)}
    ${borne.map((each, at) => {
      const name = each.name ?? each;
      const levelled = rules.levels.find((one) => `${name} `.startsWith(`${one} `));
      return html`${levelled && withLevel(at, levelled, name.slice(levelled.length + 1))}
        <button aria-label="Remove ${levelled ?? name}" title="Take this condition away" onClick=${() => setBorne(replaced(borne, at, null))}>
          <span class="tag warn">${capital(levelled ?? name)}</span>×
        </button>`;
    })}
    ${
      unborne.length > 0 &&
      html`<select class="adder wide" aria-label="Add condition" value="" onChange=${({ target }) => setBorne([...borne, target.value + (rules.levels.includes(target.value) ? " 1" : "")])}>
        <option value="">+ Condition</option>
        ${unborne.map((name) => html`<option value=${name}>${name}</option>`)}
      </select>`
    }
  </div>`;
}
