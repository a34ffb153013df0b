// The bar above the fight: the round, and the GM's buttons for the whole table.
import { address } from "./api.js";
import { Brand, capital, FolderLink, html } from "./lib.js";

export function Top({ seat, table, send, show, go, children }) {
  const { fight } = table;
  return html`<header class="top">
    <${Brand} />
    <h1 aria-live="polite">
      ${fight.over ? "The fight is over" : fight.round ? `Round ${fight.round}` : "Opening blow"}
    </h1>
    ${children}
    ${
      seat.gm &&
      html`<nav class="histories" aria-label="History">
          ${["undo", "redo"].map(
            (word) =>
              html`<button
                class="history"
                aria-disabled=${!table[word]}
                title=${table[word]}
                onClick=${() => table[word] && send(word)}
              >
                ${capital(word)} ${table[word] && html`<small>${table[word]}</small>`}
              </button>`,
          )}
        </nav>
        <nav aria-label="Table">
          <button onClick=${() => show({ share: true })}>Invite players</button>
          <button onClick=${() => show({ post: true })}>Forum post</button>
          <a class="button" href=${address("/api/sheets")} download title="Download as CSV">Sheets</a>
          <${FolderLink} go=${go} />
          <button onClick=${() => go("/setup")}>New fight</button>
        </nav>`
    }
  </header>`;
}
