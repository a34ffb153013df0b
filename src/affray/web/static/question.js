// What stands in place of a turn: a question that the fight is waiting on, or a clash of the sides.
import { Dice, facesOf } from "./dice.js";
import { capital, html, notTwice, once, submitting, useState } from "./lib.js";

export function Question({ seat, fight, commands, send }) {
  const options = commands.filter((each) => each.word === "accept");
  const refuse = commands.find((each) => each.word === "refuse");
  return html`${options.map(
      (each) =>
        html`<${Rolled} key=${each.command} ...${each} send=${send}>
          ${refuse ? `Use ${each.name}` : capital(each.name)} <small>${each.cost}</small>
        <//>`,
    )}
    ${refuse && html`<${Rolled} ...${refuse} send=${send} minor>Refuse<//>`}
    <p class="row minor">
      ${options.map(({ name }) =>
        ["always", "never"].map(
          (way) =>
            html`<button title="Do not ask again in this fight." onClick=${once(() => send({ word: "answer", values: [fight.question.fighter, name, way] }))}>
              ${capital(way)} ${name}
            </button>`,
        ),
      )}
      ${seat.gm && html`<button title="Let the tactic answer." onClick=${once(() => send("auto"))}>Auto</button>`}
    </p>`;
}

export function Clash({ commands, send }) {
  return html`${commands.map((each) => html`<${Rolled} ...${each} send=${send}>Clash<//>`)}
    <p class="row minor"><button onClick=${once(() => send("truce"))}>Truce</button></p>`;
}

// A command that needs nothing more than its dice.
function Rolled({ command, dice, send, minor, children }) {
  const [typed, setTyped] = useState({});
  const submit = () => send(dice.length ? { command, dice: facesOf(dice, typed) } : command).then((sent) => sent && setTyped({}));
  return html`<form class="dice" onSubmit=${submitting(submit)}>
    <button class=${minor ? "" : "primary"} onClick=${notTwice}>${children}</button>
    <${Dice} ...${{ dice, typed, setTyped }} />
  </form>`;
}
