// Chooses the page: set-up, the folder, a day, the table, or why there is none.
import { address, useTable } from "./api.js";
import { Banner } from "./banner.js";
import { Day } from "./day.js";
import { Folder } from "./folder.js";
import { Brand, capital, html, render, useEffect, useState } from "./lib.js";
import { Setup } from "./setup.js";
import { Table } from "./table.js";

const PAGES = { "/setup": Setup, "/folder": Folder, "/day": Day };

const Notice = ({ children }) =>
  html`<main class="notice">
    <${Brand} />
    <p role="status">${children}</p>
  </main>`;

function App() {
  const { refusal, ...live } = useTable();
  const [place, setPlace] = useState(location.href);
  useEffect(() => addEventListener("popstate", () => setPlace(location.href)), []);
  const go = (to, query) => {
    history.pushState(null, "", address(to, query));
    setPlace(location.href);
    scrollTo(0, 0);
  };

  if (refusal) return html`<${Notice}>${capital(refusal)}<//>`;
  if (!live.table) return html`<${Notice}>Finding the table…<//>`;
  const { fight, file } = live.table;
  const Page = live.seat.gm && (PAGES[new URL(place).pathname] ?? (!fight && Setup));
  if (Page) return html`<${Page} key=${place} file=${file} version=${live.table.version} go=${go} leave=${() => go("/")} />`;
  return fight ? html`<${Table} key=${file} ...${live} go=${go} />` : html`<${Notice}>The GM is setting up. The fight will appear here.<//>`;
}

render(html`<${App} /><${Banner} />`, document.body);
