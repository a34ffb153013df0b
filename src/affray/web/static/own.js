// What only a fighter's link has: how that fighter is doing, its order, its standing answers and its words.
import { call, useAnswer } from "./api.js";
import { capital, Field, html, once, Refusal, submitting, useEffect, useState } from "./lib.js";
import { inWords, NO_DRAFT, OrderForm } from "./own-order.js";
import { OwnSheet } from "./own-sheet.js";
import { hpLabel, poolText } from "./pools.js";
import { Drawer } from "./slips.js";

const OUT = {
  down: "You are down, and have no turn until you are back on your feet.",
  dead: "You are dead, and have no more turns.",
  fled: "You have fled, and have no more turns in this fight.",
  surrendered: "You have surrendered, and have no more turns in this fight.",
};
const FATES = { played: "Your order was played.", lapsed: "Your order has lapsed.", withdrawn: "Your order was withdrawn." };
const ANSWERS = { ask: "Ask me", always: "Always", never: "Never" };
const TITLES = { order: "Your order", reactions: "Standing answers", say: "Say something" };

const fighterOf = (seat, fight) => fight.fighters.find((each) => each.name === seat.fighter);

export function useOwn(seat, fight) {
  const [own] = useAnswer(() => (seat.fighter ? call("own") : {}), [fight, seat.fighter]);
  return seat.fighter && own?.sheet ? own : null;
}

export function Me({ seat, fight, show }) {
  const { name, status, hp, max_hp: most } = fighterOf(seat, fight);
  const health = status !== "standing" ? capital(status) : hpLabel(fight) && poolText({ label: hpLabel(fight), left: hp, most });
  return html`<p class="me"><b>${name}</b> <small>${health}</small></p>
    <button onClick=${() => show({ own: "sheet" })}>Sheet</button>`;
}

function stateOf(fighter, own, fight) {
  if (fighter.status !== "standing") return OUT[fighter.status];
  if (fight.over) return "";
  return [
    fighter.hidden && "You are hidden. The other players do not see you.",
    own?.delegated && !fight.clash && "The GM has left your turns to the tactic. An order of yours still comes first.",
  ]
    .filter(Boolean)
    .join(" ");
}

// The foot of the turn's card. `name` is the one that the link was made for.
export function OwnPart({ seat, fight, own, name, send, show }) {
  if (!seat.fighter) return html`<p class="state">${name} is not on the players’ side in this fight, so this link only watches.</p>`;
  const fighter = fighterOf(seat, fight);
  const state = stateOf(fighter, own, fight);
  const playing = !fight.over && ["standing", "down"].includes(fighter.status);
  const isOld = own?.order?.state === "played" && (fight.over || fight.turn === seat.fighter); // it would read as of this turn
  const order = isOld ? null : own?.order;
  const queued = order?.state === "queued";
  const waits = fight.turn !== seat.fighter && fighter.status === "standing";
  return html`${state && html`<p class="state">${state}</p>`}
  ${
    order &&
    html`<p class="own-order ${order.state}" role="status">
      ${queued ? html`<span class="label">Your order${order.stopped && ", which cannot be carried out"}</span> <b>${inWords(order.text)}</b> ${order.words && html`<q>${order.words}</q>`}` : `${FATES[order.state]} ${order.why ?? ""}`}
    </p>`
  }
  ${
    own &&
    html`<p class="row minor own-buttons">
      ${
        playing &&
        !fight.clash &&
        html`<button key="order" class=${waits && !queued && !fight.waiting.includes(seat.fighter) ? "primary" : ""} onClick=${() => show({ own: "order" })}>
          ${queued ? "Change" : "Give an order"}
        </button>`
      }
      ${queued && html`<button key="withdraw" onClick=${once(() => send(`withdraw ${own.spoken}`))}>Withdraw</button>`}
      ${playing && own.sheet.reactions.length > 0 && html`<button key="reactions" onClick=${() => show({ own: "reactions" })}>Reactions</button>`}
      <button key="say" onClick=${() => show({ own: "say" })}>Say</button>
    </p>`
  }`;
}

// What was being put together outlasts its dialog, since a question or a look at the map may come in between.
export function OwnDialogs({ which, covered, seat, fight, own, attempt, busy, confirm, close }) {
  const [draft, setDraft] = useState(NO_DRAFT);
  const [words, setWords] = useState("");
  const [refusal, setRefusal] = useState();
  useEffect(() => setRefusal(null), [which, draft, words]);
  if (!which) return null;

  const run = (command) => (setRefusal(null), attempt(command).catch((error) => setRefusal(error.message)));
  async function say() {
    const said = !words.trim() || (await run(`say ${own.spoken}: ${words}`));
    if (said) setWords("");
    return said;
  }
  const wordsField = (label) => html`<${Field} kind="long" label=${label} value=${words} set=${setWords} maxlength=${own.menu.most_words} />`;
  const asked = fight.question?.fighter === seat.fighter;
  const up = fight.turn === seat.fighter && !fight.question && !fight.over;
  const problem = html`<${Refusal} text=${refusal} role="alert" />`;
  async function give(order) {
    const command = `order ${own.spoken}: ${order}`;
    // Words wait only for an order that is queued already, and on its own turn an order is played at once.
    if (up ? (await say()) && (await run(command)) : (await run(command)) && (await say())) close();
  }
  const bodies = {
    sheet: () => html`<${OwnSheet} sheet=${own.sheet} fighter=${fighterOf(seat, fight)} fight=${fight} />`,
    order: () =>
      html`<${OrderForm} ...${{ seat, fight, draft, setDraft, confirm, give, up, problem }} menu=${own.menu}>${wordsField("A few words to go with it (optional)")}<//>`,
    reactions: () => html`<${Answers} name=${seat.fighter} reactions=${own.sheet.reactions} run=${run} />${problem}`,
    say: () =>
      html`<form onSubmit=${submitting(async () => (await say()) && close())}>
        ${wordsField(own.order?.state === "queued" && !up ? "Everyone reads it as your order is played" : "Everyone reads it in the log")} ${problem}
        <p class="row"><button class="primary" disabled=${!words.trim()}>Say it</button></p>
      </form>`,
  };
  return html`<${Drawer} key=${which} title=${TITLES[which] ?? seat.fighter} kind=${`own-${which}-drawer`} layout=${`${asked} ${up} ${covered}`} ...${{ close, busy }}>
    ${asked && html`<button class="primary called" onClick=${close}>The fight waits for your answer</button>`}
    ${own ? bodies[which]() : html`<p class="hint">Asking the table…</p>`}
  <//>`;
}

function Answers({ name, reactions, run }) {
  return html`<p class="hint">With Always or Never, the fight goes on without waiting for you.</p>
    ${reactions.map(({ name: reaction, on, cost, answer }) => {
      const way = answer.toLowerCase();
      return html`<div class="answer" key=${reaction}>
        <p><b>${capital(reaction)}</b> <small>${[on, cost && `for ${cost}`, !(way in ANSWERS) && `now only if ${answer}`].filter(Boolean).join(", ")}</small></p>
        <div class="segments" role="group" aria-label=${reaction}>
          ${Object.entries(ANSWERS).map(
            ([each, label]) =>
              html`<button aria-pressed=${each === way} onClick=${() => each === way || run({ word: "answer", values: [name, reaction, each] })}>${label}</button>`,
          )}
        </div>
      </div>`;
    })}`;
}
