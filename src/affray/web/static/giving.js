// The forms that give a fighter one piece of gear, and take one away.
import { call, useAnswer } from "./api.js";
import { capital, Choice, Field, html, Refusal, sentence, submitting, useState } from "./lib.js";

const NEW = "new";
const IDLE = "+";
const quoted = (text) => JSON.stringify(text.trim());

// As a sheet would have it. `does` is a kind of gear, or a + and the number that it adds to.
function written({ name, does, amount, uses }) {
  if (does === IDLE) return `{name: ${quoted(name)}, adds: {} }`;
  const parts = does.startsWith("+")
    ? [`adds: { ${quoted(does.slice(1))}: ${quoted(amount)} }`]
    : [`kind: ${quoted(does)}`, `${does === "heal" ? "amount" : "damage"}: ${quoted(amount)}`, uses.trim() && `uses: ${quoted(uses)}`];
  return `{name: ${quoted(name)}, ${parts.filter(Boolean).join(", ")}}`;
}

export function Giving({ fight, command, name, run, back }) {
  const [gear] = useAnswer(() => call("gear"), [fight]);
  const giving = command.word === "give";
  const ours = fight.fighters.find((each) => each.side === fight.players && each.status !== "dead");
  const [who, setWho] = useState(name ?? (ours ?? fight.fighters[0])?.name);
  const [chosen, choose] = useState(""); // the gear, and on a second line whose it is
  const [made, setMade] = useState({ name: "", does: "", amount: "", uses: "" });
  if (!gear?.carried) return html`<${Refusal} text=${gear?.refusal} />`;

  const part = (word) => ({ value: made[word], set: (value) => setMade({ ...made, [word]: value }) });
  const options = (pieces, owner) => pieces.map(([thing, told]) => html`<option value=${`${thing}\n${owner}`}>${told}</option>`);
  const own = gear.carried.find((each) => each.name === who)?.gear ?? [];
  const others = gear.carried.filter((each) => each.name !== who && each.gear.length);
  const more = own.filter(([thing, , runsOut]) => runsOut && !gear.listed.includes(thing)).map(([thing]) => [thing, `${thing} (1 more use)`]);
  const kinds = [["heal", "Heals"], ...gear.adds.map((each) => [`+${each}`, `Adds to ${each.replaceAll("_", " ")}`]), ...gear.attacks.map((each) => [each, `${sentence(each)} weapon`]), [IDLE, "Nothing in a fight"]];
  const adds = made.does.startsWith("+");
  return html`<form onSubmit=${submitting(() => run({ word: command.word, values: [who, ...(chosen === NEW ? [written(made)] : chosen.split("\n"))] }))}>
    <p>${command.help}</p>
    <div class="fields">
      <${Choice} label=${giving ? "To" : "From"} value=${who} set=${(each) => (setWho(each), chosen === NEW || choose(""))} options=${gear.carried.map((each) => [each.name, each.name])} />
      <label class="field">
        <span>Gear</span>
        <select aria-label="Gear" required value=${chosen} onChange=${({ target }) => choose(target.value)} ref=${(box) => box && document.activeElement.matches("body, dialog, .quiet") && box.focus()}>
          <option value="">${giving || own.length ? "" : "They have none"}</option>
          ${
            giving
              ? html`<option value=${NEW}>Something new…</option>
                  ${more.length > 0 && html`<optgroup label="More of their own">${options(more, "")}</optgroup>`}
                  ${others.map((each) => html`<optgroup label="From ${each.name}">${options(each.gear.map(([thing, told]) => [thing, `${told}, from ${each.name}`]), each.name)}</optgroup>`)}
                  ${gear.listed.length > 0 && html`<optgroup label="From the rules">${options(gear.listed.map((each) => [each, each]), "")}</optgroup>`}`
              : options(own, "")
          }
        </select>
      </label>
    </div>
    ${
      chosen === NEW &&
      html`<div class="fields">
        <${Field} label="Called" required ...${part("name")} />
        <${Choice} label="What it does" required options=${kinds} ...${part("does")} />
        ${made.does !== IDLE && html`<${Field} label=${adds || !made.does || made.does === "heal" ? "Amount" : "Damage"} kind="short" required placeholder=${adds ? "+1" : "3 or 2d4"} ...${part("amount")} />`}
        ${!adds && html`<${Field} label="Uses (optional)" placeholder="no limit" ...${part("uses")} />`}
      </div>`
    }
    <p class="row">
      <button class="primary">${capital(command.word)}</button>
      <button type="button" onClick=${back}>Other commands</button>
    </p>
  </form>`;
}
