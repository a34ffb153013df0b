// Finds a creature by a few typed words, for a side on the set-up page and for Add fighter at the table.
import { call, uploadFile, useAnswer } from "./api.js";
import { LISTS } from "./aside.js";
import { Keep } from "./keep.js";
import { Dialog, Field, FileButton, html, Refusal, useMemo, useState } from "./lib.js";
import { numbersOf, sheetNumbers } from "./numbers.js";

const SHOWN = 40;

const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
const thingsOf = (sheet) => Object.keys(LISTS).flatMap((list) => (sheet[list] ?? []).map((item) => [item.name ?? item, item, list]));

// Those whose names have all the words come first, and then those whose gear, notes or file do.
export function matching(creatures, typed) {
  const words = folded(typed).split(/\s+/);
  const name = ({ sheet }) => folded(sheet.name);
  const all = ({ sheet, from }) => folded([sheet.name, sheet.notes, from, ...thingsOf(sheet).map(([called]) => called)].join(" "));
  const having = (text) => creatures.filter((each) => words.every((word) => text(each).includes(word)));
  return [...new Set([...creatures.filter((each) => name(each) === folded(typed.trim())), ...having(name), ...having(all)])];
}

export function Creatures({ found, rules, pick }) {
  const thing = ([name, item, list]) => [name, numbersOf(item, list, rules)].filter(Boolean).join(": ");
  return html`<div class="creatures" role="group" aria-label="Creatures">
    ${found.slice(0, SHOWN).map(
      ({ sheet, from }) =>
        html`<button type="button" key=${sheet.name} onClick=${() => pick(sheet)}>
          <span><b>${sheet.name}</b> <small>${from}</small></span>
          <span>${sheetNumbers(sheet, rules)}</span>
          <small>${thingsOf(sheet).map(thing).join(" · ")}</small>
        </button>`,
    )}
    ${found.length > SHOWN && html`<p class="hint">And ${found.length - SHOWN} more. Type part of a name.</p>`}
  </div>`;
}

export function AddCreature({ encounter, rules, side, accept, add, look, close }) {
  const [typed, setTyped] = useState("");
  const [count, setCount] = useState("");
  const [uploads, setUploads] = useState({});
  const [stock] = useAnswer(() => call("setup/creatures", { ...encounter, sides: [] }), [uploads.kept]);
  const found = useMemo(() => matching(stock?.creatures ?? [], typed), [stock, typed]);
  function pick(sheet) {
    close();
    add({ ...sheet, ...(count.trim() && { count: count.trim() }), "@like": sheet.name });
  }
  function enter(event) {
    if (event.key !== "Enter" || event.isComposing || !event.target.matches(".field input")) return;
    event.preventDefault();
    if (found[0]) pick(found[0].sheet);
  }
  const upload = (chosen) =>
    uploadFile(chosen).then(
      (kept) => kept && (setUploads({ kept }), look()),
      (error) => setUploads({ ...uploads, refusal: error.message }),
    );
  const leftOut = stock?.left_out ?? [];
  const unfit = leftOut.find(([name]) => name === uploads.kept?.file);
  const misplaced = uploads.kept && !["bestiaries", "rosters"].includes(uploads.kept.kind);
  const refusal =
    uploads.refusal ??
    stock?.refusal ??
    (unfit ? `${unfit[0]} is in the folder, but does not fit these rules. ${unfit[1]}` : misplaced && `${uploads.kept.file} is in the folder, but is no bestiary.`);
  const none = typed.trim() ? "No creature has those words." : "There are none for these rules yet. Upload a bestiary, or click Keep as a creature on a sheet.";
  return html`<${Dialog} title="Add a creature to ${side}" close=${close}>
    <form onKeyDown=${enter}>
      <div class="fields">
        <${Field} label="Search" kind="grown" autofocus placeholder="Enter adds the first" value=${typed} set=${setTyped} />
        <${Field} label="How many" kind="short" placeholder="1 or 1d4" value=${count} set=${setCount} />
        <${FileButton} label="Upload a bestiary…" accept=${accept} take=${upload} />
      </div>
      <${Refusal} text=${refusal} role="alert" />
      ${found.length > 0 ? html`<${Creatures} ...${{ found, rules, pick }} />` : html`<p class="hint">${stock ? none : "Reading the bestiaries…"}</p>`}
      ${
        leftOut.length > 0 &&
        html`<details>
          <summary>Left out, as not fitting these rules (${leftOut.length})</summary>
          ${leftOut.slice(0, SHOWN).map(([name, cause]) => html`<p class="hint">${cause.startsWith(name) ? cause : `${name}: ${cause}`}</p>`)}
        </details>`
      }
    </form>
  <//>`;
}

// A bestiary is for one rule set, so the usual one is named after it.
export function KeepCreature({ encounter, sheet, files, done, close }) {
  return html`<${Keep}
    title="Keep ${sheet.name} as a creature"
    label="Bestiary"
    usual=${`${encounter.rules.split("/").at(-1).replace(/\.\w+$/, "")} bestiary.yaml`}
    offered=${files.bestiaries}
    hint=${() => "It is added to this file of the folder, unhurt. Add a creature then finds it, and so does Add fighter in the fights that you start."}
    otherwise="Or give the sheet or the file another name."
    keep=${(name, replacing) => call("setup/creature", { draft: { ...encounter, sides: [] }, sheet, name, replacing })}
    ...${{ done, close }}
  />`;
}
