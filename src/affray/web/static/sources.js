// On the set-up page, what a draft can be started from.
import { capital, FileButton, html, stem } from "./lib.js";

export function Sources({ examples, encounters, draft, table, blank, load, open, upload, bring }) {
  const chips = (label, buttons) => html`<div class="chips"><span class="label">${label}</span><div>${buttons}</div></div>`;
  return html`<section class="card sources" aria-label="Start from">
    ${chips(
      draft.carry ? "Foes from" : "Start from",
      html`<button onClick=${blank}>Nothing</button>
        ${encounters.map(
          (name) => html`<button key=${name} title="${name}, in the folder" aria-current=${name === draft.file?.name} onClick=${() => open(name)}>${stem(name)}</button>`,
        )}
        <${FileButton} label="A file…" accept=".yaml,.yml" take=${upload} />
        ${table && !draft.carry && html`<button title="As it stands in ${table}" onClick=${() => bring(table)}>Bring the party along</button>`}`,
    )}
    ${chips(
      "Examples",
      Object.entries(examples).map(
        ([name, example]) =>
          html`<button title=${example.settings.about} onClick=${() => load(example)}>${capital(name)} <small>${example.rules}</small></button>`,
      ),
    )}
  </section>`;
}
