// The set-up page: an encounter is edited here, and checked and judged by the server as it changes.
import { call, useAnswer } from "./api.js";
import { inUse } from "./aside.js";
import { useDraft } from "./draft.js";
import { Ground, squareOf } from "./ground.js";
import { Brand, capital, Field, FileButton, html, Refusal, replaced, useEffect, useMemo, useState } from "./lib.js";
import { foesOf, sideNames, withSheet, withSideName } from "./names.js";
import { Chances, Plans } from "./odds.js";
import { Settings } from "./settings.js";
import { Sheet } from "./sheet.js";

const PAUSE = 200; // after a keystroke, in ms

function newcomer(rules, sides, stem) {
  const taken = sides.flatMap((side) => side.fighters.map((each) => each.name));
  let name = stem;
  for (let letter = 1; taken.includes(name); letter++) name = `${stem} ${(letter + 10).toString(36).toUpperCase()}`;
  return rules.needs_hp ? { name, hp: "10" } : { name };
}

const blank = (rules) => ({
  rules: rules.name,
  settings: {},
  sides: [
    { name: "Party", fighters: [newcomer(rules, [], "Hero")] },
    { name: "Foes", fighters: [newcomer(rules, [], "Foe")] },
  ],
});

export function Setup(props) {
  const [catalogue] = useAnswer(() => call("setup"), []);
  if (catalogue?.refusal) return html`<${Refusal} text=${catalogue.refusal} />`;
  return catalogue && html`<${Drafting} catalogue=${catalogue} ...${props} />`;
}

function Drafting(props) {
  const drafting = useDraft(blank(props.catalogue.rules[0]));
  return drafting && html`<${Editor} ...${props} ...${drafting} />`;
}

// The first half of a double click may have moved another button under the pointer.
const skipSecondClick = (event) => event.detail > 1 && event.target.closest("button") && event.stopPropagation();

function Editor({ catalogue, file, leave, draft, edit, go, canGo, saved, trouble, clashed }) {
  const rules = catalogue.rules.find((each) => each.name === draft.rules) ?? catalogue.rules[0];
  const encounter = useMemo(() => inUse(draft, rules), [draft]);
  const [refusal, setRefusal] = useState();
  const [said, setSaid] = useState({}); // of the last file that was read, by the rules that it was read under
  const notices = said[draft.rules] ?? [];
  const [starting, setStarting] = useState(false);
  const [check, checked] = useAnswer(() => call("setup/check", encounter), [draft], PAUSE);
  const sound = checked && !check.refusal;
  const [odds, judged] = useAnswer(() => (sound ? call("setup/odds", encounter) : odds), [check, sound]);
  useEffect(() => {
    document.title = "Set up · Affray";
    setRefusal(null);
  }, [draft]);

  const cast = {
    fighters: draft.sides.map(({ name }) => ({ side: name })),
    players: encounter.settings.players || draft.sides[0]?.name,
  };
  const fail = (error) => setRefusal(error.message);
  const load = (other) => edit(() => other);
  const setSides = (changed) => edit((now) => ({ ...now, sides: changed(now.sides) }));
  const setSide = (at, side) => setSides((sides) => replaced(sides, at, side));

  const read = (path, chosen, query, take) =>
    call(path, chosen, { file: chosen.name, ...query }).then((answer) => {
      setRefusal(null);
      setSaid({ [answer.draft?.rules ?? query.rules]: answer.notices });
      take(answer);
    }, fail);
  const upload = (chosen) => read("setup/read", chosen, {}, (answer) => load(answer.draft));
  // A roster fills the side that it is loaded on, unless its own column names several.
  function loadRoster(at, chosen) {
    const names = sideNames(draft);
    const take = ({ sides }) => (sides.length > 1 ? setSides(() => sides) : setSide(at, sides[0]));
    return read("setup/roster", chosen, { rules: draft.rules, side: names[at], others: names.join("\n") }, take);
  }
  async function download() {
    const { text, refusal: cause } = await call("setup/check", encounter);
    if (cause) return setRefusal(cause);
    const href = URL.createObjectURL(new Blob([text], { type: "application/yaml" }));
    Object.assign(document.createElement("a"), { href, download: "encounter.yaml" }).click();
    URL.revokeObjectURL(href);
  }
  function start() {
    setStarting(true);
    call("setup/start", encounter)
      .then(leave, fail)
      .finally(() => setStarting(false));
  }

  return html` <header class="top setting-up">
      <${Brand} />
      <h1>Set up a fight</h1>
      <nav aria-label="History">
        <button aria-disabled=${!canGo(-1)} title="Ctrl+Z or ⌘Z" onClick=${() => go(-1)}>Undo</button>
        <button aria-disabled=${!canGo(1)} title="Ctrl+Shift+Z or ⇧⌘Z" onClick=${() => go(1)}>Redo</button>
      </nav>
      <small class="kept">${saved && !trouble ? "Draft saved" : "Not saved yet"}</small>
      ${file && html`<nav><button onClick=${leave}>Back to the fight</button></nav>`}
    </header>
    <main class="setup" onClickCapture=${skipSecondClick}>
      <div>
        <section class="card" aria-label="Start from">
          <div class="chips">
            <span class="label">Start from</span>
            <div>
              <button onClick=${() => load(blank(rules))}>Nothing</button>
              ${Object.entries(catalogue.examples).map(
                ([name, example]) =>
                  html`<button title=${example.settings.about} onClick=${() => load(example)}>
                    ${capital(name)} <small>${example.rules}</small>
                  </button>`,
              )}
              <${FileButton} label="A file…" accept=".yaml,.yml" take=${upload} />
            </div>
          </div>
        </section>
        <${Settings} ...${{ catalogue, rules, draft, edit }} />
        ${
          (encounter.settings.map || draft.sides.some((side) => side.fighters.some(squareOf))) &&
          html`<${Ground} ...${{ draft, cast, edit }} grid=${encounter.settings.map} layout=${check?.layout} />`
        }
        ${draft.sides.map(
          (side, at) =>
            html`<section class="card side" aria-label="Side ${at + 1}">
              <header>
                <${Field} label="Side" value=${side.name} set=${(name) => edit((now, before) => withSideName(now, before, at, name))} />
                ${draft.sides.length > 2 && html`<button class="quiet" onClick=${() => setSide(at, null)}>Remove side</button>`}
              </header>
              ${side.fighters.map(
                (sheet, place) =>
                  html`<${Sheet}
                    ...${{ sheet, rules }}
                    tactics=${{ words: catalogue.tactic, foes: () => foesOf(draft, at), fault: check?.line }}
                    set=${(changed) => edit((now, before) => withSheet(now, before, at, place, changed))}
                  />`,
              )}
              <p class="row">
                <button
                  onClick=${() => setSide(at, { ...side, fighters: [...side.fighters, newcomer(rules, draft.sides, at ? "Foe" : "Hero")] })}
                >
                  Add fighter
                </button>
                <${FileButton} label="Load a roster…" accept=${catalogue.rosters.join()} take=${(chosen) => loadRoster(at, chosen)} />
              </p>
            </section>`,
        )}
        <p class="row">
          <button
            onClick=${() => setSides((sides) => [...sides, { name: `Side ${sides.length + 1}`, fighters: [newcomer(rules, sides, "Stranger")] }])}
          >
            Add side
          </button>
        </p>
      </div>
      <aside class="card" aria-label="Chance of winning">
        <header><h2>Chance of winning</h2></header>
        <${Refusal} text=${trouble && `The draft is not saved. ${capital(trouble)}`} role="alert" />
        <${Refusal} text=${clashed && "Another tab changed the draft first, and this is its work. Undo brings back yours."} role="alert" />
        ${
          (refusal ?? check?.refusal)
            ? html`<${Refusal} text=${refusal ?? check.refusal} role="alert" />`
            : html`<${Chances} answer=${odds} fight=${cast} fresh=${sound && judged} />
                <${Plans} plans=${odds?.plans} fresh=${sound && judged} />`
        }
        ${
          notices.length > 0 &&
          html`<div class="notices">
            ${notices.map((text) => html`<p class="refusal" role="status">${text}</p>`)}
            <button onClick=${() => setSaid({})}>Dismiss</button>
          </div>`
        }
        <p class="row">
          <button class="primary" disabled=${starting} onClick=${start}>Start the fight</button>
          <button onClick=${() => download().catch(fail)}>Download</button>
        </p>
        ${file && html`<p class="hint">The fight now on the table stays saved in ${file}.</p>`}
      </aside>
    </main>`;
}
