// Guards against slips of the thumb: a question before what cannot be taken back, and a pause after controls change.
import { Dialog, html, once, useEffect, useLayoutEffect, useRef, useState } from "./lib.js";

const SETTLES = 500; // ms, which is longer than the gap in a double tap

export const LEAVING = {
  flee: { title: "Flee the fight?", text: "You leave it for good.", yes: "Yes, flee" },
  surrender: { title: "Offer to surrender?", text: "If the offer is accepted, you are out of the fight.", yes: "Yes, offer it" },
  truce: { title: "Offer a truce?", text: "If the offer is accepted, the fight ends for everyone.", yes: "Yes, offer it" },
};

export const harming = (friends, what, verb = "would") => ({
  title: "Harm your own side?",
  text: `With ${what}, you ${verb} strike ${friends.join(", ")}.`,
  yes: "Yes, do it",
});

// True for a moment after `layout` changes, while a tap may have been meant for what was there before.
export function useSettling(layout, settled = layout) {
  const [known, setKnown] = useState(settled);
  const [changes, setChanges] = useState(0);
  useLayoutEffect(() => {
    if (layout === known && !changes) return;
    setChanges(changes + 1); // so that a change and a quick change back still count
    const timer = setTimeout(() => (setKnown(layout), setChanges(0)), SETTLES);
    return () => clearTimeout(timer);
  }, [layout]);
  return layout !== known || changes > 0;
}

// After `reveal`, the `box` is brought on screen as soon as it is `ready`. `scrolls` counts the times that the page had to move.
export function useReveal(ready) {
  const box = useRef();
  const [wanted, setWanted] = useState(false);
  const [scrolls, setScrolls] = useState(0);
  useLayoutEffect(() => {
    if (!wanted || !ready) return;
    setWanted(false);
    const from = scrollY;
    box.current?.scrollIntoView({ block: "nearest" });
    if (scrollY !== from) setScrolls(scrolls + 1);
  }, [wanted, ready]);
  return { box, scrolls, reveal: () => setWanted(true) };
}

// A dialog that rises under the thumb, and so takes no tap at first, nor just after its `layout` changes.
export function Drawer({ layout = "", busy, kind = "", children, ...dialog }) {
  const settling = useSettling(layout, null);
  return html`<${Dialog} ...${dialog} kind="drawer ${kind} ${settling ? "shifted" : ""}">
    <div class="contents" aria-busy=${busy}>${children}</div>
  <//>`;
}

// Gives `confirm`, which asks and resolves to the answer, and the dialog to draw. The GM has undo, and is not asked.
// A question lapses when the `moment` passes. One that is asked `ahead` of a turn stays until that player is `up`.
export function useConfirm(seat, moment, up) {
  const [asking, setAsking] = useState();
  const confirm = async (question) => seat.gm || new Promise((resolve) => setAsking({ ...question, resolve }));
  function answer(yes) {
    asking?.resolve(yes);
    setAsking(null);
  }
  useEffect(() => void (asking?.ahead || answer(false)), [moment]);
  useEffect(() => answer(false), [up]);
  const dialog =
    asking &&
    html`<${Drawer} title=${asking.title} close=${() => answer(false)} kind="confirm">
      <p>${asking.text} Only the GM can take it back.</p>
      <p class="row">
        <button class="grave" onClick=${once(() => answer(true))}>${asking.yes}</button>
        <button onClick=${() => answer(false)}>No, go back</button>
      </p>
    <//>`;
  return [confirm, dialog];
}
