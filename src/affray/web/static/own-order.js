// Puts an order together from taps. An order is a list of choices, tried in turn, and a choice is a list of deeds.
import { call, useAnswer } from "./api.js";
import { capital, html, once, Refusal, replaced } from "./lib.js";
import { harming, LEAVING, useSettling } from "./slips.js";

const NO_DEED = { thing: "", word: "", targets: [], rule: "", close_in: false };
const LABELS = { closer: "Close in on", away: "Back away from" };
const RULES = ["nearest", "weakest"];

// `open` is the choice and the deed that are being edited.
export const NO_DRAFT = { choices: [[NO_DEED]], open: [0, 0] };

const labelOf = (word) => LABELS[word] ?? capital(word);

// An order's command, as it would be said. A name that could be taken for one of these words is in quotes.
export const inWords = (order) =>
  capital(
    order.replace(/"([^"]*)"|“([^”]*)”|(?:^| (then|else) )(?:(closer|away) (?:to |from )?)?/g, (_, name, other, join, word) =>
      name ?? other ?? `${{ then: ", then ", else: "; or else " }[join] ?? ""}${word ? `${LABELS[word].toLowerCase()} ` : ""}`,
    ),
  );

export function OrderForm({ seat, fight, menu, draft, setDraft, confirm, give, up, problem, children }) {
  const me = fight.fighters.find((each) => each.name === seat.fighter);
  const thingOf = (deed) => menu.things.find((each) => each.name === deed.thing);
  const isAimed = (deed) => (deed.word ? menu.aimed.includes(deed.word) : !thingOf(deed).self);
  function targetsOf(deed) {
    const there = fight.fighters.filter((each) => each.status === "standing" || (each.status === "down" && each.side === me.side));
    const [friends, foes] = [true, false].map((own) => there.filter((each) => (each.side === me.side) === own));
    const all = deed.word ? [...(menu.moves.includes(deed.word) ? foes : []), ...friends.filter((each) => each !== me)] : thingOf(deed).hostile ? foes : friends;
    return isAimed(deed) ? all : [];
  }
  // The fight goes on meanwhile, so a deed keeps only the thing and the targets that are still there.
  function current(written) {
    const deed = written.word || thingOf(written) ? written : { ...written, thing: menu.held };
    const targets = deed.targets.filter((name) => targetsOf(deed).some((each) => each.name === name)).slice(0, thingOf(deed)?.targets ?? 1);
    return { ...deed, targets, rule: isAimed(deed) ? deed.rule : "", close_in: deed.close_in && isAimed(deed) && !menu.moves.includes(deed.word) };
  }
  const choices = draft.choices.map((choice) => choice.map(current));
  const whole = choices.flat().every((deed) => !isAimed(deed) || deed.rule || deed.targets.length);
  const [answer, fresh] = useAnswer(() => (whole ? call("own/order", { choices }) : {}), [JSON.stringify(choices), fight.round, fight.turn]);
  const ready = whole && fresh && answer?.text;

  const [at, place] = draft.open;
  const set = (deed) => setDraft({ ...draft, choices: replaced(choices, at, [replaced(choices[at], place, deed)]) });
  const goesOn = (choice) => (menu.several ? !menu.bare.includes(choice.at(-1).word) : choice.length === 1 && menu.moves.includes(choice[0].word));
  function remove() {
    const left = replaced(choices, at, [replaced(choices[at], place, null)]).filter((choice) => choice.length);
    setDraft({ choices: left, open: [left.length - 1, left.at(-1).length - 1] });
  }
  async function submit() {
    const questions = [LEAVING[answer.leaves], answer.friends.length > 0 && harming(answer.friends, "this order", "could")];
    for (const question of questions.filter(Boolean)) if (!(await confirm({ ...question, ahead: !up }))) return;
    give(answer.text);
  }
  const shifted = useSettling(JSON.stringify([draft.open, choices.flat().length, fight.fighters.map((each) => each.status)]));

  const lead = (row, step) => (step ? "Then" : row ? "If that cannot be done" : "First");
  const brief = (deed) => [deed.close_in && "Close in,", deed.word ? labelOf(deed.word) : `${deed.thing}${isAimed(deed) ? " on" : ""}`, isAimed(deed) && (deed.rule || deed.targets.join(", ") || "…")];
  return html`<div class="deeds ${shifted ? "shifted" : ""}">
      ${choices.map((choice, row) =>
        choice.map((deed, step) =>
          row === at && step === place
            ? html`<fieldset class="deed" key="${row}.${step}" aria-label=${lead(row, step)}>
                ${choices.flat().length > 1 && html`<header><b>${lead(row, step)}</b><button class="quiet" onClick=${once(remove)}>Remove</button></header>`}
                <${Deed} ...${{ deed, menu, set }} targets=${targetsOf(deed)} most=${thingOf(deed)?.targets ?? 1} mayMove=${menu.several || !step} />
              </fieldset>`
            : html`<button class="folded" key="${row}.${step}" onClick=${() => setDraft({ choices, open: [row, step] })}>
                <small>${lead(row, step)}</small> ${brief(deed).filter(Boolean).join(" ")}
              </button>`,
        ),
      )}
      <p class="row minor">
        ${
          goesOn(choices[at]) &&
          html`<button
            onClick=${once(() => setDraft({ choices: replaced(choices, at, [[...choices[at], { ...NO_DEED, targets: choices[at].at(-1).targets }]]), open: [at, choices[at].length] }))}
          >
            Add an action
          </button>`
        }
        <button onClick=${once(() => setDraft({ choices: [...choices, [NO_DEED]], open: [choices.length, 0] }))}>Add a fallback</button>
      </p>
    </div>
    ${children}
    <footer>
      ${problem}<${Refusal} text=${whole && fresh && answer?.refusal} role="status" />
      <p role="status">${ready ? inWords(answer.text) : html`<span class="hint">${whole ? "Asking the table…" : "Choose a target."}</span>`}</p>
      <button class="primary" disabled=${!ready} onClick=${once(submit)}>${up ? "Play it now" : "Queue it"}</button>
    </footer>`;
}

function Deed({ deed, menu, set, targets, most, mayMove }) {
  const chip = (label, note, pressed, change) =>
    html`<button key=${label} aria-pressed=${pressed} onClick=${() => set({ ...deed, ...change })}>${label} <small>${note}</small></button>`;
  const toggled = (name) => (deed.targets.includes(name) ? deed.targets.filter((each) => each !== name) : [...deed.targets.slice(0, most - 1), name]);
  const words = [...menu.aimed.filter((word) => mayMove || !menu.moves.includes(word)), ...menu.bare];
  return html`<div class="chips" role="group" aria-label="Use">
      <span class="label">Use</span>
      <div>
        ${menu.things.map(({ name, note, area }) => chip(name, [area >= 0 && `area ${area}`, note].filter(Boolean).join(", "), name === deed.thing, { thing: name, word: "" }))}
        <select aria-label="Or do" class=${deed.word ? "chosen" : ""} value=${deed.word} onChange=${({ target }) => set({ ...deed, thing: "", word: target.value })}>
          <option value="">Or…</option>
          ${words.map((word) => html`<option value=${word}>${labelOf(word)}</option>`)}
        </select>
      </div>
    </div>
    ${
      targets.length > 0 &&
      html`<div class="chips" role="group" aria-label="On">
          <span class="label">${most > 1 ? `On up to ${most}` : "On"}</span>
          <div>
            ${targets.map(({ name, status }) => chip(name, status === "down" && status, deed.targets.includes(name), { targets: toggled(name), rule: "" }))}
            ${RULES.map((rule) => chip(`The ${rule}`, "", rule === deed.rule, { targets: [], rule }))}
          </div>
        </div>
        ${
          mayMove &&
          !menu.moves.includes(deed.word) &&
          html`<label class="tick"><input type="checkbox" checked=${deed.close_in} onChange=${() => set({ ...deed, close_in: !deed.close_in })} /> Close in first, if out of reach</label>`
        }`
    }`;
}
