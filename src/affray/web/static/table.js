// The fight's page, for the GM and for players. Every change to the fight goes through `send`.
import { Afterwards } from "./afterwards.js";
import { call, useAnswer } from "./api.js";
import { CommandBox, Commands } from "./commands.js";
import { capital, Dialog, html, useEffect, useLayoutEffect, useState } from "./lib.js";
import { Log } from "./log.js";
import { Battlemap } from "./map.js";
import { LiveOdds } from "./odds.js";
import { Order } from "./order.js";
import { Post } from "./post.js";
import { useSending } from "./sending.js";
import { Share } from "./share.js";
import { Top } from "./top.js";
import { Turn } from "./turn.js";

const NO_AIM = { thing: "", targets: [], at: [], bonus: "", called: [] };

export function Table({ seat, table, odds, earlier, go }) {
  const { fight } = table;
  const [aim, setAim] = useState(NO_AIM);
  const [dialog, setDialog] = useState();
  const [refusal, setRefusal] = useState();
  const { attempt } = useSending(table, setDialog);

  const acts = seat.gm || [fight.turn, ...fight.waiting].some((name) => name && name === seat.fighter);
  const [choices, fresh] = useAnswer(() => (acts ? call("choices", aim) : {}), [fight, aim]);
  const standing = `${fight.round} ${fight.order.join()} ${fight.turn}`;
  useLayoutEffect(() => setAim(NO_AIM), [fight.round, fight.turn]);
  const isThere = (name) => fight.order.includes(name);
  useLayoutEffect(() => setAim((now) => (now.targets.every(isThere) ? now : { ...now, targets: now.targets.filter(isThere) })), [standing]);
  useEffect(() => {
    document.title = `${fight.question ? `${fight.question.fighter} is asked` : fight.over ? "Over" : fight.clash ? "Clash" : (fight.turn ?? "Nobody")} · Affray`;
    setRefusal(null);
  }, [fight]);

  function send(...commands) {
    setRefusal(null);
    return attempt(...commands).catch((error) => setRefusal(error.message));
  }

  const thing = fight.question ? undefined : choices?.things?.find((each) => each.name === choices.thing);
  function pick(name) {
    const others = aim.targets.filter((each) => each !== name);
    const room = (thing?.targets ?? 1) - 1;
    const targets = others.length < aim.targets.length ? others : [...others.slice(0, room), name];
    setAim({ ...aim, targets, at: [] });
  }
  const centre = thing?.area !== undefined && !thing.self ? (at) => setAim({ ...aim, targets: [], at }) : null;
  const offered = (fight.question && !choices?.commands ? {} : choices) ?? {};
  const shared = { seat, fight, choices: offered, aim, send, centre, pick: thing && pick };
  const close = () => setDialog(null);
  const open = seat.gm ? (more) => setDialog({ commands: true, ...more }) : null;

  return html`<${Top} ...${{ seat, table, send, go }} show=${setDialog} />
    <main class="table">
      <div class="stage">
        <${Turn}
          ...${shared}
          latest=${table.log.at(-1)}
          thing=${thing}
          fresh=${fresh}
          setAim=${setAim}
          done=${() => setAim((now) => (now === aim ? NO_AIM : now))}
        />
        ${seat.gm && fight.over && html`<${Afterwards} ...${{ fight, send, go, open }} file=${table.file} />`}
        ${fight.map && html`<${Battlemap} ...${shared} />`}
        ${seat.gm && html`<${CommandBox} send=${send} open=${open} />`}
      </div>
      <${Order} ...${shared} open=${open} />
      <div class="story">
        ${seat.gm && html`<${LiveOdds} ...${{ odds, fight, standing, seat, send }} version=${table.version} />`}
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
    ${dialog?.post && html`<${Post} close=${close} />`}
    ${dialog?.share && html`<${Share} close=${close} />`}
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
