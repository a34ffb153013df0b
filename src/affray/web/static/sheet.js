// One fighter's sheet on the set-up page. Its stats, gear and kinds are the rule set's own.
import { isListed, LISTS, opened, reactionsOf, sheetInUse } from "./aside.js";
import { binder, isBasic, Item } from "./item.js";
import { capital, Choice, Field, html, replaced, sentence, SetAside, useEffect, useRef, useState } from "./lib.js";
import { numbersOf } from "./numbers.js";
import { hasState, State } from "./state.js";
import { Tactic } from "./tactic.js";

export function Sheet({ sheet, rules, tactics, set, keep }) {
  const bind = binder(sheet, set);
  const [editing, edit] = useState(); // the list and the place in it of the item whose fields are open
  const setItem = (list, at, item) => set({ ...sheet, [list]: replaced(sheet[list], at, item) });
  function add(list, name) {
    const own =
      list === "traits"
        ? { name: "talent" }
        : { name: list === "gear" ? "weapon" : "power", kind: rules.kinds[0], damage: "1d6", "@offered": "1d6" };
    edit(name === "*" ? [list, sheet[list]?.length ?? 0] : null);
    set({ ...sheet, [list]: [...(sheet[list] ?? []), name === "*" ? own : name] });
  }
  const open = editing && sheet[editing[0]]?.[editing[1]];
  const isOpen = (list, at) => editing?.[0] === list && editing[1] === at;
  // A second potion's uses are those of "potion 2".
  function spentOf(list, at) {
    const upTo = [...(list === "gear" ? [] : (sheet.gear ?? [])), ...sheet[list].slice(0, at + 1)].map((item) => item.name ?? item);
    const copy = upTo.filter((name) => name === upTo.at(-1)).length;
    return sheet[rules.states.used]?.[copy > 1 ? `${upTo.at(-1)} ${copy}` : upTo.at(-1)];
  }
  const aside = [];
  const used = sheetInUse(sheet, rules, aside);
  const lines = used.tactic?.list?.length;
  const reactions = reactionsOf(used, rules);
  const answered = reactions.some((name) => used.answers?.[name]);
  const [unfolded, setUnfolded] = useState(false); // a long roster is not given a list of foes for every sheet
  const more = useRef();
  const fault = tactics.fault?.sheet === sheet.name ? tactics.fault : null;
  useEffect(() => void (more.current.open ||= Boolean(fault)), [fault?.text]);
  const isMember = Boolean(sheet["@party"]);
  const status = sheet[rules.states.status];
  const state = html`<${State} ...${{ sheet, used, rules, set }} />`;
  const noted = [
    lines && `a list of ${lines}`,
    answered && "standing answers",
    sheet.hidden && "hidden from players",
    sheet.returns === "yes" && "returns",
    !isMember && hasState(used, rules) && (status || "not fresh"),
  ].filter(Boolean);
  const pools = rules.pools.filter((pool) => pool.on_sheet);
  const named = pools.filter((pool) => !isBasic(pool));
  const poolField = ({ key, label, usual }) =>
    html`<${Field}
      key=${key}
      label=${capital(label)}
      kind=${usual.length > 8 ? "" : "short"}
      placeholder=${usual}
      title=${`The maximum, or what is left of it as 5/8${key === "hp" ? ", or dice such as 2d6+3" : ""}`}
      ...${bind(key === "hp" ? rules.hp_key : key)}
    />`;
  return html`<fieldset class="sheet" aria-label=${sheet.name}>
    <div class="fields">
      <${Field} label="Name" ...${bind("name")} ...${isMember && { readonly: true, title: "The party is carried by name. Rename a member during a fight." }} />
      ${rules.further.includes("pronouns") && html`<${Field} label="Pronouns" kind="short" placeholder="they" title="For forum posts: she, he, they, it, or three forms such as xe/xem/xyr" ...${bind("pronouns")} />`}
      ${pools.filter(isBasic).map(poolField)}
      ${
        isMember
          ? html`${status && html`<p class="tag grave status">${capital(status)}</p>`}
              <button class="quiet last" title="Stays as the last fight left them, and can come along later" onClick=${() => set({ ...sheet, "@party": "sits out" })}>Sit out</button>`
          : html`<${Field} label="How many" kind="short" title="A number, or dice such as 1d4+1" placeholder="1" ...${bind("count")} />
              <button class="quiet last" onClick=${keep}>Keep as a creature</button>
              <button class="quiet" onClick=${() => set(null)}>Remove</button>`
      }
    </div>
    ${named.length > 0 && html`<div class="fields">${named.map(poolField)}</div>`}
    <div class="fields stats">
      ${rules.stats.map((stat) => html`<${Field} label=${capital(stat.label)} kind="short" placeholder=${stat.default} ...${bind(stat.key)} />`)}
      ${Object.entries(rules.lists).map(([key, words]) => html`<${Field} label=${sentence(key)} placeholder=${words.join(", ")} ...${bind(key)} />`)}
    </div>
    <div class="row">
      ${Object.keys(LISTS).map((list) =>
        sheet[list]?.map((item, at) => {
          if (!isListed(item, list, rules)) return null;
          const name = item.name ?? item;
          return html`<span class="segments">
            <button
              aria-expanded=${isOpen(list, at)}
              aria-label="Edit ${name}"
              onClick=${() => edit(isOpen(list, at) ? null : [list, at])}
            >
              ${name} <small>${numbersOf(item, list, rules, spentOf(list, at))}</small>
            </button>
            <button aria-label="Remove ${name}" onClick=${() => (edit(null), setItem(list, at, null))}>×</button>
          </span>`;
        }),
      )}
      ${Object.entries(LISTS).map(
        ([list, noun]) =>
          html`<select
            class="adder"
            aria-label="Add ${noun}"
            value=""
            onChange=${(event) => add(list, event.target.value)}
          >
            <option value="">+ ${capital(noun)}</option>
            ${rules[list].map((name) => html`<option value=${name}>${[name, numbersOf(name, list, rules)].filter(Boolean).join(": ")}</option>`)}
            <option value="*">Your own…</option>
          </select>`,
      )}
    </div>
    ${open && isListed(open, editing[0], rules) && html`<${Item} list=${editing[0]} rules=${rules} item=${opened(open, editing[0], rules)} set=${(item) => setItem(...editing, item)} />`}
    ${isMember && state}
    <${SetAside} aside=${aside} />
    <details ref=${more} onToggle=${({ target }) => setUnfolded(target.open)}>
      <summary>Tactic, position and notes${noted.length ? ` (${noted.join(", ")})` : ""}</summary>
      <${Tactic}
        tactic=${sheet.tactic ?? {}}
        set=${(tactic) => set({ ...sheet, tactic })}
        words=${tactics.words}
        foes=${unfolded ? tactics.foes() : []}
        fault=${fault}
      />
      ${
        reactions.length > 0 &&
        html`<div class="fields">
          ${reactions.map((name) => html`<${Field} label="Answer to ${name}" placeholder="ask" ...${bind("answers", name)} />`)}
          <p class="hint">A standing answer spares the question: always, never, or a test such as hp ${"<"} 5.</p>
        </div>`
      }
      ${!isMember && state}
      <div class="fields">
        ${
          !isMember &&
          rules.further.includes("returns") &&
          html`<${Choice}
            label="In a later fight"
            title="For a foe. The party always comes as it was left."
            ...${bind("returns")}
            options=${[["", "Starts fresh"], ["yes", "Returns as it was left"], ...(sheet.returns === "no" ? [["no", "No longer returns"]] : [])]}
          />`
        }
        <${Choice}
          label="Players see it"
          ...${bind("hidden")}
          options=${[
            ["", "Yes"],
            ["yes", "No, it is hidden"],
          ]}
        />
        <${Field} label="In hand" placeholder="the first weapon" ...${bind("holding")} />
        <${Field} label="At x, y" kind="short" ...${bind("at")} />
        <${Field} label="Initiative" kind="short" ...${bind("initiative")} />
        <${Field} label="Notes" kind="long" as="textarea" ...${bind("notes")} />
      </div>
    </details>
  </fieldset>`;
}
