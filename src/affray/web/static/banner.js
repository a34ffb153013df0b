// Says how the connection stands, and what became of a change that had trouble on its way.
import { tellOutcome, useConnection } from "./connection.js";
import { capital, html, useLayoutEffect, useRef } from "./lib.js";

const IN_DOUBT = "No answer yet. If that has not reached the table by now, it will never be done. This page will say which, once the table answers.";

export function Banner() {
  const { down, waiting, outcome } = useConnection();
  const changes = waiting.filter((each) => each.changes);
  const sending = changes.some((each) => each.inDoubt) ? IN_DOUBT : changes.length > 0 && "Sending…";
  const lost = down && `The connection is lost. Trying again… ${sending || (outcome ? "" : "All that was played is saved.")}`;
  const trouble = [lost || (sending === IN_DOUBT && sending), outcome && capital(outcome)].filter(Boolean);
  if (trouble.length)
    return html`<${Above} key="trouble" class="offline" role="alert">
      <p>${trouble.join(" ")}</p>
      ${outcome && html`<button onClick=${() => tellOutcome(null)}>Dismiss</button>`}
    <//>`;
  return waiting.some((each) => !each.slow) && html`<${Above} key="waiting" class="offline slow">${sending || "Waiting for the table…"}<//>`;
}

// As a popover it is drawn over an open dialog.
function Above({ children, ...attributes }) {
  const element = useRef();
  useLayoutEffect(() => element.current.showPopover?.(), []);
  return html`<div ref=${element} popover="manual" ...${attributes}>${children}</div>`;
}
