// The libraries, and the few helpers that every part of the page uses.
import htm from "./vendor/htm.module.js";

export const { h, render } = window.preact;
export const { useEffect, useLayoutEffect, useMemo, useRef, useState } = window.preactHooks;
export const html = htm.bind(h);

export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);
export const sentence = (text) => capital(text.replaceAll("_", " "));

// Never 0% for what can happen, nor 100% for what can fail.
export function percent(chance) {
  const whole = Math.round(chance * 100);
  return whole === 0 && chance > 1e-12 ? "<1%" : whole === 100 && chance < 1 - 1e-12 ? ">99%" : `${whole}%`;
}

// No number of simulated fights shows that something is certain.
export const estimate = (chance, margin) => percent(margin ? Math.min(Math.max(chance, 1e-9), 1 - 1e-9) : chance);

export const submitting = (handle) => (event) => {
  event.preventDefault();
  handle(event);
};

// The second half of a double click would play the next fighter's turn too.
export const once = (handle) => (event) => event.detail > 1 || handle(event);

// The same, for a button that submits its form.
export const notTwice = (event) => event.detail > 1 && event.preventDefault();

// Never type="number", with which a browser drops what is no digit, and reads 1d4 as 14.
export function Field({ label, value, set, kind = "", as = "input", ...more }) {
  return html`<label class="field ${kind}"
    ><span>${label}</span>
    <${as} value=${value ?? ""} onInput=${(event) => set(event.target.value)} autocomplete="off" ...${more}
  /></label>`;
}

// An option is a value, or a value and its label. A value that is not among them is kept.
export function Choice({ label, value = "", set, options, ...more }) {
  const pairs = options.map((each) => (Array.isArray(each) ? each : [each, sentence(each)]));
  if (!pairs.some(([each]) => each === value)) pairs.unshift([value, value]);
  return html`<label class="field"
    ><span>${label}</span>
    <select value=${value} onChange=${(event) => set(event.target.value)} aria-label=${label} ...${more}>
      ${pairs.map(([each, text]) => html`<option value=${each}>${text}</option>`)}
    </select></label
  >`;
}

export function Dialog({ title, close, kind, children }) {
  const dialog = useRef();
  useLayoutEffect(() => {
    const element = dialog.current;
    element.showModal();
    return () => element.close(); // which gives the focus back
  }, []);
  return html`<dialog ref=${dialog} class=${kind} onCancel=${close} aria-label=${title}>
    <header>
      <h2>${title}</h2>
      <button class="quiet" onClick=${close}>Close</button>
    </header>
    ${children}
  </dialog>`;
}

export const Refusal = ({ text, role }) => text && html`<p class="refusal" role=${role}>${capital(text)}</p>`;

export const SetAside = ({ aside }) =>
  aside.length > 0 && html`<p class="hint">Set aside until it applies again: ${aside.join(", ")}.</p>`;

// A button that asks for a file. The same file can be chosen twice running.
export function FileButton({ label, accept, take }) {
  async function chosen({ target }) {
    if (target.files[0]) await take(target.files[0]);
    target.value = "";
  }
  return html`<label class="button">${label}<input class="unseen-input" type="file" accept=${accept} onChange=${chosen} /></label>`;
}

// The newer way to copy is offered only to secure addresses, which one on a home network is not.
export function copyFrom(box) {
  box.select();
  return document.execCommand("copy");
}

export const Brand = () => html`<span class="brand"><img src="/static/icon.svg" alt="" /><span>Affray</span></span>`;

export const FolderLink = ({ go }) => html`<button title="Fights, encounters, days and other files" onClick=${() => go("/folder")}>Folder</button>`;

// A file's name without its ending.
export const stem = (file) => file.replace(/\.\w+$/, "");

export const hoursText = (hours) => `${hours} hour${Number(hours) === 1 ? "" : "s"}`;

export const toggled = (list, entry) => (list.includes(entry) ? list.filter((each) => each !== entry) : [...list, entry]);

// The list with one entry changed, or with null taken out.
export const replaced = (list, at, value) => list.flatMap((each, place) => (place !== at ? [each] : (value ?? [])));
