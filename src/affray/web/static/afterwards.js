// After an ending: how the party stands, a rest, and the way into its next fight.
import { call, useAnswer } from "./api.js";
import { foesIn } from "./folder.js";
import { capital, Choice, Field, hoursText, html, once, Refusal, stem, submitting, useState } from "./lib.js";

export function Afterwards({ fight, file, send, go }) {
  const [after, fresh] = useAnswer(() => call("afterwards"), [fight]);
  const [hours, setHours] = useState("1");
  const [chosen, setChosen] = useState("");
  if (!after?.party) return html`<${Refusal} text=${after?.refusal} />`;

  const rest = (typed) => send({ word: "rest", values: [String(typed), ""] });
  const onward = (encounter) => go("/setup", { carry: file, ...(encounter && { encounter }) });
  const hasNext = after.days.some((each) => each.encounter);
  const prepared = after.encounters.map((each) => [each.file, [stem(each.file), foesIn(each)].filter(Boolean).join(": ")]);
  return html`<section class="card afterwards" aria-label="After the fight">
    <header>
      <h2>After the fight</h2>
      ${after.rested > 0 && html`<span class="tag good">Rested ${hoursText(after.rested)}</span>`}
    </header>
    <ul class="party" aria-label="The party">
      ${after.party.map(
        ({ name, status, sat_out: satOut, has, spent }) =>
          html`<li>
            <b>${name}</b>
            <span>
              ${status && html`<span class="tag grave">${capital(status)}</span> `}${satOut ? html`<span class="tag">Sat this one out</span>` : has.join(" · ")}
              ${spent.length > 0 && html` <span class="tag">Spent: ${spent.join(", ")}</span>`}
            </span>
          </li>`,
      )}
    </ul>
    <div class="chips">
      <span class="label">Rest</span>
      ${
        after.can_rest
          ? html`<form class="row line-move" onSubmit=${submitting(() => rest(hours))}>
              <${Field} label="Hours" required value=${hours} set=${setHours} />
              <button onClick=${(event) => event.detail > 1 && event.preventDefault()}>Rest the party</button>
            </form>`
          : html`<p class="hint">These rules have no rest. To heal someone by hand, click ⋯ beside them.</p>`
      }
      ${after.days.map((each) => html`<${InDay} ...${each} ...${{ after, fresh, rest, onward }} />`)}
      <span class="label">${hasNext ? "Or" : "Next"}</span>
      <form class="row" onSubmit=${submitting(() => onward(chosen))}>
        ${prepared.length > 0 && html`<${Choice} label="Next fight" value=${chosen} set=${setChosen} options=${[["", "A new fight"], ...prepared]} />`}
        <button class=${hasNext ? "" : "primary"}>${prepared.length ? "Set it up with this party" : "Set up a new fight with this party"}</button>
      </form>
    </div>
  </section>`;
}

// What a day has next, with as much of the rest before it as has not been taken.
function InDay({ day, number, of, encounter, hours, after, fresh, rest, onward }) {
  const due = after.can_rest ? Number((hours - after.rested).toFixed(4)) : 0;
  const goOn = async () => fresh && (due <= 0 || (await rest(due))) && onward(encounter);
  return html`<span class="label">${encounter ? "Next" : "Day"}</span>
    <div role="group" aria-label=${day}>
      ${
        encounter
          ? html`<button class="primary" aria-busy=${!fresh} onClick=${once(goOn)}>
                ${due > 0 ? `Rest ${hoursText(due)}${after.rested ? " more" : ""}, then on` : "On"} to ${stem(encounter)}
              </button>
              <small>Fight ${number + 1} of ${of} in ${stem(day)}</small>`
          : html`<p class="hint">That was the last fight of ${stem(day)}.</p>`
      }
    </div>`;
}
