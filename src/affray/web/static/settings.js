// On the set-up page, what holds for the whole encounter: its rules, their options and the ground.
import { settingsInUse } from "./aside.js";
import { Choice, Field, FileButton, html, sentence, SetAside, stem } from "./lib.js";
import { fighterNames, sideNames } from "./names.js";
import { Openness } from "./openness.js";
import { isInSave } from "./shelf.js";

const asNamed = (name) => [name, name];

// While the rules that the draft names cannot be read, there is only the menu.
export function Settings({ catalogue, files, rules, draft, edit, setRules, upload }) {
  const { settings } = draft;
  const change = (changes) => edit((now) => ({ ...now, settings: { ...now.settings, ...changes } }));
  const set = (key) => (value) => change({ [key]: value });
  const within = (key, inner) => (value) => set(key)({ ...settings[key], [inner]: value });
  const chosen = rules?.name ?? draft.rules;
  const names = new Set([...files.rules, ...catalogue.rules.map((each) => each.name), chosen]);
  const titled = (name, title = files.titles[name] ?? name) => (isInSave(name) ? `As in ${name}` : [name, stem(name)].includes(title) ? name : `${title} (${name})`);
  return html`<section class="card" aria-label="Rules and ground">
    <div class="fields">
      <${Choice} label="Rules" value=${chosen} set=${setRules} options=${[...names].map((name) => [name, titled(name)])} />
      ${Object.entries(rules?.options ?? {}).map(
        ([name, values]) =>
          html`<${Choice}
            label=${sentence(name)}
            value=${settings.options?.[name] ?? values[0]}
            set=${within("options", name)}
            options=${values}
          />`,
      )}
      <${FileButton} label="Upload rules…" accept=".yaml,.yml" take=${upload} />
    </div>
    ${rules && html`<p class="hint">${rules.about}</p><${Meeting} ...${{ catalogue, rules, draft, change, set, within }} />`}
  </section>`;
}

// How and where the sides meet.
function Meeting({ catalogue, rules, draft, change, set, within }) {
  const { settings } = draft;
  const refer = (key) => (name) => set(key)(name || undefined); // "" would follow a name that is being retyped
  const aside = [];
  const used = settingsInUse(draft, rules, aside);
  const mapped = Boolean(used.map);
  const placed = draft.sides.some((side) => side.fighters.some(({ at }) => /,\s*\S/.test(at)));
  const setMapped = (on) => change({ mapless: !on, map: settings.map ?? { width: "14", height: "9", distance: "5" } });
  return html`<div class="fields">
      <${Choice}
        label="Players’ side"
        value=${used.players}
        set=${refer("players")}
        options=${[["", "The first"], ...sideNames(draft).map(asNamed)]}
      />
      <${Openness} value=${settings.openness} set=${set("openness")} />
      <${Choice}
        label="Free opening turn"
        value=${used.opener}
        set=${refer("opener")}
        options=${[["", "Nobody"], ...fighterNames(draft).map(asNamed)]}
      />
      <${Choice}
        label="Tactic"
        title="How Auto and the odds play those whose sheets name no tactic"
        value=${settings.tactic ?? catalogue.tactic.name[0]}
        set=${set("tactic")}
        options=${catalogue.tactic.name}
      />
      <${Field}
        label="Squares between sides"
        inputmode="numeric"
        placeholder=${used.distance || "0"}
        value=${settings.distance}
        set=${set("distance")}
      />
      <${Choice}
        label="Map"
        value=${mapped ? "map" : ""}
        options=${[
          ["", placed ? "Open ground" : "None"],
          ["map", "A grid"],
        ]}
        set=${setMapped}
      />
      ${
        mapped &&
        ["width", "height"].map(
          (key) =>
            html`<${Field}
              label="Map ${key}"
              kind="short"
              inputmode="numeric"
              value=${settings.map[key]}
              set=${within("map", key)}
            />`,
        )
      }
    </div>
    <div class="fields">
      <${Field} label="The scene, for the players" kind="rest-of-line" value=${settings.about} set=${set("about")} />
      <${Field} label="Your own notes on it" kind="rest-of-line" value=${settings.notes} set=${set("notes")} />
    </div>
    ${!mapped && placed && html`<p class="hint">A fighter with an x and a y puts the fight on an open map. For none, click Clear places.</p>`}
    <${SetAside} aside=${aside} />`;
}
