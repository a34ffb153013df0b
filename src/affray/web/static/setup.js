// The set-up page: an encounter is edited here, and checked and judged by the server as it changes.
import { address, call, uploadFile, useAnswer } from "./api.js";
import { inUse } from "./aside.js";
import { useDraft } from "./draft.js";
import { Ground, squareOf } from "./ground.js";
import { Keep } from "./keep.js";
import { Brand, capital, FolderLink, html, Refusal, replaced, stem, useEffect, useMemo, useState } from "./lib.js";
import { isStandIn, Lineup, newcomer, withFighter } from "./lineup.js";
import { sideNames } from "./names.js";
import { Chances, Plans } from "./odds.js";
import { Carried, isParty, refreshed, withEditsOf } from "./party.js";
import { Settings } from "./settings.js";
import { isInSave, useShelf } from "./shelf.js";
import { Sources } from "./sources.js";

const PAUSE = 200; // after a keystroke, in ms

const blank = (rules) => ({
  rules: rules.name,
  settings: {},
  sides: [
    { name: "Party", fighters: [newcomer(rules, [], "Hero")] },
    { name: "Foes", fighters: [newcomer(rules, [], "Foe")] },
  ],
});

const isBlank = (draft) => draft.sides.every((side) => side.fighters.every(isStandIn));

export function Setup(props) {
  const [catalogue] = useAnswer(() => call("setup"), []);
  if (catalogue?.refusal) return html`<${Refusal} text=${catalogue.refusal} />`;
  return catalogue && html`<${Drafting} catalogue=${catalogue} ...${props} />`;
}

function Drafting(props) {
  const drafting = useDraft(blank(props.catalogue.rules[0]));
  return drafting && html`<${Editor} ...${props} ...${drafting} />`;
}

// The first half of a double click may have moved another button under the pointer.
const skipSecondClick = (event) => event.detail > 1 && event.target.closest("button") && event.stopPropagation();

function wantedByAddress() {
  const { encounter, carry, new: isNew } = Object.fromEntries(new URLSearchParams(location.search));
  return encounter || carry || isNew ? { encounter, carry, href: location.href } : null;
}

function save(text, name) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/yaml" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  URL.revokeObjectURL(href);
}

function Editor({ catalogue, file, version, go, leave, draft, edit, keptAs, markStarted, step, canStep, saved, trouble, clashed }) {
  const shelf = useShelf(catalogue, draft.rules);
  const { files, rules, unread, look, looked } = shelf;
  const [refusal, setRefusal] = useState();
  const [said, setSaid] = useState({}); // of the last file that was read or written, by the rules that it was under
  const notices = said[draft.rules] ?? [];
  const [opening, setOpening] = useState(wantedByAddress);
  const encounter = useMemo(() => (opening ? undefined : rules && inUse(draft, rules)), [draft, rules, opening]);
  const [busy, setBusy] = useState(false);
  const [justKept, setKept] = useState(false);
  const [keeping, setKeeping] = useState(false);
  const [check, checked] = useAnswer(() => (encounter ? call("setup/check", encounter) : { refusal: unread }), [encounter, unread, looked, version], PAUSE);
  const sound = Boolean(encounter) && checked && !check.refusal;
  const [odds, judged] = useAnswer(() => (sound ? call("setup/odds", encounter) : odds), [check, sound]);
  useEffect(() => {
    document.title = "Set up · Affray";
    setRefusal(null);
  }, [draft]);

  useEffect(() => setKept(false), [draft.sides, draft.settings]);

  const cast = {
    fighters: draft.sides.map(({ name }) => ({ side: name })),
    players: encounter?.settings.players || draft.sides[0]?.name,
  };
  const fail = (error) => setRefusal(error.message);
  // So that a quick click cannot start the draft that is about to be replaced.
  const waitFor = (work) => (setBusy(true), work.catch(fail).finally(() => setBusy(false)));
  const setSides = (changed) => edit((now) => ({ ...now, sides: changed(now.sides) }));
  const setRules = (name) => edit((now) => ({ ...now, rules: name }));
  const tell = (texts, under = draft.rules) => (setRefusal(null), setSaid({ [under]: [texts].flat() }));

  // `read` is another encounter, or nothing for new foes. A party that is carried goes along into it.
  async function take(read, from = draft.carry?.file) {
    const joined = from ? await call("setup/carry", { file: from, into: read?.draft, guests: !read?.isExample }) : null;
    const taken = (joined ?? read)?.draft ?? blank(rules ?? catalogue.rules[0]);
    edit((now) => (joined ? withEditsOf(now, taken) : taken));
    tell([...(read?.notices ?? []), ...(joined?.notices ?? [])], taken.rules);
    if (joined) scrollTo(0, 0); // to the foes, which are above what was clicked
  }
  const upload = (chosen) => waitFor(call("setup/read", chosen, { file: chosen.name }).then(take));
  async function open(name, from = draft.carry?.file) {
    const read = await call("setup/open", null, { name, carry: from ?? "" });
    await take({ ...read, isExample: !read.draft.file }, from);
  }
  async function refresh() {
    const { carry } = (await call("setup/carry", { file: draft.carry.file })).draft;
    edit((now) => refreshed(now, carry));
  }
  // The last party is the draft's, unless the fight on the table has had it since.
  async function prepare() {
    const played = file && (draft.started || isBlank(draft)) && (await call("setup/carry", { file }).catch(() => null));
    const fresh = await call("setup/afresh", played?.draft ?? draft);
    edit(() => fresh);
  }
  const bring = (from) => waitFor(from === draft.carry?.file ? refresh() : take(isBlank(draft) ? null : { draft: encounter }, from));
  // A roster fills the side that it is loaded on, unless its own column names several.
  function loadRoster(at, chosen) {
    const names = sideNames(draft);
    function fill({ sides, notices }) {
      if (sides.length > 1 && draft.carry) throw new Error(`${chosen.name} has several sides, which would replace the party. Stop carrying first.`);
      setSides((now) => (sides.length > 1 ? sides : replaced(now, at, sides[0])));
      tell(notices);
    }
    return call("setup/roster", chosen, { file: chosen.name, rules: draft.rules, side: names[at], others: names.join("\n") }).then(fill).catch(fail);
  }
  async function uploadRules(chosen) {
    const kept = await uploadFile(chosen);
    if (!kept) return;
    look();
    if (kept.kind !== "rules") throw new Error(`${kept.file} is no rule file. It is now in the folder, among the ${kept.kind}.`);
    setRules(kept.file);
    tell(kept.notices, kept.file);
  }
  // The address says what to open only once, or a reload would open it over the GM's edits.
  useEffect(() => {
    if (!opening) return;
    const { encounter: name, carry = "" } = opening;
    const isUnderWay = carry === draft.carry?.file && !draft.file && !draft.started;
    const opened = name ? open(name, carry) : !carry ? prepare() : isUnderWay ? refresh() : take(null, carry);
    opened.catch(fail).then(() => {
      if (location.href === opening.href) history.replaceState(null, "", address(location.pathname));
      setOpening(null);
    });
  }, []);

  async function forAFile() {
    if (!isInSave(encounter.rules)) return encounter;
    const kept = await call("setup/rules", {}, { name: encounter.rules });
    setRules(kept.file);
    tell(`The rules were only in ${encounter.rules}. They are now in the folder as ${kept.file}, which the encounter names.`, kept.file);
    look();
    return { ...encounter, rules: kept.file };
  }
  async function download() {
    const { text, refusal: cause } = await call("setup/check", await forAFile());
    cause ? setRefusal(cause) : save(text, draft.file?.name.split("/").at(-1) ?? "encounter.yaml");
  }
  const start = () => waitFor(call("setup/start", encounter).then(() => (markStarted(), leave()), (error) => (fail(error), look())));
  const isOwnFile = (name) => draft.file && [draft.file.name, stem(draft.file.name)].includes(name.trim());

  if (opening) return html`<main class="notice"><p role="status">Opening…</p></main>`;
  const setting = html`<${Sources}
      ...${{ draft, upload, bring }}
      table=${file}
      examples=${catalogue.examples}
      encounters=${files.encounters}
      blank=${() => waitFor(take())}
      load=${(example) => waitFor(take({ draft: example, isExample: true }))}
      open=${(name) => waitFor(open(name))}
    />
    <${Settings} ...${{ catalogue, files, rules, draft, edit, setRules }} upload=${(chosen) => uploadRules(chosen).catch(fail)} />
    ${
      encounter &&
      (encounter.settings.map || draft.sides.some((side) => side.fighters.some(squareOf))) &&
      html`<${Ground} ...${{ draft, cast, edit }} grid=${encounter.settings.map} layout=${check?.layout} />`
    }`;
  // A carried party is ready as it is, so its foes come first.
  const order = [...draft.sides.keys()].sort((one, other) => isParty(draft.sides[one]) - isParty(draft.sides[other]));
  const sides =
    encounter &&
    html`${order.map(
        (at) => html`<${Lineup} key=${at} ...${{ catalogue, shelf, encounter, draft, at, edit, tell }} fault=${check?.line} loadRoster=${(chosen) => loadRoster(at, chosen)} />`,
      )}
      <p class="row">
        <button onClick=${() => setSides((now) => [...now, { name: `Side ${now.length + 1}`, fighters: [newcomer(rules, now, "Stranger")] }])}>Add side</button>
      </p>`;
  return html` <header class="top setting-up">
      <${Brand} />
      <h1>Set up a fight</h1>
      <nav aria-label="History">
        <button aria-disabled=${!canStep(-1)} title="Ctrl+Z or ⌘Z" onClick=${() => step(-1)}>Undo</button>
        <button aria-disabled=${!canStep(1)} title="Ctrl+Shift+Z or ⇧⌘Z" onClick=${() => step(1)}>Redo</button>
      </nav>
      <small class="kept">${saved && !trouble ? "Draft saved" : "Not saved yet"}</small>
      <nav aria-label="Pages">
        <${FolderLink} go=${go} />
        ${file && html`<button onClick=${leave}>Back to the fight</button>`}
      </nav>
    </header>
    <main class="setup" onClickCapture=${skipSecondClick}>
      <div>
        ${
          draft.carry &&
          html`<${Carried}
            ...${{ draft, rules, check, bring, edit }}
            table=${file}
            addFoe=${(sheet) => edit((now) => withFighter(now, now.sides.findIndex(({ name }) => name !== cast.players), sheet))}
          />`
        }
        ${!draft.carry && setting} ${sides} ${draft.carry && setting}
      </div>
      <aside class="card" aria-label="Chance of winning">
        <header><h2>Chance of winning</h2></header>
        <${Refusal} text=${trouble && `The draft is not saved. ${capital(trouble)}`} role="alert" />
        <${Refusal} text=${clashed && "Another tab changed the draft first, and this is its work. Undo brings back yours."} role="alert" />
        ${
          (refusal ?? check?.refusal)
            ? html`<${Refusal} text=${refusal ?? check.refusal} role="alert" />`
            : html`<${Chances} answer=${odds} fight=${cast} fresh=${sound && judged} />
                <${Plans} plans=${odds?.plans} fresh=${sound && judged} />`
        }
        ${check?.moved_on && draft.carry && html`<p><button onClick=${() => bring(draft.carry.file)}>Take the party as it now stands</button></p>`}
        ${
          notices.length > 0 &&
          html`<div class="notices">
            ${notices.map((text) => html`<p class="refusal" role="status">${text}</p>`)}
            <button onClick=${() => setSaid({})}>Dismiss</button>
          </div>`
        }
        <p class="row">
          <button class="primary" disabled=${busy || !encounter} onClick=${start}>Start the fight</button>
          <button disabled=${!encounter} onClick=${() => setKeeping(true)}>Keep for later</button>
          <button disabled=${!encounter} onClick=${() => download().catch(fail)}>Download</button>
        </p>
        ${draft.file && html`<p class="hint" aria-live="polite">${justKept && "Kept in the folder. "}Its file, ${draft.file.name}, changes only when you keep it again.</p>`}
        ${file && html`<p class="hint">The fight now on the table stays saved in ${file}.</p>`}
      </aside>
    </main>
    ${
      keeping &&
      html`<${Keep}
        title="Keep for later"
        label="Name of the encounter"
        usual=${draft.file ? draft.file.name.replace(/\.yaml$/, "") : (draft.sides.find(({ name }) => name !== cast.players)?.name.toLowerCase() ?? "")}
        hint=${(name) => (isOwnFile(name) ? `This takes the place of ${draft.file.name}. Type another name to keep both.` : "It becomes a file in the folder, to open here or to put in a day.")}
        keep=${async (name, replacing) => call("setup/keep", { draft: await forAFile(), name, replacing })}
        done=${(kept) => (keptAs(kept), look(), setKept(true))}
        close=${() => setKeeping(false)}
      />`
    }`;
}
