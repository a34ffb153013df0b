// One attack, heal or other use: its chances, a field for each real die, and the button that plays it.
import { capital, Field, html, once, percent, Refusal, submitting, useEffect, useState } from "./lib.js";

export function Action({ choices, aim, setAim, fresh, send, done, helping }) {
  const { action, aimed } = choices;
  const [typed, setTyped] = useState({});
  const [asked, setAsked] = useState(false);
  // A press that comes before the answer to a change of aim waits for it, so that it is neither lost nor misaimed.
  useEffect(() => {
    if (!asked || !fresh) return;
    setAsked(false);
    if (action.refusal) return;
    const dice = action.dice.map((roll, at) => roll.map((_, place) => typed[`${at}.${place}`] ?? ""));
    send(...(action.move ? [action.move] : []), { command: action.command, dice }).then((sent) => sent && done());
  }, [asked, fresh]);
  const toggle = (name) =>
    setAim({
      ...aim,
      called: aim.called.includes(name) ? aim.called.filter((each) => each !== name) : [...aim.called, name],
    });
  const label = `${action.move ? `Move and ${action.word}` : capital(action.word)}${action.word === "use" ? " on" : ""}`;
  return html`<form onSubmit=${submitting(() => setAsked(true))} aria-busy=${!fresh}>
    ${action.refusal && !(helping && aimed.length) && html`<${Refusal} text=${action.refusal} role="status" />`}
    ${action.chances?.map(
      ({ target, hit, hit_means: means, fell, damage }) =>
        html`<p class="chances" role="status">
          ${action.chances.length > 1 && html`<span>${target}</span>`}
          <span><b>${percent(hit)}</b> ${means}</span> <span><b>${percent(fell)}</b> to fell</span>
          <span><b>${damage.toFixed(1)}</b> HP on average</span>
        </p>`,
    )}
    <div class="dice">
      ${action.dice.flatMap((roll, at) =>
        roll.map(
          (die, place) =>
            html`<${Field}
              key="${at}.${place}"
              kind="die ${die.count > 2 ? "many" : ""} ${at && !place ? "next" : ""}"
              inputmode=${die.count > 1 ? "text" : "numeric"}
              placeholder="auto"
              title="The face of each real die, with spaces between. Left empty, it is rolled for you."
              label=${html`${action.dice.length > 1 && html`<small>${action.word === "attack" ? "Strike" : "Roll"} ${at + 1}</small>${" "}`}<b>${die.who}</b>${" "}<span>${die.purpose} ${die.count > 1 ? die.count : ""}d${die.faces}</span>`}
              value=${typed[`${at}.${place}`]}
              set=${(text) => setTyped({ ...typed, [`${at}.${place}`]: text })}
            />`,
        ),
      )}
      ${
        (action.adjustable || (aim.bonus && action.word === "attack")) &&
        html`<${Field}
          kind="die"
          label=${html`<b>Adjust</b>${" "}<span>the attack</span>`}
          placeholder="+0"
          value=${aim.bonus}
          set=${(bonus) => setAim({ ...aim, bonus })}
        />`
      }
      ${choices.callable.map((name) => html`<button type="button" aria-pressed=${aim.called.includes(name)} onClick=${() => toggle(name)}>${capital(name)}</button>`)}
    </div>
    <p class="row">
      ${!action.refusal && html`<button class="primary">${label} ${aim.targets.join(", ")}</button>`}
      ${aimed.map(
        ({ word, command }, at) =>
          html`<button
            type="button"
            key=${word}
            class=${action.refusal && !at && ["aid", "closer"].includes(word) ? "primary" : ""}
            onClick=${once(() => send(command))}
          >
            ${capital(word)}
          </button>`,
      )}
    </p>
  </form>`;
}
