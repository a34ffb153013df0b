// One attack, heal or other use: its chances, a field for each real die, and the button that plays it.
import { Area, unmeant } from "./area.js";
import { PATIENCE, tellOutcome } from "./connection.js";
import { Dice, facesOf } from "./dice.js";
import { capital, Field, html, once, percent, Refusal, submitting, toggled, useEffect, useState } from "./lib.js";
import { hpLabel } from "./pools.js";
import { NOT_PLAYED } from "./sending.js";
import { harming } from "./slips.js";

export function Action({ fight, thing, choices, aim, setAim, fresh, send, confirm, done, helping }) {
  const { action, aimed } = choices;
  const [typed, setTyped] = useState({});
  const [asked, setAsked] = useState(null); // the fight as it stood at a press that is yet to be played
  // A press that comes before the answer to a change of aim waits for it, so that it is neither lost nor misaimed.
  useEffect(() => {
    if (!asked) return;
    const drop = () => (setAsked(null), tellOutcome(NOT_PLAYED));
    if (asked !== fight) return void drop();
    if (!fresh) {
      const timer = setTimeout(drop, PATIENCE);
      return () => clearTimeout(timer);
    }
    setAsked(null);
    if (!action.refusal) play();
  }, [asked, fresh, fight]);
  async function play() {
    const friends = thing.hostile ? unmeant(fight, action.area?.takes_in ?? aim.targets, true) : [];
    if (friends.length && !(await confirm(harming(friends, thing.name)))) return;
    const dice = facesOf(action.dice, typed);
    if (await send(...(action.move ? [action.move] : []), dice.length ? { command: action.command, dice } : action.command)) done();
  }
  const toggle = (name) => setAim({ ...aim, called: toggled(aim.called, name) });
  const verb = action.move ? `Move and ${action.word}` : capital(action.word);
  const label = thing.self
    ? `Use ${thing.name}`
    : aim.at.length
      ? `Use ${thing.name} at ${aim.at.join(", ")}`
      : `${verb}${action.word === "use" ? " on" : ""} ${aim.targets.join(", ")}`;
  return html`<form onSubmit=${submitting(() => setAsked(fight))} aria-busy=${!fresh}>
    ${action.refusal && !helping && html`<${Refusal} text=${action.refusal} role="status" />`}
    ${action.area && !action.refusal && html`<${Area} fight=${fight} area=${action.area} hostile=${thing.hostile} />`}
    ${action.chances?.map(
      ({ target, hit, hit_means: means, fell, damage }) =>
        html`<p class="chances ${action.area ? "brief" : ""}" role="status">
          ${(action.chances.length > 1 || action.area) && html`<span>${target}</span>`}
          <span><b>${percent(hit)}</b> ${means}</span> <span><b>${percent(fell)}</b> to fell</span>
          ${hpLabel(fight) && html`<span><b>${damage.toFixed(1)}</b> ${hpLabel(fight)}${fight.hp_label ? " lost" : ""} on average</span>`}
        </p>`,
    )}
    <div class="dice">
      <${Dice} dice=${action.dice} noun=${action.word === "attack" ? "Strike" : "Roll"} typed=${typed} setTyped=${setTyped} />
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
      ${!action.refusal && html`<button class="primary">${label}</button>`}
      ${aimed.map(
        ({ word, command }, at) =>
          html`<button
            type="button"
            key=${word}
            class=${action.refusal && !at && (thing.ready || helping) && ["aid", "closer"].includes(word) ? "primary" : ""}
            onClick=${once(() => send(command))}
          >
            ${capital(word)}
          </button>`,
      )}
    </p>
  </form>`;
}
