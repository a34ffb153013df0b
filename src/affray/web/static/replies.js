// The replies that are pasted for a round, and what the table makes of them.
import { call, useAnswer } from "./api.js";
import { capital, Field, html, Refusal } from "./lib.js";

export const NO_ROUND = { text: "", narration: "", delegates: false };

// What to send, if there is anything to play.
export function roundSent({ text, narration, delegates }, delegating) {
  const paragraphs = narration.split("\n").filter((line) => line.trim());
  const gm = [...paragraphs.map((line) => `narrate ${line}`), ...(delegates ? delegating : [])];
  return (text.trim() || gm.length > 0) && { text, gm };
}

export function Round({ round, set, hasFoes }) {
  const { text } = round;
  const [read] = useAnswer(() => (text.trim() ? call("replies/read", { text }) : null), [text], 300);
  return html`<${Field} as="textarea" rows="5" label="The players’ replies, pasted as they are" value=${text} set=${(text) => set({ ...round, text })} />
    <${Refusal} text=${read?.refusal} />
    ${read?.taken && text.trim() && html`<${Report} replies=${read} ahead />`}
    <${Field} as="textarea" rows="3" label="Your narration, to open the round" value=${round.narration} set=${(narration) => set({ ...round, narration })} />
    ${
      hasFoes &&
      html`<label class="tick">
        <input type="checkbox" checked=${round.delegates} onChange=${({ target }) => set({ ...round, delegates: target.checked })} />
        Leave the foes to the tactic
      </label>`
    }`;
}

export function Report({ replies, ahead }) {
  const { taken, unread, unanswered, notes } = replies;
  return html`<ul class="notes" aria-label=${ahead ? "What will be taken" : "What was taken"}>
    ${taken.map((each) => html`<li><span class="tag good">${ahead ? "Takes" : "Took"}</span> <b>${each.fighter}</b>: ${each.command}</li>`)}
    ${unread.map((each) => html`<li><span class="tag">${ahead ? "Leaves" : "Left"} line ${each.line}</span> “${each.text}” <small>${capital(each.why)}</small></li>`)}
    ${unanswered.length > 0 && html`<li><b>No order from ${unanswered.join(", ")}.</b></li>`}
    ${notes.map((note) => html`<li>${note}</li>`)}
  </ul>`;
}
