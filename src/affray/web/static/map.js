// The table's map. A drag, a click or Enter on a square becomes a command. Where a move can go comes from the server.
import { Board, same, squares, Token, Tools, useBoard, WALL_TOOLS } from "./board.js";
import { html, useLayoutEffect, useState } from "./lib.js";

const TOOLS = {
  Play: "Drag or click to move. From a large dot, someone is in reach. Click a token to target it.",
  Place: "Put anyone anywhere, at no cost: drag a token, or click it and then a square.",
  ...WALL_TOOLS,
};
const CENTRING = "Click a square or a token to centre the area there. Drag to move.";
const WHOLE = 32; // squares a side

export function Battlemap({ seat, fight, choices, aim, send, pick, centre }) {
  const [tool, setTool] = useState("Play");
  const [held, setHeld] = useState(); // whom Place has picked up
  useLayoutEffect(() => setHeld(null), [tool, fight]);

  const { map } = fight;
  const present = fight.fighters.filter((each) => ["standing", "down"].includes(each.status));
  present.sort((one, other) => (one.status === "standing") - (other.status === "standing"));
  const moves = tool === "Play" ? (choices.moves ?? []) : [];
  const area = tool === "Play" && !choices.action?.refusal ? choices.action?.area : null;
  const board = useBoard(map, [...present, ...(choices.moves ?? [])].map((each) => each.at), WHOLE);
  const { cursor, from } = board;
  const standsAt = (square) => present.findLast((each) => same(each.at, square));
  const going = moves.find((move) => same(move.at, cursor));
  const reached = tool === "Play" ? (going?.reaches ?? choices.reaches ?? []) : [];
  const drawing = tool in WALL_TOOLS;
  const movable = (fighter) => fighter && !drawing && (seat.gm || (pick && fighter.name === fight.turn));
  const dragged = movable(standsAt(from)) && standsAt(from);

  const place = (name, [x, y]) => send({ word: "set", values: [name, "at", `[${x}, ${y}]`] });

  function act(start, end) {
    const [first, last, click] = [standsAt(start), standsAt(end), same(start, end)];
    if (drawing) send(`${tool === "Wall" ? "wall" : "floor"} ${start.join(" ")}${click ? "" : ` to ${end.join(" ")}`}`);
    else if (tool === "Place")
      click && last ? setHeld(last.name) : (first?.name ?? held) && place(first?.name ?? held, end);
    else if (last) (click || first?.name === fight.turn) && pick?.(last.name);
    else if (click && centre) centre(end);
    else if (movable(first) && first.name !== fight.turn) place(first.name, end);
    else if (click ? moves.some((move) => same(move.at, end)) : movable(first)) send(`move ${end.join(" ")}`);
  }

  const wall = cursor && map.walls.some((each) => same(each, cursor));
  const there =
    standsAt(cursor)?.name ?? (wall ? "wall" : going && !(centre && !dragged) ? `reaches ${going.reaches.join(", ") || "nobody"}` : "floor");
  return html`<section class="card map" aria-label="Map">
    ${
      seat.gm &&
      html`<header>
        <h2>Map</h2>
        <${Tools} tools=${TOOLS} tool=${tool} set=${setTool} />
      </header>`
    }
    <${Board}
      ...${{ board, act, drawing }}
      home=${present.find((each) => each.name === fight.turn)?.at}
      live=${drawing || moves.length || centre || tool === "Place"}
      shading=${html`<path class="moves" d=${area ? "" : squares(moves.map((move) => move.at))} />
        ${area && html`<path class="area" d=${squares(area.squares.filter(board.shows))} />`}`}
    >
      ${!area && moves.map(({ at: [x, y], reaches }) => html`<circle class="dot" cx=${x + 0.5} cy=${y + 0.5} r=${reaches.length ? 0.12 : 0.04} />`)}
      ${present.map(
        (each) =>
          html`<${Token}
            key=${each.name}
            fight=${fight}
            fighter=${each}
            at=${each === dragged && cursor ? cursor : each.at}
            reached=${!area && reached.includes(each.name)}
            chosen=${(area?.takes_in ?? aim.targets).includes(each.name) || each.name === held}
          />`,
      )}
      ${centre && aim.at.length > 0 && html`<path class="centre" d="M${aim.at[0] + 0.25} ${aim.at[1] + 0.5}h.5m-.25-.25v.5" />`}
    <//>
    <p class="hint" role="status">
      ${cursor ? `[${cursor.join(", ")}] ${there}` : tool === "Play" && centre ? CENTRING : (pick || tool !== "Play") && TOOLS[tool]}
    </p>
  </section>`;
}
