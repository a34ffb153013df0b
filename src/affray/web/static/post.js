// The forum post, in parts, each with a button that copies it.
import { call, useAnswer } from "./api.js";
import { Choice, copyFrom, Dialog, html, once, Refusal, useRef, useState } from "./lib.js";

const FORUMS = ["Discord", "Discourse", "phpBB", "XenForo"].map((name) => [name.toLowerCase(), name]);

export function Post({ close }) {
  const [wish, setWish] = useState({ format: localStorage.getItem("forum") ?? "discord", everything: false });
  const [post, setPost] = useState();
  const [made] = useAnswer(() => call("posts"), [post]);
  const count = made?.count ?? 0;
  const [refusal, setRefusal] = useState();
  function get(wanted, again) {
    call("post", { ...wanted, again }).then(
      (answer) => {
        setPost({ ...answer, repeated: !answer.new && !again });
        setRefusal(null);
      },
      (error) => setRefusal(error.message),
    );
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
    <p class="row">
      <button class="primary" onClick=${once(() => get(wish))}>
        ${wish.everything ? "Preview" : "Write"} the next post
      </button>
    </p>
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
