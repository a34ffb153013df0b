// After an ending: how the party stands, a rest, and the way into its next fight.
import { call, useAnswer } from "./api.js";
import { encounterOptions } from "./folder.js";
import { capital, Choice, Field, hoursText, html, notTwice, once, Refusal, stem, submitting, useState } from "./lib.js";
import { hpLabel } from "./pools.js";

export function Afterwards({ fight, file, send, go, open }) {
  const [after, fresh] = useAnswer(() => call("afterwards"), [fight]);
  const [hours, setHours] = useState("1");
  const [chosen, setChosen] = useState("");
  const [allRest, setAllRest] = useState(true);
  const [refusal, setRefusal] = useState();
  if (!after?.party) return html`<${Refusal} text=${after?.refusal} />`;

  const living = after.party.filter((each) => each.status !== "dead");
  const away = living.filter((each) => each.sat_out).map((each) => each.name);
  const rest = (typed) => send({ word: "rest", values: [String(typed), away.length && allRest ? after.side : ""] });
  const reopen = (later) => call("folder/reopen", { file: later }).catch((error) => setRefusal(error.message));
  const primary = after.gone_on.length ? "" : "primary";
  const onward = (encounter) => go("/setup", { carry: file, ...(encounter && { encounter }) });
  const hasNext = after.days.some((each) => each.encounter);
  const prepared = encounterOptions(after.encounters);
  return html`<section class="card afterwards" aria-label="After the fight">
    <header>
      <h2>After the fight</h2>
      ${after.rested > 0 && html`<span class="tag good">Rested ${hoursText(after.rested)}</span>`}
    </header>
    ${
      after.gone_on.length > 0 &&
      html`<p class="row">
        <span>This party has already gone on. What you change here does not follow it.</span>
        ${after.gone_on.map((later) => html`<button class="primary" onClick=${once(() => reopen(later))}>Reopen ${stem(later)}</button>`)}
      </p>`
    }
    <${Refusal} text=${refusal} role="alert" />
    <ul class="party" aria-label="The party">
      ${after.party.map(
        ({ name, status, sat_out: satOut, dying, has, spent }) =>
          html`<li>
            <b>${name}</b>
            <span>
              ${status && html`<span class="tag grave">${capital(status)}</span> `}${dying.map((each) => html`<span class="tag grave">${capital(each)}</span> `)}${has.join(" · ")}
              ${satOut && html` <span class="tag">Sat this one out</span>`}
              ${spent.length > 0 && html` <span class="tag">Spent: ${spent.join(", ")}</span>`}
            </span>
          </li>`,
      )}
    </ul>
    ${living.some((each) => each.dying.length) && html`<p class="hint">Whoever is still dying enters the next fight down, and the count starts afresh.</p>`}
    <div class="chips">
      <span class="label">Loot</span>
      <div>
        <button onClick=${() => open({ word: "give" })}>Give gear</button>
        <button onClick=${() => open({ word: "take" })}>Take gear away</button>
      </div>
      ${!after.has_rest && html`<${Healing} ...${{ fight, living, away, send }} />`}
      ${
        after.can_rest &&
        html`<span class="label">Rest</span>
          <form class="row line-move" onSubmit=${submitting(() => rest(hours))}>
            <${Field} label="Hours" required value=${hours} set=${setHours} />
            <button onClick=${notTwice}>Rest the party</button>
            ${away.length > 0 && html`<label class="tick"><input type="checkbox" checked=${allRest} onChange=${() => setAllRest(!allRest)} /> Rest ${away.join(", ")} too</label>`}
          </form>`
      }
      ${after.days.map((each) => html`<${InDay} ...${each} ...${{ after, fresh, rest, onward, primary }} />`)}
      <span class="label">${hasNext ? "Or" : "Next"}</span>
      <form class="row" onSubmit=${submitting(() => onward(chosen))}>
        ${prepared.length > 0 && html`<${Choice} label="Next fight" value=${chosen} set=${setChosen} options=${[["", "A new fight"], ...prepared]} />`}
        <button class=${hasNext ? "" : primary}>${prepared.length ? "Set it up with this party" : "Set up a new fight with this party"}</button>
      </form>
    </div>
  </section>`;
}

// For rules in which no rest heals.
function Healing({ fight, living, away, send }) {
  const [amount, setAmount] = useState("");
  const here = fight.fighters.filter(({ name }) => living.some((each) => each.name === name && !each.sat_out));
  const hurt = here.filter((each) => each.hp < each.max_hp);
  const heal = () => send({ word: "adjust", values: [hurt.map((each) => each.name).join("\n"), "hp", amount.trim() || String(Math.max(...hurt.map((each) => each.max_hp)))] });
  return html`<span class="label">Heal</span>
    ${
      hpLabel(fight)
        ? html`<form class="row line-move" onSubmit=${submitting(heal)}>
            <${Field} label=${`${capital(hpLabel(fight))} each`} placeholder="all" value=${amount} set=${setAmount} />
            <button disabled=${!hurt.length} onClick=${notTwice}>Heal the party</button>
            <small>No rest heals in these rules.${away.length > 0 && ` Heal ${away.join(", ")} on the set-up page.`}</small>
          </form>`
        : html`<p class="hint">No rest heals in these rules. To heal someone by hand, click ⋯ beside them.</p>`
    }`;
}

// What a day has next, with as much of the rest before it as has not been taken.
function InDay({ day, number, of, encounter, hours, after, fresh, rest, onward, primary }) {
  const due = after.can_rest ? Number((hours - after.rested).toFixed(4)) : 0;
  const goOn = async () => fresh && (due <= 0 || (await rest(due))) && onward(encounter);
  return html`<span class="label">${encounter ? "Next" : "Day"}</span>
    <div role="group" aria-label=${day}>
      ${
        encounter
          ? html`<button class=${primary} aria-busy=${!fresh} onClick=${once(goOn)}>
                ${due > 0 ? `Rest ${hoursText(due)}${after.rested ? " more" : ""}, then on` : "On"} to ${stem(encounter)}
              </button>
              <small>Fight ${number + 1} of ${of} in ${stem(day)}</small>`
          : html`<p class="hint">That was the last fight of ${stem(day)}.</p>`
      }
    </div>`;
}
