// A round by post: the replies that it plays, and then the post in parts, each with a button that copies it.
import { call, useAnswer } from "./api.js";
import { Choice, copyFrom, Dialog, html, once, Refusal, useRef, useState } from "./lib.js";
import { NO_ROUND, Report, Round, roundSent } from "./replies.js";

const FORUMS = ["Discord", "Discourse", "phpBB", "XenForo"].map((name) => [name.toLowerCase(), name]);
let unsent = NO_ROUND; // so that closing the dialog loses nothing that was typed

export function Post({ close }) {
  const [wish, setWish] = useState({ format: localStorage.getItem("forum") ?? "discord", everything: false });
  const [post, setPost] = useState();
  const [made] = useAnswer(() => call("posts"), [post]);
  const count = made?.count ?? 0;
  const [refusal, setRefusal] = useState();
  const [round, setRound] = useState(unsent);
  unsent = round;
  const [report, setReport] = useState();
  const [busy, setBusy] = useState(false);
  const sent = roundSent(round, made?.delegating ?? []);
  async function get(wanted, again, playing) {
    setBusy(true);
    try {
      if (playing) {
        setReport(await call("replies", playing));
        setRound(NO_ROUND);
      }
      const answer = await call("post", { ...wanted, again });
      setPost({ ...answer, repeated: !answer.new && !again });
      setRefusal(null);
    } catch (error) {
      setRefusal(error.message);
    } finally {
      setBusy(false);
    }
  }
  function change(more) {
    const wanted = { ...wish, ...more };
    setWish(wanted);
    localStorage.setItem("forum", wanted.format);
    // Leaving a preview must not make the post.
    if (post?.preview) wanted.everything ? get(wanted) : setPost(undefined);
    else if (post) get(wanted, post.number);
  }
  const earlier = Array.from({ length: count }, (_, at) => [String(count - at), `Post ${count - at}`]);
  return html`<${Dialog} title="Forum post" close=${close}>
    <div class="row">
      <${Choice} label="Forum" value=${wish.format} set=${(format) => change({ format })} options=${FORUMS} />
      <${Choice}
        label="Showing"
        value=${wish.everything ? "all" : "some"}
        set=${(value) => change({ everything: value === "all" })}
        options=${[
          ["some", "What players see"],
          ["all", "Everything"],
        ]}
      />
      ${
        count > 0 &&
        html`<${Choice}
          label="Earlier posts"
          value=${post && !post.preview ? String(post.number) : ""}
          set=${(number) => number && get(wish, Number(number))}
          options=${earlier}
        />`
      }
    </div>
    ${!wish.everything && html`<${Round} round=${round} set=${(next) => (setRound(next), setReport(null))} hasFoes=${made?.delegating?.length > 0} />`}
    <p class="row">
      <button class="primary" disabled=${busy} aria-busy=${busy} onClick=${once(() => get(wish, null, !wish.everything && sent))}>
        ${wish.everything ? "Preview the next post" : sent ? "Play on and write the post" : "Write the next post"}
      </button>
    </p>
    ${report && html`<${Report} replies=${report} />`}
    <${Refusal} text=${refusal} />
    ${post?.warning && html`<p class="refusal">Take care: ${post.warning}</p>`}
    ${post?.preview && html`<p class="hint">This is a preview. To make the post, show what players see.</p>`}
    ${post?.repeated && html`<p class="hint">Nothing is new, so this is post ${post.number} again.</p>`}
    ${post?.parts.map(
      (text, at) =>
        html`<${Part} key=${text} text=${text} name=${post.parts.length > 1 ? `part ${at + 1}` : `post ${post.number}`} />`,
    )}
  <//>`;
}

function Part({ text, name }) {
  const [copied, setCopied] = useState(false);
  const box = useRef();
  return html`<div class="part">
    <textarea ref=${box} readonly rows="8" aria-label="Text of ${name}" value=${text} />
    <button onClick=${() => setCopied(copyFrom(box.current))}>${copied ? "Copied" : "Copy"} ${name}</button>
  </div>`;
}
