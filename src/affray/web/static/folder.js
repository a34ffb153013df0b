// The folder's page: its fights, encounters, days and other files, and what can be done with each.
import { address, call, uploadFile, useAnswer } from "./api.js";
import { Brand, capital, Choice, Dialog, Field, html, once, Refusal, stem, submitting, useEffect, useState } from "./lib.js";

const FEW = 6; // rows of a list, until all are asked for
const ACCEPTED = ".yaml,.yml,.csv,.tsv,.txt,.xlsx,.ods";
const ONE = { rules: "a rule file", encounters: "an encounter", bestiaries: "a bestiary", rosters: "a roster", days: "a day" };

const newestFirst = (fights) => [...fights].sort((one, other) => (other.when ?? 0) - (one.when ?? 0));
const when = ({ when }) => new Date(when * 1000).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
export const foesIn = ({ sides, players }) => sides?.filter(([side], at) => (players ? side !== players : at)).map(([, who]) => who).join("; ");

export const encounterOptions = (encounters) => encounters.map((each) => [each.file, [stem(each.file), foesIn(each)].filter(Boolean).join(": ")]);

function outcome({ ending, winner, players, round }) {
  if (!ending) return [round ? `In round ${round}` : "At the opening blow", "warn"];
  if (winner) return [`Won by ${winner}`, winner === players ? "good" : "grave"];
  return [["truce", "stalemate"].includes(ending) ? capital(ending) : "Nobody left", ""];
}

export const partyOptions = (fights) =>
  newestFirst(fights)
    .filter((each) => !each.refusal)
    .map((each) => [each.file, `${stem(each.file)} (${outcome(each)[0]}, ${when(each)})`]);

// A file may name another of the same upload, so those that are refused are tried again while any gets in.
async function uploadAll(files, into) {
  const told = new Map();
  for (let left = files, before = Infinity; left.length && left.length < before; ) {
    before = left.length;
    for (const file of left) told.set(file, await uploadFile(file, into + file.name).catch((error) => ({ refusal: error.message })));
    left = left.filter((file) => told.get(file)?.refusal);
  }
  return [...told].flatMap(([{ name }, answer]) =>
    answer?.refusal
      ? [{ text: `${name} was not kept. ${answer.refusal}`, bad: true }]
      : [{ text: answer ? `${answer.file} is kept, as ${ONE[answer.kind]}.` : `${name} is left as it was.` }, ...(answer?.notices ?? []).map((text) => ({ text, bad: true }))],
  );
}

export function Folder({ file: served, version, go, leave }) {
  const [looks, setLooks] = useState(0);
  const look = () => setLooks((count) => count + 1);
  const [folder] = useAnswer(() => call("folder/details"), [served, version, looks]);
  const [sought, setSought] = useState("");
  const [into, setInto] = useState("");
  const [dialog, setDialog] = useState();
  const [news, setNews] = useState([]);
  const [refusal, setRefusal] = useState();
  useEffect(() => {
    document.title = "Folder · Affray";
    addEventListener("focus", look); // files may have been edited meanwhile
    return () => removeEventListener("focus", look);
  }, []);

  const close = () => setDialog(null);
  const seat = (how, file) => once(() => call(`folder/${how}`, { file }).then(leave, (error) => setRefusal(error.message)));
  async function upload({ target }) {
    const files = [...target.files];
    setNews([{ text: "Reading…" }]);
    setNews(await uploadAll(files, into));
    target.value = "";
    look();
  }
  const list = (title, rows, empty, row, more) => html`<${List} ...${{ title, rows, empty, row, sought }}>${more}<//>`;
  const names = Object.keys(ONE).flatMap((kind) => folder?.[kind] ?? []).map((each) => each.file);
  const subfolders = [...new Set(names.map((name) => name.replace(/[^/]*$/, "")))].filter(Boolean);
  const parties = folder?.fights ? partyOptions(folder.fights) : [];

  const fight = (each) =>
    html`<${Row} ...${each} title=${stem(each.file)} about=${each.when && [when(each), each.rules, ...losses(each)].join(" · ")}
      tags=${[!each.refusal && outcome(each), each.file === served && ["On the table", "now"]]}>
      <button onClick=${each.file === served ? leave : seat("reopen", each.file)}>${each.file === served ? "Go to it" : "Reopen"}</button>
      <button class="quiet" onClick=${() => setDialog({ rename: each.file })}>Rename</button>
    <//>`;
  const encounter = (each) =>
    html`<${Row} ...${each} title=${stem(each.file)} tags=${[each.rules && [each.rules, ""]]}>
      <button title="Start it as it is written" onClick=${seat("play", each.file)}>Play</button>
      ${parties.length > 0 && html`<button class="quiet" onClick=${() => setDialog({ carryInto: each.file })}>With a party…</button>`}
      <button class="quiet" onClick=${() => go("/setup", { encounter: each.file })}>Edit</button>
    <//>`;
  const day = (each) =>
    html`<${Row} ...${each} title=${stem(each.file)} line=${each.entries}>
      <button onClick=${() => go("/day", { file: each.file })}>Open</button>
    <//>`;
  const other = (each) =>
    html`<${Row} ...${each} title=${each.file} line=${each.creatures} tags=${[[each.kind, ""], each.extends && [`Extends ${each.extends}`, ""]]} />`;
  const others = () =>
    Object.entries({ rules: "Rules", bestiaries: "Bestiary", rosters: "Roster" }).flatMap(([kinds, kind]) => folder[kinds].map((each) => ({ ...each, kind })));

  return html`<header class="top">
      <${Brand} />
      <h1>Folder <small>${folder?.place}</small></h1>
      <nav aria-label="Folder">
        <input type="search" aria-label="Search" placeholder="Search by file or fighter" value=${sought} onInput=${({ target }) => setSought(target.value)} />
        <span class="segments">
          <label class="button">Upload…<input class="unseen-input" type="file" multiple accept=${ACCEPTED} onChange=${upload} /></label>
          ${
            subfolders.length > 0 &&
            html`<select aria-label="Subfolder" value=${into} onChange=${({ target }) => setInto(target.value)}>
              ${["", ...subfolders].map((each) => html`<option value=${each}>into ${each.slice(0, -1) || "the folder"}</option>`)}
            </select>`
          }
        </span>
        <button onClick=${() => go("/setup")}>New fight</button>
        ${served && html`<button onClick=${leave}>Back to the fight</button>`}
      </nav>
    </header>
    <main class="folder">
      ${
        news.length > 0 &&
        html`<section class="card uploaded" role="status">
          <div>${news.map(({ text, bad }) => html`<p class=${bad ? "refusal" : ""}>${text}</p>`)}</div>
          <button class="quiet" onClick=${() => setNews([])}>Dismiss</button>
        </section>`
      }
      ${!folder && html`<p class="hint">Looking through the folder…</p>`}
      <${Refusal} text=${folder?.refusal} role="alert" />
      ${
        folder?.fights &&
        html`<div>
            ${list("Fights", newestFirst(folder.fights), "Every fight that you start is saved here, and can be reopened.", fight)}
            ${list("Rules, bestiaries and rosters", others(), "Upload your own, and they are offered when you set up a fight.", other)}
          </div>
          <div>
            ${list("Days", folder.days, "A day is encounters and rests in order. Put one together, and see whether the party would get through it.", day,
              html`<button onClick=${() => go("/day")}>New day</button>`)}
            ${list("Encounters", folder.encounters, "An encounter is a fight prepared for later. Set one up and keep it, or upload one.", encounter,
              html`<button onClick=${() => go("/setup", { new: 1 })}>Prepare one</button>`)}
          </div>`
      }
    </main>
    ${
      refusal &&
      html`<div class="toast" role="alert">
        <p>${refusal}</p>
        <button onClick=${() => setRefusal(null)}>Dismiss</button>
      </div>`
    }
    ${dialog?.rename && html`<${Rename} file=${dialog.rename} close=${close} done=${() => (close(), look())} />`}
    ${dialog?.carryInto && html`<${WithParty} encounter=${dialog.carryInto} ...${{ parties, served, close, go }} />`}`;
}

const losses = ({ party }) => ["dead", "down"].filter((status) => party[status]).map((status) => `${party[status]} of the party ${status}`);

function List({ title, rows, empty, row, sought, children }) {
  const [all, setAll] = useState(false);
  const has = (each) => [each.file, each.about, each.sides, each.creatures, each.entries].join().toLowerCase().includes(sought.trim().toLowerCase());
  const found = rows.filter(has);
  const shown = all || found.length <= FEW + 1 ? found : found.slice(0, FEW);
  return html`<section class="card" aria-label=${title}>
    <header><h2>${title}</h2>${children}</header>
    ${found.length ? html`<ul class="files">${shown.map(row)}</ul>` : html`<p class="hint">${rows.length ? "None matches the search." : empty}</p>`}
    ${shown.length < found.length && html`<p><button class="quiet" onClick=${() => setAll(true)}>Show all ${found.length}</button></p>`}
  </section>`;
}

const Row = ({ file, title, tags = [], sides, line, about, refusal, children }) =>
  html`<li aria-label=${file}>
    <p class="tags"><b>${title}</b>${tags.filter(Boolean).map(([text, tone]) => html`<span class="tag ${tone}">${text}</span>`)}</p>
    <p class="row">
      ${!refusal && children}
      ${!/\.fight$/i.test(file) && html`<a class="button quiet" href=${address("/api/folder/download", { file })} download>Download</a>`}
    </p>
    ${sides && html`<p>${sides.map(([side, who], at) => html`${at > 0 && html` <i>v</i> `}<span title=${side}>${who}</span>`)}</p>`}
    ${line && html`<p>${line}</p>`}
    ${about && html`<p class="hint">${about}</p>`}
    ${refusal && html`<p class="refusal">${refusal}</p>`}
  </li>`;

function Rename({ file, close, done }) {
  const [name, setName] = useState(stem(file).split("/").at(-1));
  const [refusal, setRefusal] = useState();
  const rename = () => call("folder/rename", { file, name }).then(done, (error) => setRefusal(error.message));
  return html`<${Dialog} title="Rename ${stem(file)}" close=${close}>
    <form onSubmit=${submitting(rename)}>
      <${Field} label="New name" kind="long" value=${name} set=${setName} required autofocus onFocus=${({ target }) => target.select()} />
      <p class="hint">Its dice, its posts and the players’ links stay as they are.</p>
      <${Refusal} text=${refusal} role="alert" />
      <button class="primary">Rename</button>
    </form>
  <//>`;
}

function WithParty({ encounter, parties, served, close, go }) {
  const [carry, setCarry] = useState(parties.some(([file]) => file === served) ? served : parties[0][0]);
  return html`<${Dialog} title="Play ${stem(encounter)} with a party" close=${close}>
    <form class="wide" onSubmit=${submitting(() => go("/setup", { carry, encounter }))}>
      <${Choice} label="The party, as this fight left it" value=${carry} set=${setCarry} options=${parties} />
      <p class="hint">You see the sheets and the odds before the fight starts.</p>
      <button class="primary">Set it up</button>
    </form>
  <//>`;
}
