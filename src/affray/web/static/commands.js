// A control for every command, made from the blanks that the server gives for it, and the box for typing one.
import { call, useAnswer } from "./api.js";
import { Creatures, matching } from "./bestiary.js";
import { Giving } from "./giving.js";
import { capital, Choice, Dialog, Field, html, once, Refusal, replaced, submitting, toggled, useEffect, useRef, useState } from "./lib.js";
import { hpLabel } from "./pools.js";

const GROUPS = { hand: "The GM’s hand", turn: "On a turn", history: "Corrections", ask: "Looking" };
const EXAMPLES = { "+N": "+2 or -2", EACH: "-1d4 or +2" };
const LONG = ["COMMAND", "WORDS", "TEXT"];
const FOR_SIDES = ["adjust", "hurt", "effect", "clear", "delegate", "reclaim", "rest", "meditate"];
const FOR_SEVERAL = ["adjust", "hurt", "effect", "clear"];
const FOR_EVERYONE = ["rest", "meditate"];

// The blank is for a fighter who is in the fight already.
const isFighter = (command, { word }) => word === "TARGET" || (word === "NAME" && !["add", "tactic"].includes(command.word));

const poolsOf = (fight, words) =>
  [["hp", hpLabel(fight)], ["mp", "MP"], ...(words?.pools ?? [])].flatMap(([key, label]) => (label ? [[key, capital(label)]] : []));

export function Commands({ commands, fight, name, word, attempt, close, done }) {
  const [chosen, choose] = useState(word);
  const [words] = useAnswer(() => call("words"), [fight]);
  const [refusal, setRefusal] = useState();
  const run = (command) =>
    attempt(command).then(
      (sent) => sent && done(),
      (error) => setRefusal(error.message),
    );
  const pick = (each) => {
    setRefusal(null);
    choose(each);
  };
  const command = commands.find((each) => each.word === chosen);
  const about = (each) => each.blanks.some((blank) => blank.word === "NAME" && isFighter(each, blank));
  const applies = ({ word }) => (word === "clash" ? fight.clash : word !== "answer" || words?.REACTION?.length);
  const listed = commands.filter((each) => applies(each) && (!name || about(each)));
  const fighter = fight.fighters.find((each) => each.name === name);
  return html`<${Dialog} title=${command ? capital(chosen) : (name ?? "All commands")} close=${close}>
    ${
      command
        ? words?.NAME && html`<${["give", "take"].includes(chosen) ? Giving : Form} key=${chosen} ...${{ fight, command, words, name, run }} back=${() => pick(null)} />`
        : words && html`${fighter && html`<${Shortcuts} pools=${poolsOf(fight, words)} fighter=${fighter} run=${run} />
            <${NextTurn} ...${{ fight, name, run }} />`}
          ${Object.entries(GROUPS).map(([kind, title]) => {
            const group = listed.filter((each) => each.kind === kind);
            return (
              group.length > 0 &&
              html`<h3>${title}</h3>
                <div class="menu">
                  ${group.map((each) => html`<button onClick=${() => pick(each.word)}><b>${capital(each.word)}</b> <small>${each.help}</small></button>`)}
                </div>`
            );
          })}`
    }
    <${Refusal} text=${refusal} role="alert" />
  <//>`;
}

function Shortcuts({ pools, fighter: { name, side, hidden, max_mp: mp }, run }) {
  const [amount, setAmount] = useState("");
  const [chosen, choose] = useState();
  const offered = pools.filter(([key]) => key !== "mp" || mp);
  const [pool, label] = offered.find(([key]) => key === chosen) ?? offered[0] ?? [];
  const adjust = (sign) => run({ word: "adjust", values: [name, pool, amount.startsWith(sign) ? amount : sign + amount] });
  return html`<form class="row" onSubmit=${submitting((event) => adjust(event.submitter.value))}>
    ${offered.length > 1 && html`<${Choice} label="Pool" value=${pool} set=${choose} options=${offered} />`}
    ${
      pool &&
      html`<${Field} label=${label} kind=${label.length > 10 ? "" : "short"} placeholder="5 or 2d6" required value=${amount} set=${setAmount} />
        <button value="-">Take away</button><button value="+">Give back</button>`
    }
    <button type="button" onClick=${() => run({ word: "set", values: [name, "hidden", hidden ? "no" : "yes"] })}>
      ${hidden ? "Reveal to players" : "Hide from players"}
    </button>
    <button type="button" title="An unhurt copy joins ${side}" onClick=${once(() => run({ word: "add", values: [name, side] }))}>Add another</button>
  </form>`;
}

function NextTurn({ fight, name, run }) {
  const given = Object.hasOwn(fight.orders, name) ? fight.orders[name] : "";
  const [order, setOrder] = useState(given);
  const delegated = fight.delegated.includes(name);
  const about = (word) => once(() => run({ word, values: [name] }));
  return html`<form class="row next-turn" onSubmit=${submitting(() => run({ word: "order", values: [name, order] }))}>
    ${
      !fight.clash &&
      html`<${Field} label="Next turn" placeholder="closer nearest then attack nearest" autocapitalize="off" required value=${order} set=${setOrder} />
        <button>Queue it</button>`
    }
    ${given && html`<button type="button" onClick=${about("withdraw")}>Withdraw it</button>`}
    <button type="button" onClick=${about(delegated ? "reclaim" : "delegate")}>${delegated ? "Take back from the tactic" : "Leave to the tactic"}</button>
  </form>`;
}

function copying([first], name) {
  if (!name.trim()) return "Click one to copy it, or type a name to search.";
  if (first?.sheet.name.toLowerCase() === name.trim().toLowerCase()) return `This copies ${first.sheet.name}. What you fill in changes the copy.`;
  return first ? "Click one to copy it. A new name makes a fighter with only what you fill in." : "A new name makes a fighter with only what you fill in.";
}

function Form({ fight, command, words, name, run, back }) {
  const adding = command.word === "add";
  const usual = adding ? { SIDE: words.SIDE.find((side) => side !== fight.players) } : { NAME: name };
  const [values, setValues] = useState(command.blanks.map((blank) => usual[blank.word] ?? ""));
  const [copies] = useAnswer(() => adding && call("setup/copies"), []);
  const found = matching(copies?.creatures ?? [], values[0] ?? "");
  const [also, setAlso] = useState([]);
  const others = also.filter((each) => each !== values[0]);
  const filled = { word: command.word, values: others.length ? replaced(values, 0, [values[0], ...others].join("\n")) : values };
  const [preview] = useAnswer(() => call("spell", filled), [values, also]);
  // Set replaces a whole list, so Value starts as the list is. What the GM has typed there is left alone.
  const [lists, isTheirs] = useAnswer(() => command.word === "set" && values[0] && call("lists", null, { name: values[0] }), [values[0]]);
  const present = (isTheirs && Object.entries(lists || {}).find(([key]) => key === values[1].trim().toLowerCase())?.[1]) || "";
  const shown = useRef("");
  useEffect(() => {
    const before = shown.current;
    shown.current = present;
    if (present !== before) setValues((now) => (!now[2] || now[2] === before ? replaced(now, 2, present) : now));
  }, [present]);
  const form = useRef();
  useEffect(() => form.current.querySelector("input, select, button").focus(), []);

  // Blanks that repeat are offered once more whenever the last of them are in use.
  const repeated = command.blanks.filter((blank) => blank.repeats);
  const blanks = [...command.blanks];
  while (repeated.length && values.slice(blanks.length - repeated.length).some(Boolean)) blanks.push(...repeated);
  const fighters = [
    ...words.NAME.map((each) => [each, each]),
    ...(FOR_SIDES.includes(command.word) ? words.SIDE.map((side) => [side, `All of ${side}`]) : []),
    ...(FOR_EVERYONE.includes(command.word) ? ["everyone"] : []),
  ];
  function control(blank, at) {
    const isHp = blank.label === "HP";
    if ((isHp && !hpLabel(fight)) || (command.word === "pass" && !words.scripted)) return null;
    const { optional } = blank;
    const isLevel = blank.word === "+N" && words.levels.includes(values[at - 1]);
    const shared = {
      label: (isHp ? capital(hpLabel(fight)) : isLevel ? "Level" : blank.label) + (optional ? " (optional)" : ""),
      required: !optional && !["+N", "STAT"].includes(blank.word),
      value: values[at],
      set: (value) => setValues(blanks.map((_, place) => (place === at ? value : (values[place] ?? "")))),
    };
    const listed = command.word === "tactic" ? blank.word === "NAME" && words.tactics : blank.repeats && blank.word === "KEY" && words.more;
    const options = isFighter(command, blank) ? fighters : { POOL: poolsOf(fight, words), STUNS: ["yes"], LEVEL: words.LEVEL }[blank.word] ?? listed;
    const offered = blank.word === "NAME" ? [] : words[blank.word];
    return options
      ? html`<${Choice} ...${shared} options=${[["", ""], ...options]} />`
      : html`<${Field} ...${shared} kind=${(present && blank.word === "VALUE") || LONG.includes(blank.word) ? "long" : ""} placeholder=${EXAMPLES[blank.word]} list="words-${at}" />
          <datalist id="words-${at}">${offered?.map((each) => html`<option value=${each} />`)}</datalist>`;
  }
  return html`<form ref=${form} onSubmit=${submitting(() => run(filled))}>
    <p>${command.help}</p>
    <div class="fields">${blanks.map(control)}</div>
    ${
      FOR_SEVERAL.includes(command.word) &&
      values[0] &&
      html`<details>
        <summary>Others too${others.length > 0 && ` (${others.length})`}</summary>
        <p class="row">
          ${fighters.map(
            ([each, label]) =>
              each !== values[0] &&
              html`<button type="button" aria-pressed=${also.includes(each)} onClick=${() => setAlso(toggled(also, each))}>${label}</button>`,
          )}
        </p>
      </details>`
    }
    <p class="row">
      <button class="primary">${capital(command.word)}</button>
      <button type="button" onClick=${back}>Other commands</button><code>${preview?.command}</code>
    </p>
    ${
      copies?.creatures &&
      html`<p class="hint">${copying(found, values[0] ?? "")}</p>
        <${Creatures} found=${found} rules=${copies.rules} pick=${(sheet) => (setValues(replaced(values, 0, sheet.name)), form.current.querySelector(".primary").focus())} />`
    }
  </form>`;
}

export function CommandBox({ send, open }) {
  const [text, setText] = useState("");
  const past = useRef({ lines: [], at: 0 }).current;
  async function submit() {
    if (!text.trim() || !(await send(text.trim()))) return;
    past.at = past.lines.push(text);
    setText((now) => (now === text ? "" : now));
  }
  function recall(event) {
    const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (!step) return;
    event.preventDefault();
    past.at = Math.max(0, Math.min(past.at + step, past.lines.length));
    setText(past.lines[past.at] ?? "");
  }
  return html`<form class="card box" onSubmit=${submitting(submit)}>
    <input
      aria-label="Command"
      placeholder="Or type a command, such as: roll 2d6"
      autocomplete="off"
      autocapitalize="off"
      spellcheck=${false}
      value=${text}
      onInput=${(event) => setText(event.target.value)}
      onKeyDown=${recall}
    />
    <button>Send</button><button type="button" onClick=${() => open()}>All commands</button>
  </form>`;
}
