// One side on the set-up page: its name, its sheets, and the ways to add to them.
import { sheetInUse } from "./aside.js";
import { AddCreature, KeepCreature } from "./bestiary.js";
import { Field, FileButton, html, replaced, useState } from "./lib.js";
import { foesOf, sitsOut, unusedName, withSheet, withSideName } from "./names.js";
import { sheetNumbers } from "./numbers.js";
import { isEdited, isParty } from "./party.js";
import { Sheet } from "./sheet.js";

export const newcomer = (rules, sides, stem) => ({ name: unusedName(sides, stem), ...(rules.needs_hp && { hp: "10" }) });

export const isStandIn = ({ name, hp = "10", at, ...rest }) => /^(Foe|Hero|Stranger)$/.test(name) && hp === "10" && !Object.keys(rest).length;

// The sheet takes the place of a stand-in that nobody has touched.
export function withFighter(draft, at, sheet) {
  const { fighters } = draft.sides[at];
  const alone = fighters.length === 1 && isStandIn(fighters[0]) && fighters[0];
  const sides = (list) => replaced(draft.sides, at, { ...draft.sides[at], fighters: list });
  const others = alone ? [] : fighters;
  return { ...draft, sides: sides([...others, { ...sheet, name: unusedName(sides(others), sheet.name), ...(alone.at && { at: alone.at }) }]) };
}

export function Lineup({ catalogue, shelf, encounter, draft, at, edit, fault, loadRoster, tell }) {
  const { rules, files, look } = shelf;
  const [dialog, setDialog] = useState();
  const close = () => setDialog(null);
  const side = draft.sides[at];
  const setSide = (changed) => edit((now) => ({ ...now, sides: replaced(now.sides, at, changed) }));
  const setter = (place) => (changed) => edit((now, before) => withSheet(now, before, at, place, changed));
  const kept = side.fighters[dialog?.keeping];
  return html`<section class="card side" aria-label="Side ${at + 1}">
    <header>
      <${Field} label="Side" value=${side.name} set=${(name) => edit((now, before) => withSideName(now, before, at, name))} />
      ${draft.sides.length > 2 && !isParty(side) && html`<button class="quiet" onClick=${() => setSide(null)}>Remove side</button>`}
    </header>
    ${side.fighters.map((sheet, place) =>
      sitsOut(sheet)
        ? html`<${Sitter} ...${{ sheet, rules }} edited=${isEdited(draft, sheet)} set=${setter(place)} />`
        : html`<${Sheet}
            ...${{ sheet, rules }}
            tactics=${{ words: catalogue.tactic, foes: () => foesOf(draft, at), fault }}
            set=${setter(place)}
            keep=${() => setDialog({ keeping: place })}
          />`,
    )}
    <p class="row">
      <button onClick=${() => setSide({ ...side, fighters: [...side.fighters, newcomer(rules, draft.sides, at ? "Foe" : "Hero")] })}>Add fighter</button>
      <button onClick=${() => setDialog({ adding: true })}>Add a creature</button>
      ${!isParty(side) && html`<${FileButton} label="Load a roster…" accept=${catalogue.rosters.join()} take=${loadRoster} />`}
    </p>
    ${
      dialog?.adding &&
      html`<${AddCreature}
        ...${{ encounter, rules, look, close }}
        side=${side.name}
        accept=${[".yaml", ".yml", ...catalogue.rosters].join()}
        add=${(sheet) => edit((now) => withFighter(now, at, sheet))}
      />`
    }
    ${
      kept &&
      html`<${KeepCreature}
        ...${{ encounter, files, close }}
        sheet=${sheetInUse(kept, rules)}
        done=${({ name }) => (setter(dialog.keeping)({ ...kept, "@like": kept.name }), look(), tell(`${kept.name} is kept in ${name}.`))}
      />`
    }
  </section>`;
}

function Sitter({ sheet, rules, edited, set }) {
  const status = sheet[rules.states.status];
  return html`<fieldset class="sheet" aria-label=${sheet.name}>
    <p class="row">
      <b>${sheet.name}</b> ${status && html`<span class="tag grave">${status}</span>`} sits this fight out.
      <small>${sheetNumbers(sheet, rules)}</small>
      <button class="last" onClick=${() => set({ ...sheet, "@party": "comes" })}>Come along</button>
    </p>
    ${edited && html`<p class="refusal" role="status">Your changes to this sheet hold only if ${sheet.name} comes along. One who sits out stays as the last fight left them.</p>`}
  </fieldset>`;
}
