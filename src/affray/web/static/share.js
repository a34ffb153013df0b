// The players' links, each with its QR code.
import { address, call, useAnswer } from "./api.js";
import { Choice, copyFrom, Dialog, html, Refusal, useRef, useState } from "./lib.js";
import { Openness } from "./openness.js";

export function Share({ fight, attempt, close }) {
  const [answer] = useAnswer(() => call("links"), []);
  const [fighter, setFighter] = useState("");
  const [copied, setCopied] = useState();
  const [refusal, setRefusal] = useState();
  const box = useRef();
  const link = answer?.links?.find((each) => (each.fighter ?? "") === fighter)?.link;
  const copy = () => copyFrom(box.current) && setCopied(link);
  const setOpenness = (level) => attempt(`openness ${level}`).then(() => setRefusal(null), (error) => setRefusal(error.message));
  return html`<${Dialog} title="Invite players" close=${close}>
    <${Refusal} text=${refusal ?? answer?.refusal} />
    ${
      link &&
      html`${
          !answer.shared &&
          html`<p class="refusal">
            Phones cannot reach this table yet. Stop it with Ctrl-C, and start it again with${" "}
            <code>--host 0.0.0.0</code> added. The fight will go on where it is.
          </p>`
        }
        <${Choice}
          label="A link for"
          value=${fighter}
          set=${setFighter}
          options=${answer.links.map((each) => [each.fighter ?? "", each.fighter ? `Playing ${each.fighter}` : "Everyone, to watch"])}
        />
        <img class="qr" src=${address("/api/qr", fighter ? { fighter } : {})} alt="The link as a QR code" />
        <p class="row">
          <input ref=${box} readonly aria-label="Link" value=${link} /><button onClick=${copy}>
            ${copied === link ? "Copied" : "Copy"}
          </button>
        </p>
        ${fighter && html`<p class="hint">Whoever has this link can take ${fighter}’s turns, with no typed dice or adjustments.</p>`}`
    }
    ${fight && html`<${Openness} value=${fight.openness} set=${setOpenness} />`}
    <p class="hint">Players never see hidden fighters, your notes or the odds.</p>
  <//>`;
}
