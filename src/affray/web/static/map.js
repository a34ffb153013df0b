// The table's map. A drag, a click or Enter on a square becomes a command. Where a move can go comes from the server.
import { Board, same, squares, Tools, useBoard, WALL_TOOLS } from "./board.js";
import { capital, html, once, useLayoutEffect, useState } from "./lib.js";

const TOOLS = {
  Play: "Drag or click to move. From a large dot, someone is in reach. Click a token to target it.",
  Place: "Put anyone anywhere, at no cost: drag a token, or click it and then a square.",
  ...WALL_TOOLS,
};
const TAPPING = "Tap a dot to move, or a token to target it. From a large dot, someone is in reach.";
const AIMING = "Choose a token to target it.";
const CENTRING = "Choose a square or a token to centre the area there.";

const isStanding = (fighter) => fighter?.status === "standing";

export function Battlemap({ seat, fight, choices, aim, send, pick, centre, reveal }) {
  const [tool, setTool] = useState("Play");
  const [held, setHeld] = useState(); // whom Place has picked up
  const [marked, setMarked] = useState(); // a square for which more is offered, under the map
  useLayoutEffect(() => setHeld(null), [tool, fight]);

  const present = fight.fighters.filter((each) => ["standing", "down"].includes(each.status));
  present.sort((one, other) => isStanding(one) - isStanding(other));
  const spotOf = (name) => present.find((each) => each.name === name)?.at;
  useLayoutEffect(() => setMarked(null), [tool, fight.round, fight.turn, String(spotOf(fight.turn))]);

  const playing = tool === "Play";
  const drawing = tool in WALL_TOOLS;
  const moves = playing ? (choices.moves ?? []) : [];
  const moveTo = (square) => moves.find((move) => same(move.at, square));
  const area = playing && !choices.action?.refusal ? choices.action?.area : null;
  const board = useBoard(fight.map, present, (choices.moves ?? []).map((each) => each.at));
  const { cursor, from, tokenAt } = board;
  const reached = playing ? ((moveTo(cursor) ?? moveTo(marked))?.reaches ?? choices.reaches ?? []) : [];
  const movable = (fighter) => seat.gm || (pick && fighter.name === fight.turn);

  const place = (name, [x, y]) => send({ word: "set", values: [name, "at", `[${x}, ${y}]`] });
  const move = (square) => send(`move ${square.join(" ")}`);

  function act(start, end, byTouch) {
    const [first, last] = [tokenAt(start), tokenAt(end)];
    setMarked(null);
    if (drawing) send(`${tool === "Wall" ? "wall" : "floor"} ${start.join(" ")}${same(start, end) ? "" : ` to ${end.join(" ")}`}`);
    else if (same(start, end)) click(end, last, byTouch);
    else if (!first) return;
    else if (playing && first.name === fight.turn) isStanding(last) ? pick?.(last.name) : move(end);
    else if (!(playing && isStanding(last))) place(first.name, end);
  }
  // A player cannot take a move back, and a finger slips. So a tap only offers it, as does a click that means something else too.
  function click(square, token, byTouch) {
    if (!playing) return held && held !== token?.name && !isStanding(token) ? place(held, square) : setHeld(token?.name);
    if (token) pick?.(token.name);
    else if (centre) centre(square);
    else if (!byTouch) return moveTo(square) && move(square);
    if (token || byTouch) setMarked(square);
  }

  const going = moveTo(marked);
  const beneath = pick ? present.filter((each) => same(each.at, marked) && each !== tokenAt(marked)) : [];
  const reaching = ({ reaches }) => `reaches ${reaches.join(", ") || "nobody"}`;
  // On a phone, the button for what was aimed here is a screen away.
  const aimed = reveal && choices.action && (aim.targets.includes(tokenAt(marked)?.name) || same(aim.at, marked));
  const offers =
    (going || aimed || beneath.length > 0) &&
    html`<p class="row">
      ${aimed && html`<button class="to-action" onClick=${() => (reveal(), setMarked(null))}>${capital(choices.action.word)}…</button>`}
      ${going && html`<button class="primary" onClick=${once(() => move(marked))}>Move here <small>${reaching(going)}</small></button>`}
      ${beneath.map(({ name }) => html`<button onClick=${() => (pick(name), setMarked(null))}>Choose ${name}</button>`)}
      <button class="quiet" onClick=${() => setMarked(null)}>Cancel</button>
    </p>`;
  const there = tokenAt(cursor)?.name ?? (board.isWall(cursor) ? "wall" : moveTo(cursor) && (from || !centre) ? reaching(moveTo(cursor)) : "floor");
  const byFinger = matchMedia("(pointer: coarse)").matches;
  const advice = !playing ? TOOLS[tool] : centre ? CENTRING : pick && (!moves.length ? AIMING : byFinger ? TAPPING : TOOLS.Play);
  return html`<section class="card map" aria-label="Map">
    ${
      seat.gm &&
      html`<header>
        <h2>Map</h2>
        <${Tools} tools=${TOOLS} tool=${tool} set=${setTool} />
      </header>`
    }
    <${Board}
      ...${{ board, act, drawing, movable, offers }}
      cast=${fight}
      home=${spotOf(seat.fighter) ?? spotOf(fight.turn)}
      live=${!playing || moves.length || centre}
      hint=${cursor ? `[${cursor.join(", ")}] ${there}` : advice}
      marks=${({ name }) => ({ reached: !area && reached.includes(name), chosen: (area?.takes_in ?? aim.targets).includes(name) || name === held })}
      shading=${
        area
          ? html`<path class="area" d=${squares(area.squares.filter(board.shows))} />`
          : html`<path class="moves" d=${squares(moves.map((each) => each.at))} />
              ${moves.map(({ at: [x, y], reaches }) => html`<circle class="dot" cx=${x + 0.5} cy=${y + 0.5} r=${reaches.length ? 0.12 : 0.04} />`)}`
      }
    >
      ${going && html`<path class="going" d=${squares([marked])} />`}
      ${centre && aim.at.length > 0 && html`<path class="centre" d="M${aim.at[0] + 0.25} ${aim.at[1] + 0.5}h.5m-.25-.25v.5" />`}
    <//>
  </section>`;
}
