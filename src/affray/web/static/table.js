// The fight's page, for the GM and for players. Every change to the fight goes through `send`.
import { Afterwards } from "./afterwards.js";
import { call, useAnswer } from "./api.js";
import { CommandBox, Commands } from "./commands.js";
import { capital, Dialog, html, useEffect, useLayoutEffect, useState } from "./lib.js";
import { Log } from "./log.js";
import { Battlemap } from "./map.js";
import { LiveOdds } from "./odds.js";
import { Order } from "./order.js";
import { Me, OwnDialogs, OwnPart, useOwn } from "./own.js";
import { Post } from "./post.js";
import { Recap } from "./recap.js";
import { useSending } from "./sending.js";
import { Share } from "./share.js";
import { useConfirm, useReveal, useSettling } from "./slips.js";
import { Top } from "./top.js";
import { Turn } from "./turn.js";

const NO_AIM = { thing: "", targets: [], at: [], bonus: "", called: [] };

export function Table({ seat: link, table, odds, earlier, go }) {
  const { fight } = table;
  const seat = { ...link, fighter: table.you ?? null }; // by the name that it has now
  const [aim, setAim] = useState(NO_AIM);
  const [dialog, setDialog] = useState();
  const [refusal, setRefusal] = useState();
  const { attempt, busy } = useSending(table, setDialog);
  const own = useOwn(seat, fight);
  const moment = JSON.stringify([fight.round, fight.turn, fight.moved, fight.budget, fight.question, fight.offer, fight.over]);
  const up = Boolean(seat.fighter) && fight.turn === seat.fighter;
  const [confirm, confirmation] = useConfirm(seat, moment, up);
  useLayoutEffect(() => void (seat.fighter && (up || fight.over) && scrollTo(0, 0)), [up, fight.over]);

  const acts = seat.gm || [fight.turn, ...fight.waiting].some((name) => name && name === seat.fighter);
  const [choices, fresh] = useAnswer(() => (acts ? call("choices", aim) : {}), [fight, aim]);
  const standing = `${fight.round} ${fight.order.join()} ${fight.turn}`;
  useLayoutEffect(() => setAim(NO_AIM), [fight.round, fight.turn]);
  const isThere = (name) => fight.order.includes(name);
  useLayoutEffect(() => setAim((now) => (now.targets.every(isThere) ? now : { ...now, targets: now.targets.filter(isThere) })), [standing]);
  useEffect(() => {
    const whose = up ? "Your turn" : (fight.turn ?? "Nobody");
    document.title = `${fight.question ? `${fight.question.fighter} is asked` : fight.over ? "Over" : fight.clash ? "Clash" : whose} · Affray`;
    setRefusal(null);
  }, [fight]);

  function send(...commands) {
    setRefusal(null);
    setDialog((now) => (now?.unplayed ? null : now));
    return attempt(...commands).catch((error) => setRefusal(error.message));
  }

  // The last answer is kept through a cut, but one that was for an earlier turn must offer nothing.
  const things = acts && !fight.question && (seat.gm || up) ? (choices?.things ?? []) : [];
  const thing = things.find((each) => each.name === aim.thing) ?? things.find((each) => each.name === choices.thing);
  function pick(name) {
    const others = aim.targets.filter((each) => each !== name);
    const room = (thing?.targets ?? 1) - 1;
    const targets = others.length < aim.targets.length ? others : [...others.slice(0, room), name];
    setAim({ ...aim, targets, at: [] });
  }
  const centre = thing?.area !== undefined && !thing.self ? (at) => setAim({ ...aim, targets: [], at }) : null;
  const offered = (!acts || (fight.question && !choices?.commands) ? {} : choices) ?? {};
  const { box, scrolls, reveal } = useReveal(fresh);
  const shared = { seat, fight, choices: offered, aim, send, busy, centre, pick: thing && pick, reveal: seat.gm ? null : reveal };
  const close = () => setDialog(null);
  const open = seat.gm ? (more) => setDialog({ commands: true, ...more }) : null;
  function done() {
    setAim((now) => (now === aim ? NO_AIM : now));
    if (seat.fighter) scrollTo(0, 0); // where the result is
  }

  const layout = [moment, scrolls, Boolean(thing), Boolean(offered.first), Boolean(offered.commands), own?.order, thing && own?.recap];
  const shifted = useSettling(!seat.gm && JSON.stringify(layout));
  const uncovered = useSettling(!seat.gm && Boolean(dialog?.own || confirmation));
  const classes = { mine: link.fighter, acting: seat.fighter && thing && !fight.over, shifted, uncovered };

  return html`<${Top} ...${{ seat, table, send, go }} show=${setDialog}>
      ${seat.fighter && html`<${Me} ...${{ seat, fight }} show=${setDialog} />`}
    <//>
    <main class="table ${Object.keys(classes).filter((name) => classes[name]).join(" ")}">
      <div class="stage">
        <${Turn} ...${{ ...shared, thing, fresh, setAim, confirm, done, box }} latest=${table.log.at(-1)}>
          ${link.fighter && html`<${OwnPart} ...${{ seat, fight, own, send }} name=${link.fighter} show=${setDialog} />`}
        <//>
        ${seat.gm && fight.over && html`<${Afterwards} ...${{ fight, send, go, open }} file=${table.file} />`}
        ${fight.map && html`<${Battlemap} ...${shared} />`}
        ${seat.gm && html`<${CommandBox} send=${send} open=${open} />`}
      </div>
      <${Order} ...${shared} open=${open} />
      <div class="story">
        ${seat.gm && html`<${LiveOdds} ...${{ odds, fight, standing, seat, send }} version=${table.version} />`}
        ${own && html`<${Recap} recap=${own.recap} fight=${fight} name=${seat.fighter} brief=${classes.acting} />`}
        <${Log} table=${table} attempt=${seat.gm ? attempt : null} earlier=${() => earlier().catch((error) => setRefusal(error.message))} />
      </div>
    </main>
    ${
      refusal &&
      html`<div class="toast" role="alert">
        <p>${capital(refusal)}</p>
        <button onClick=${() => setRefusal(null)}>Dismiss</button>
      </div>`
    }
    ${
      dialog?.unplayed &&
      html`<div class="toast" role="status">
        <p>${dialog.unplayed}</p>
        <button onClick=${close}>Dismiss</button>
      </div>`
    }
    ${seat.fighter && html`<${OwnDialogs} ...${{ seat, fight, own, attempt, busy, confirm, close }} which=${dialog?.own} covered=${Boolean(confirmation)} />`}
    ${confirmation}
    ${dialog?.post && html`<${Post} close=${close} />`}
    ${dialog?.share && html`<${Share} ...${{ fight, attempt, close }} />`}
    ${
      dialog?.commands &&
      html`<${Commands}
        ...${dialog}
        commands=${seat.commands}
        fight=${fight}
        attempt=${attempt}
        close=${close}
        done=${() => setDialog((now) => (now?.notes ? now : null))}
      />`
    }
    ${
      dialog?.notes &&
      html`<${Dialog} title=${dialog.title} close=${close}>
        <ul class="notes">
          ${dialog.notes.map((note) => html`<li>${note.text}</li>`)}
        </ul>
      <//>`
    }`;
}
