// Everyone in turn order, with health and conditions, and for the GM whose turns are settled already.
import { capital, html, once, useEffect, useRef } from "./lib.js";
import { hpLabel, poolText } from "./pools.js";
import { initials, sideClass } from "./sides.js";

export function Order({ fight, seat, open, send }) {
  const named = new Map(fight.fighters.map((each) => [each.name, each]));
  const apart = !fight.map && new Set(fight.fighters.map((each) => each.at[0])).size > 1;
  const list = useRef();
  // Not scrollIntoView, which would move the whole page under a player's thumb.
  useEffect(() => {
    const row = list.current.querySelector('[aria-current="true"]');
    const { scrollTop, clientHeight } = list.current;
    if (row && (row.offsetTop < scrollTop || row.offsetTop + row.offsetHeight > scrollTop + clientHeight)) {
      list.current.scrollTop = row.offsetTop;
    }
  }, [fight.turn]);
  return html`<section class="card order" aria-label="Order">
    <header>
      <h2>${fight.clash ? "Fighters" : "Order"}</h2>
      ${open && html`<button class="quiet" onClick=${() => open({ word: "add" })}>Add fighter</button>`}
    </header>
    <ol ref=${list} tabindex="0" aria-label="Fighters in turn order">
      ${fight.order.map((name) => html`<${Row} key=${name} ...${{ fight, open, send, apart }} fighter=${named.get(name)} you=${name === seat.fighter} />`)}
    </ol>
  </section>`;
}

function Row({ fight, fighter, open, send, apart, you }) {
  const { name, status, hp, levels } = fighter;
  const label = hpLabel(fight);
  const most = label && fighter.max_hp;
  const brief = label.length < 8; // a longer one has no room beside the name
  const up = name === fight.turn && !fight.over && !fight.clash;
  // After the ending, only the party's fallen may still be tended.
  const isDone = fight.over && status !== "standing" && !(status === "down" && fighter.side === fight.players);
  const facts = [
    fighter.side,
    fighter.holding,
    most && !brief && poolText({ label, left: hp, most }),
    fighter.max_mp > 0 && `${fighter.mp}/${fighter.max_mp} MP`,
    ...Object.values(fighter.pools ?? {}).map(poolText),
    ...Object.entries(fight.shown).map(([stat, label]) => stat in fighter && `${label} ${fighter[stat]}`),
    apart && `at ${fighter.at[0]}`,
  ];
  return html`<li class=${status === "standing" ? "" : "out"} aria-current=${up} aria-label=${name}>
    <span class="badge ${sideClass(fight, fighter.side)}" aria-hidden="true">${initials(name)}</span>
    <div>
      <p class="who">
        <b>${name}</b>${up && html`<span class="tag now">Turn</span>`}${you && html`<span class="tag">You</span>`}
        ${name === fight.question?.fighter && html`<span class="tag warn">Asked</span>`}
        <span class="health"
          >${most ? html`<b>${hp}</b>/${most} ${brief && label}` : status === "standing" && capital(fighter.health ?? "")}</span
        >
      </p>
      ${most && html`<meter value=${hp} max=${most} low=${most / 4} high=${most / 2} optimum=${most} aria-hidden="true" />`}
      <p class="facts">${facts.filter(Boolean).map((fact, at) => html`${at > 0 && " · "}<span>${fact}</span>`)}</p>
      <p class="tags">
        ${status !== "standing" && html`<span class="tag grave">${capital(status)}</span>`}
        ${fighter.hidden && html`<span class="tag">Hidden from players</span>`}
        ${!isDone && fighter.conditions.map((each, at) => html`<span class="tag warn"><b>${capital(each)}${levels?.[each] && ` ${levels[each]}`}</b> ${fighter.durations?.[at]}</span>`)}
      </p>
      ${open && html`<${Settled} ...${{ fight, name, status, open, send }} />`}
    </div>
    ${open && html`<button class="quiet more" aria-label="Change ${name}" title="Change ${name}" onClick=${() => open({ name })}>⋯</button>`}
  </li>`;
}

function Settled({ fight, name, status, open, send }) {
  const order = Object.hasOwn(fight.orders, name) && fight.orders[name];
  const ending = (word, label) => html`<button class="quiet" aria-label="${label} ${name}" onClick=${once(() => send({ word, values: [name] }))}>${capital(word)}</button>`;
  return html`${order && html`<p class="settled"><button class="quiet" title="Change the order" onClick=${() => open({ name })}><span><b>Order:</b> ${order}</span></button>${ending("withdraw", "Withdraw the order of")}</p>`}
  ${status === "standing" && fight.delegated.includes(name) && html`<p class="settled"><span><b>Delegated</b> to the tactic</span>${ending("reclaim", "Reclaim")}</p>`}`;
}
