// A day's page: encounters and rests in order, with the odds of getting through them.
import { address, call, unlessTaken, useAnswer } from "./api.js";
import { DayOdds } from "./day-odds.js";
import { encounterOptions, foesIn, partyOptions } from "./folder.js";
import { Brand, Choice, Field, FolderLink, html, Refusal, replaced, stem, submitting, useEffect, useLayoutEffect, useState } from "./lib.js";

const PAUSE = 300; // after an edit, in ms
const NEW = { name: "", about: "", entries: [], version: "" };
const same = (one, other) => ["name", "about", "entries"].every((part) => JSON.stringify(one[part]) === JSON.stringify(other[part]));

export function Day(props) {
  const [file] = useState(new URLSearchParams(location.search).get("file") ?? "");
  const [folder] = useAnswer(() => call("folder/details"), []);
  const [plan] = useAnswer(() => (file ? call("day", null, { file }) : NEW), []);
  const refusal = folder?.refusal ?? plan?.refusal;
  useEffect(() => void (document.title = "A day · Affray"), []);
  return html`<header class="top">
      <${Brand} />
      <h1>A day</h1>
      <nav aria-label="Pages">
        <${FolderLink} go=${props.go} />
        ${props.file && html`<button onClick=${props.leave}>Back to the fight</button>`}
      </nav>
    </header>
    ${refusal ? html`<main class="folder"><${Refusal} text=${refusal} role="alert" /></main>` : folder && plan && html`<${Editor} ...${{ folder, go: props.go }} opened=${{ ...plan, name: stem(file), file }} />`}`;
}

// Edits that are not kept yet last through a reload, and through a visit to an encounter's page.
function useUnkept(kept) {
  const slot = `day ${kept.file}`;
  const [day, setDay] = useState(() => JSON.parse(sessionStorage.getItem(slot)) ?? kept);
  // A plain effect waits for the paint, and a reload can come first.
  useLayoutEffect(() => (same(day, kept) ? sessionStorage.removeItem(slot) : sessionStorage.setItem(slot, JSON.stringify(day))), [day, kept]);
  return [day, setDay, () => sessionStorage.removeItem(slot)];
}

// What is left of a day from one of its fights on. A party that is carried also has the rest before it, less what it has had.
function fromFight(entries, from, rested, carry) {
  if (!from) return entries;
  const places = entries.flatMap((each, at) => (each.encounter ? [at] : []));
  const hours = entries.slice(places[from - 1] + 1, places[from]).reduce((sum, each) => sum + Number(each.rest), 0);
  const due = Number((hours - rested).toFixed(4));
  if (carry && Number.isNaN(due)) return entries.slice(places[from - 1] + 1); // for the server to read, or to refuse
  return [...(carry && due > 0 ? [{ rest: String(due) }] : []), ...entries.slice(places[from])];
}

function Editor({ folder, opened, go }) {
  const [kept, setKept] = useState(opened);
  const [day, setDay, forget] = useUnkept(kept);
  const [carry, setCarry] = useState("");
  const [refusal, setRefusal] = useState();
  const { entries } = day;
  const fights = entries.map((each) => each.encounter).filter(Boolean);
  const [place, placed] = useAnswer(() => carry && call("day/place", { entries, carry }), [entries, carry]);
  const { played = 0, rested = 0 } = (carry && place) || {};
  const [chosen, choose] = useState();
  const from = [chosen, played, 0].find((each) => each < fights.length) ?? 0;
  const first = fights[from];
  const ahead = fromFight(entries, from, from === played ? rested : 0, carry);
  const [tries, setTries] = useState(0);
  const [odds, fresh] = useAnswer(
    () => (first && (placed || !carry) ? call("day/odds", { entries: ahead, carry }).then((answer) => answer && { ...answer, from }) : undefined),
    [entries, carry, from, placed, tries],
    PAUSE,
  );
  useEffect(() => {
    const timer = fresh && odds === null && setTimeout(setTries, 1000 * 2 ** tries, tries + 1); // another question dropped it
    return () => clearTimeout(timer);
  }, [odds, fresh]);
  const isKept = Boolean(kept.file) && same(day, kept);

  const edit = (change) => (setRefusal(null), setDay({ ...day, ...change }));
  const setEntry = (at, entry) => edit({ entries: replaced(entries, at, entry) });
  const swap = (at, other) => edit({ entries: entries.map((each, place) => (place === at ? entries[other] : place === other ? entries[at] : each)) });
  async function keep() {
    const name = kept.file && day.name === kept.name ? kept.file : day.name;
    const answer = await unlessTaken(name, (replacing) => call("day/keep", { ...day, name, replacing })).catch((error) => setRefusal(error.message));
    if (!answer) return false;
    const now = { ...day, ...answer, name: stem(answer.file) };
    forget();
    setKept(now);
    setDay(now);
    history.replaceState(null, "", address("/day", { file: answer.file }));
    return true;
  }
  // It is kept first, since the table offers the next fight from the day's file.
  const start = async () => (isKept || (await keep())) && go("/setup", { encounter: first, ...(carry && { carry }) });

  const known = new Map(folder.encounters.map((each) => [each.file, each]));
  const offered = encounterOptions(folder.encounters);
  const entry = ({ encounter, rest }, at) =>
    html`<li class=${encounter ? "" : "pause"} aria-label=${encounter || "Rest"}>
      ${
        encounter
          ? html`<div><b>${stem(encounter)}</b> <small>${known.has(encounter) ? foesIn(known.get(encounter)) : encounter.includes(".") ? "It is not in the folder." : "An example"}</small></div>
              ${known.has(encounter) && html`<button type="button" class="quiet" onClick=${() => go("/setup", { encounter })}>Edit</button>`}`
          : html`<div class="line-move"><${Field} label="Hours of rest" value=${rest} set=${(hours) => setEntry(at, { rest: hours })} /></div>`
      }
      <button type="button" class="quiet" aria-label="Earlier" title="Earlier" disabled=${!at} onClick=${() => swap(at, at - 1)}>↑</button>
      <button type="button" class="quiet" aria-label="Later" title="Later" disabled=${at === entries.length - 1} onClick=${() => swap(at, at + 1)}>↓</button>
      <button type="button" class="quiet" aria-label="Remove" title="Remove" onClick=${() => setEntry(at, null)}>×</button>
    </li>`;

  return html`<main class="folder day">
    <form class="card" aria-label="The day" onSubmit=${submitting(keep)}>
      <div class="fields">
        <${Field} label="Name" placeholder="such as: The old mine" value=${day.name} set=${(name) => edit({ name })} />
        <${Field} label="About" kind="rest-of-line" value=${day.about} set=${(about) => edit({ about })} />
      </div>
      ${entries.length > 0 && html`<ol class="entries" aria-label="In order">${entries.map(entry)}</ol>`}
      ${
        offered.length
          ? html`<p class="row">
              <select aria-label="Add an encounter" value="" onChange=${({ target }) => (edit({ entries: [...entries, { encounter: target.value }] }), (target.value = ""))}>
                <option value="" disabled>Add an encounter…</option>
                ${offered.map(([file, text]) => html`<option value=${file}>${text}</option>`)}
              </select>
              <button type="button" onClick=${() => edit({ entries: [...entries, { rest: "1" }] })}>Add a rest</button>
            </p>`
          : html`<p class="hint">A day is made of the folder’s encounters, and there are none yet.</p>
              <p><button type="button" onClick=${() => go("/setup", { new: 1 })}>Prepare one</button></p>`
      }
      ${carry && first && !ahead[0].encounter && html`<p class="hint">The odds count the rest before ${stem(first)}. To take it, reopen ${stem(carry)} and rest the party there.</p>`}
      <${Refusal} text=${refusal} role="alert" />
      <p class="row">
        <button type="button" class="primary" disabled=${!first} onClick=${start}>${from ? `Start fight ${from + 1}` : "Start the first fight"}</button>
        <button disabled=${!first || isKept}>Keep the day</button>
        <small role="status">${isKept ? `Kept in ${kept.file}` : entries.length ? "Not kept yet" : ""}</small>
        ${kept.file && !isKept && html`<button type="button" class="quiet" onClick=${() => edit(kept)}>Discard the changes</button>`}
      </p>
    </form>
    <section class="card wide" aria-label="The day’s odds">
      <header>
        <h2>The day’s odds</h2>
        <${Choice} label="The party starts" value=${carry} set=${(file) => (setCarry(file), choose())} options=${[["", "Fresh, as its sheets are written"], ...partyOptions(folder.fights).map(([file, text]) => [file, `After ${text}`])]} />
        ${fights.length > 1 && html`<${Choice} label="From fight" value=${String(from)} set=${(at) => choose(Number(at))} options=${fights.map((each, at) => [String(at), `${at + 1}. ${stem(each)}`])} />`}
      </header>
      ${played > 0 && html`<p class="hint">${stem(carry)} was fight ${played} of ${fights.length} in this day. These odds are for ${from ? `the rest of it, from fight ${from + 1}` : "the whole day over again"}.</p>`}
      ${first ? html`<${DayOdds} answer=${odds} fresh=${fresh} />` : html`<p class="hint">Add an encounter, and the odds are drawn here.</p>`}
    </section>
  </main>`;
}
