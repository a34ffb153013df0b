// Corrects an entry of the log, with all that was played as one with it.
import { call, useAnswer } from "./api.js";
import { Dice } from "./dice.js";
import { Dialog, Field, html, once, Refusal, submitting, useEffect, useRef, useState } from "./lib.js";

const UNCHANGED = { targets: {}, things: {}, bonuses: {}, dice: {} };
const BY = { order: ", by an order", tactic: ", by the tactic" };
const TYPING = { autocapitalize: "off", spellcheck: false, required: true, kind: "long" };

export function Correction({ step, table, attempt, close }) {
  const [changes, setChanges] = useState(UNCHANGED);
  const [text, setText] = useState(null); // what was typed over the command
  const [before, setBefore] = useState("");
  const [wanted, setWanted] = useState(); // the word of the button that was pressed
  const [refusal, setRefusal] = useState();
  const [accepted, accept] = useState(); // the mark of the entry that the GM has agreed to correct, if not the first
  const seen = useRef({}).current; // the last that was known of that entry

  const [answer, answered] = useAnswer(() => call("entry", { step, ...changes }), [changes, table.fight]);
  seen.mark ??= answer?.mark;
  const altered = answer && "mark" in answer && answer.mark !== (accepted ?? seen.mark);
  if (answer?.was && !altered) Object.assign(seen, { ...answer, mark: seen.mark });
  const fresh = answered && (answer.version === table.version || !("version" in answer));

  // A press waits until the entry is known to be the same at the version that the command will carry.
  useEffect(() => {
    if (!wanted || !fresh) return;
    setWanted(null);
    if (altered) return;
    if (!answer.was || (wanted === "fix" && text === null && answer.refusal)) return setRefusal(answer.refusal);
    const { first, last, by } = answer;
    const numbers = last > first || by ? `${first} to ${last}` : first;
    const commands = { fix: `fix ${numbers} ${text ?? answer.command}`, insert: `insert ${first} ${before}`, drop: `drop ${numbers}` };
    setRefusal(null);
    attempt(commands[wanted]).then(
      (sent) => sent && close(),
      (error) => setRefusal(error.message),
    );
  }, [wanted, fresh]);

  function change(key, at, value) {
    setChanges({ ...changes, [key]: { ...changes[key], [at]: value } });
    setText(null);
    setRefusal(null);
  }
  function lookAgain() {
    accept(answer.mark);
    setChanges({ ...UNCHANGED });
  }
  const chips = (label, key, olds, options) =>
    olds.map((old) => {
      const name = olds.length > 1 ? `For ${old}` : label;
      return html`<div class="chips" role="group" aria-label=${name}>
        <span class="label">${name}</span>
        <div>
          ${options.map((each) => html`<button type="button" aria-pressed=${each === (changes[key][old] ?? old)} onClick=${() => change(key, old, each)}>${each}</button>`)}
        </div>
      </div>`;
    });
  return html`<${Dialog} title="Correct entry ${step}" close=${close}>
    ${
      seen.was &&
      html`<div class="correction">
        <${Was} ...${seen} />
        <form onSubmit=${submitting(() => setWanted("fix"))} aria-busy=${!fresh}>
          ${chips("Target", "targets", seen.targets, seen.fighters)} ${chips("With", "things", seen.things, seen.usable)}
          ${seen.rolls?.map((roll) => html`<${Roll} key=${roll.at} ...${{ roll, changes, change }} named=${seen.rolls.length > 1} />`)}
          <div class="row">
            <${Field} label="Put in its place" value=${text ?? seen.command ?? seen.was} set=${setText} ...${TYPING} />
            <button class="primary" disabled=${altered}>Correct</button>
            <button type="button" disabled=${altered} onClick=${once(() => setWanted("drop"))}>Take it out</button>
          </div>
        </form>
        <form class="row" onSubmit=${submitting(() => setWanted("insert"))}>
          <${Field} label="Or put a command before it" value=${before} set=${setBefore} ...${TYPING} />
          <button disabled=${altered}>Put before</button>
        </form>
        <p class="hint">What followed is played again, with the dice that it had. Undo takes a correction back.</p>
      </div>`
    }
    ${
      altered
        ? html`<div class="refusal" role="alert">
            <p>Someone has just undone or corrected this. ${answer.was ? html`Entry ${step} is now <code>${answer.was}</code>` : `There is now no entry ${step}.`}</p>
            ${answer.was && html`<button onClick=${lookAgain}>Correct that instead</button>`}
          </div>`
        : html`<${Refusal} text=${refusal ?? (text === null && answer?.refusal)} role="alert" />`
    }
  <//>`;
}

function Was({ was, who, by, round, dice }) {
  const die = ({ faces, face, purpose, typed }) => html`<span class="tag">${purpose} d${faces}: <b>${face}</b>${typed && ", typed"}</span>`;
  return html`<dl class="was">
    <dt>Command</dt>
    <dd><code>${was}</code></dd>
    <dt>Played</dt>
    <dd>In round ${round}, ${who === "GM" ? "by the GM" : `for ${who}${BY[by] ?? ""}`}</dd>
    <dt>Dice</dt>
    <dd class="tags">${dice.length ? dice.map(die) : "None"}</dd>
  </dl>`;
}

function Roll({ roll: { at, command, dice, bonus }, changes, change, named }) {
  return html`<div class="dice" role="group" aria-label="Dice for ${command}">
    ${named && html`<code>${command}</code>`}
    <${Dice}
      dice=${dice}
      placeholder="as it fell"
      title="The face of each die, with spaces between. Left empty, it keeps its face."
      typed=${changes.dice[at] ?? {}}
      setTyped=${(typed) => change("dice", at, typed)}
    />
    ${
      bonus !== null &&
      html`<${Field}
        kind="die"
        label=${html`<b>Adjust</b>${" "}<span>the attack</span>`}
        placeholder="+0"
        value=${changes.bonuses[at] ?? (bonus ? `${bonus > 0 ? "+" : ""}${bonus}` : "")}
        set=${(text) => change("bonuses", at, text)}
      />`
    }
  </div>`;
}
