// On the set-up page, what holds for the whole encounter: its rules, their options and the ground.
import { Choice, Field, html, sentence } from "./lib.js";

export function Settings({ catalogue, rules, draft, edit, names }) {
  const { settings } = draft;
  const change = (changes) => edit((now) => ({ ...now, settings: { ...now.settings, ...changes } }));
  const set = (key) => (value) => change({ [key]: value });
  const within = (key, inner) => (value) => set(key)({ ...settings[key], [inner]: value });
  const mapped = settings.map && !settings.mapless;
  const setMapped = (on) =>
    change(settings.map ? { mapless: !on } : { map: { width: "14", height: "9" }, distance: settings.distance || "5" });
  const asNamed = (name) => [name, name];
  return html`<section class="card" aria-label="Rules and ground">
    <div class="fields">
      <${Choice}
        label="Rules"
        value=${draft.rules}
        set=${(name) => edit((now) => ({ ...now, rules: name }))}
        options=${catalogue.rules.map((each) => asNamed(each.name))}
      />
      ${Object.entries(rules.options).map(
        ([name, values]) =>
          html`<${Choice}
            label=${sentence(name)}
            value=${settings.options?.[name] ?? values[0]}
            set=${within("options", name)}
            options=${values}
          />`,
      )}
    </div>
    <p class="hint">${rules.about}</p>
    <div class="fields">
      <${Choice}
        label="Players’ side"
        value=${settings.players}
        set=${set("players")}
        options=${[["", "The first"], ...draft.sides.map((side) => asNamed(side.name))]}
      />
      <${Choice}
        label="Free opening turn"
        value=${settings.opener}
        set=${set("opener")}
        options=${[["", "Nobody"], ...names.map(asNamed)]}
      />
      <${Field}
        label="Squares between sides"
        inputmode="numeric"
        placeholder="0"
        value=${settings.distance}
        set=${set("distance")}
      />
      <${Choice}
        label="Map"
        value=${mapped ? "map" : ""}
        options=${[
          ["", "None"],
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
    ${mapped && html`<p class="hint">Draw walls and place tokens on the map once the fight has started.</p>`}
  </section>`;
}
