// The turn under way: what to use, on whom, and the other things that a turn can be.
import { Action } from "./action.js";
import { Entry } from "./log.js";
import { capital, Field, html, once, Refusal, submitting, useEffect, useRef, useState } from "./lib.js";
import { hpLabel, poolText } from "./pools.js";
import { Clash, Question } from "./question.js";
import { LEAVING } from "./slips.js";

function titleOf(fight, seat, yours) {
  if (fight.question) return fight.question.fighter === seat.fighter ? "You are asked" : `${fight.question.fighter} is asked`;
  if (fight.offer) return `${fight.offer.by} offers ${fight.offer.of === "truce" ? "a truce" : "to surrender"}`;
  if (fight.over && fight.winner) return `Victory for ${fight.winner}`;
  if (fight.over) return ["truce", "stalemate"].includes(fight.ending) ? `${capital(fight.ending)}: nobody wins` : "Nobody is left in the fight";
  if (fight.clash) return "The sides clash";
  if (fight.turn && fight.turn === seat.fighter) return yours ? "Your turn" : "You are next";
  return fight.turn ? `${fight.turn}’s turn` : "Nobody is standing";
}

// A fighter's link has its own part of the card, as `children`.
export function Turn(props) {
  const { seat, fight, choices, thing, fresh, busy, send, latest, children } = props;
  const heading = useRef();
  // The button that was pressed may have gone, and a keyboard should not have to start again from the top.
  useEffect(() => {
    if (document.activeElement === document.body) heading.current.focus({ preventScroll: true });
  }, [fight, choices]);

  const yours = fight.turn && fight.turn === seat.fighter && thing;
  const { question, budget, stopped } = fight;
  const asked = question && question.fighter === seat.fighter;
  const playing = !fight.over && !fight.offer;
  const waiting = fight.clash || question ? [] : fight.waiting.filter((name) => !seat.fighter || ![fight.turn, seat.fighter].includes(name));
  const commands = fresh && !fight.offer ? choices.commands : null; // those of an earlier question must not answer this one
  const controls = thing && !fight.offer && html`<${Controls} ...${props} />`;
  return html`<section class="card turn ${yours ? "yours" : ""} ${asked ? "asked" : ""}" aria-label="Turn" aria-busy=${busy}>
    <header>
      <h2 ref=${heading} tabindex="-1" aria-live="polite">${titleOf(fight, seat, yours)}</h2>
      ${
        playing &&
        (question
          ? fight.turn && fight.turn !== question.fighter && !fight.clash && html`<span class="tag">In ${fight.turn}’s turn</span>`
          : budget
            ? html`<p class="tags" aria-label="Left this turn">${Object.values(budget).map((pool) => html`<span class="tag ${pool.left ? "good" : ""}">${poolText(pool)}</span>`)}</p>`
            : fight.moved && !fight.clash && html`<span class="tag">Has moved</span>`)
      }
    </header>
    ${waiting.length > 0 && html`<p class="hint waiting">${seat.fighter ? "Also still to go:" : "Waiting for"} ${waiting.join(", ")}.</p>`}
    ${
      stopped &&
      html`<p class="refusal" role="status">
        ${stopped.fighter === seat.fighter ? "Your order could not be carried out." : `${stopped.fighter}’s turn could not be played.`} ${stopped.why}
      </p>`
    }
    ${
      fight.offer &&
      (seat.gm
        ? html`<p class="row">
            <button class="primary" onClick=${once(() => send("accept"))}>Accept</button>
            <button onClick=${once(() => send("refuse"))}>Refuse</button>
          </p>`
        : html`<p class="hint">The GM gives the answer.</p>`)
    }
    ${commands && question && html`<${Question} ...${{ seat, fight, commands, send }} />`}
    ${commands?.length > 0 && !question && html`<${Clash} commands=${commands} send=${send} />`}
    ${fight.clash && playing && !question && !seat.gm && html`<p class="hint">Nobody has a turn. The GM plays each round.</p>`}
    ${
      seat.fighter &&
      !thing &&
      !question &&
      choices.first?.[0]?.name === seat.fighter &&
      html`<p class="row"><button class="primary" onClick=${once(() => send(choices.first[0].command))}>Go first</button></p>`
    }
    ${
      fight.over && controls
        ? html`<details>
            <summary>The survivors can still aid and heal. It is ${fight.turn}’s turn.</summary>
            ${controls}
          </details>`
        : controls
    }
    <${Refusal} text=${choices.refusal} />
    ${!asked && children}
    ${
      latest?.step > 0 &&
      (asked || !seat.fighter) &&
      html`<div class="latest events" aria-hidden="true"><${Entry} events=${latest.events.filter((each) => each.type !== "round")} step=${latest.step} label=${hpLabel(fight)} /></div>`
    }
  </section>`;
}

function Controls({ seat, fight, choices, thing, aim, setAim, fresh, pick, send, confirm, done, box, reveal }) {
  const actor = fight.fighters.find((each) => each.name === fight.turn);
  const offered = (each) =>
    thing.hostile ? each.side !== actor?.side && each.status === "standing" : each.side === actor?.side;
  // The fallen are listed too, since a turn can go to reaching or aiding them.
  const targets = fight.fighters.filter(
    (each) => offered(each) || aim.targets.includes(each.name) || (each.status === "down" && each.side === actor?.side),
  );
  const rank = (each) => choices.reaches.includes(each.name) + offered(each);
  targets.sort((one, other) => rank(other) - rank(one));
  const isFoe = (name) => fight.fighters.some((each) => each.name === name && each.side !== actor?.side);
  const stillAimed = (next) => aim.targets.filter((name) => isFoe(name) === next.hostile).slice(0, next.targets);
  // A fallen friend is chosen to be reached or aided, so it need not be said that they cannot be attacked.
  const helping =
    thing.hostile &&
    targets.some((each) => each.name === aim.targets[0] && each.status === "down" && !isFoe(each.name)) &&
    choices.aimed.some(({ word }) => word !== "away");
  function noteOn({ name, status }) {
    if (status !== "standing") return status;
    if (isFoe(name) !== thing.hostile) return thing.hostile ? "friend" : "foe";
    return choices.reaches.includes(name) ? "" : "far";
  }
  function take(next) {
    const now = { ...aim, thing: next.name, targets: stillAimed(next), at: "area" in next ? aim.at : [] };
    setAim(now);
    if (next.self || now.targets.length || now.at.length) reveal?.();
  }
  const bare = seat.commands.filter((each) => each.kind === "turn" && each.word !== "clash" && each.blanks.every((blank) => blank.word === "F"));
  const aimed = thing.self || aim.targets.length > 0 || aim.at.length > 0;
  const spread = "area" in thing && !thing.self;
  const give = async (word) => (!(word in LEAVING) || (await confirm(LEAVING[word]))) && (await send(word)) && done();
  const prompt = spread
    ? `Choose a fighter or ${fight.map ? "a square" : "a spot"}, to see whom it takes in.`
    : `Choose a target${seat.gm && thing.hostile ? " to see the chances" : ""}.`;
  return html` ${
      choices.first.length > 0 &&
      html`<div class="chips" role="group" aria-label="Go first">
        <span class="label">Or first</span>
        <div>
          ${choices.first.map(({ name, command }) => html`<button onClick=${once(() => send(command))}>${name}</button>`)}
        </div>
      </div>`
    }
    <div class="chips" role="group" aria-label="With">
      <span class="label">With</span>
      <div>
        ${choices.things.map(
          (each) =>
            html`<button
              key=${each.name}
              aria-pressed=${each === thing}
              class=${each.ready ? "" : "dim"}
              title=${each.why_not && capital(each.why_not)}
              onClick=${() => take(each)}
            >
              ${each.name} <small>${["area" in each && `area ${each.area}`, each.note, !each.ready && "not now"].filter(Boolean).join(", ")}</small>
            </button>`,
        )}
      </div>
    </div>
    <div class="chips" role="group" aria-label="Target" hidden=${thing.self}>
      <span class="label">${spread ? "Centre" : thing.targets > 1 ? `Up to ${thing.targets}` : "Target"}</span>
      <div>
        ${targets.map(
          ({ name, status }) =>
            html`<button key=${name} aria-pressed=${aim.targets.includes(name)} onClick=${() => (pick(name), reveal?.())}>
              ${name} <small>${noteOn({ name, status })}</small>
            </button>`,
        )}
        ${spread && !fight.map && html`<${LineSpot} aim=${aim} setAim=${setAim} />`}
      </div>
    </div>
    <div class="action" ref=${box}>
      ${
        aimed && choices.action
          ? html`<${Action}
              key=${thing.name + aim.targets + aim.at}
              ...${{ fight, thing, choices, aim, setAim, fresh, send, confirm, done, helping }}
            />`
          : html`<p class="hint">${aimed ? "Asking the table…" : prompt}</p>`
      }
    </div>
    <div class="row minor">
      ${bare.map(({ word, help }) => html`<button title=${help} class=${word in LEAVING ? "leaving" : ""} onClick=${once(() => give(word))}>${word === "pass" && fight.budget ? "End turn" : capital(word)}</button>`)}
      ${choices.hold && html`<button title="Take it in hand. This is free." onClick=${once(() => send(choices.hold))}>${capital(choices.hold)}</button>`}
      ${choices.delays.length > 0 && html`<${Delay} delays=${choices.delays} send=${send} />`}
      ${choices.move_cost && html`<small>A move costs ${choices.move_cost}.</small>`}
      ${!fight.map && !fight.moved && html`<${LineMove} from=${actor?.at[0]} send=${send} />`}
    </div>`;
}

function Delay({ delays, send }) {
  return html`<select aria-label="Delay" value="" onChange=${({ target }) => target.value && send(target.value)}>
    <option value="">Delay…</option>
    <option value="delay">To the end of the round</option>
    ${delays.map(({ name, command }) => html`<option value=${command}>Until after ${name}</option>`)}
  </select>`;
}

function LineSpot({ aim, setAim }) {
  const [text, setText] = useState("");
  const isSpot = (typed) => /^\s*-?\d{1,9}\s*$/.test(typed);
  useEffect(() => void (isSpot(text) && !aim.at.length && setText("")), [aim]);
  function set(typed) {
    setText(typed);
    setAim({ ...aim, targets: [], at: isSpot(typed) ? [Number(typed)] : [] });
  }
  return html`<span class="line-spot"><${Field} label="Or at spot" value=${text} set=${set} aria-invalid=${text && !isSpot(text)} /></span>`;
}

function LineMove({ from, send }) {
  const [spot, setSpot] = useState("");
  return html`<form
    class="line-move"
    onSubmit=${submitting(() => send({ word: "move", values: [spot] }).then((sent) => sent && setSpot("")))}
  >
    <${Field} label="Move from ${from} to" required value=${spot} set=${setSpot} />
    <button>Move</button>
  </form>`;
}
