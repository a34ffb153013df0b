// Asks for the name of a file to keep something in. The server says what would be lost, and the GM answers.
import { Dialog, Field, html, Refusal, submitting, useState } from "./lib.js";

// `keep` gives either a question, with what a yes would be `replacing`, or what `done` is to have.
export function Keep({ title, label, usual, offered = [], hint, otherwise = "Type another name to keep both.", keep, done, close }) {
  const [name, setName] = useState(usual);
  const [said, setSaid] = useState({});
  const attempt = (replacing) =>
    keep(name, replacing).then(
      (answer) => (answer.question ? setSaid(answer) : (close(), done(answer))),
      (error) => setSaid({ refusal: error.message }),
    );
  return html`<${Dialog} title=${title} close=${close}>
    <form onSubmit=${submitting(() => attempt())}>
      <${Field} label=${label} kind="long" required autofocus onFocus=${({ target }) => target.select()} list="kept-names" value=${name} set=${(typed) => (setName(typed), setSaid({}))} />
      <datalist id="kept-names">${offered.map((each) => html`<option value=${each} />`)}</datalist>
      <p class="hint">${hint(name)}</p>
      <${Refusal} text=${said.refusal ?? (said.question && `${said.question} ${otherwise}`)} role="alert" />
      <p class="row">
        <button class="primary" disabled=${Boolean(said.question)}>Keep</button>
        ${said.question && html`<button type="button" onClick=${(event) => event.detail > 1 || attempt(said.replacing)}>Replace it</button>`}
      </p>
    </form>
  <//>`;
}
