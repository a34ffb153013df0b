// The set-up page's map: walls are drawn on it, and fighters put in their places. Each stroke is one edit of the draft.
import { Board, same, Tools, useBoard, WALL_TOOLS, WHOLE } from "./board.js";
import { html, useRef, useState } from "./lib.js";
import { namesOf, sitsOut, withSheets } from "./names.js";

const PLACE = { Place: "Drag a token, or click it and then a square." };

// The square that a sheet gives, typed or read from a file.
export function squareOf({ at = "" }) {
  const found = String(at).match(/^\s*(-?\d+)\s*,\s*(-?\d+)\s*$/);
  return found && found.slice(1).map(Number);
}

function block(start, end) {
  const [xs, ys] = [0, 1].map((axis) =>
    Array.from({ length: Math.abs(start[axis] - end[axis]) + 1 }, (_, at) => Math.min(start[axis], end[axis]) + at),
  );
  return xs.flatMap((x) => ys.map((y) => [x, y]));
}
function without(list, others) {
  const gone = new Set(others.map(String));
  return list.filter((square) => !gone.has(String(square)));
}

// `layout` is where the server put everyone. While the draft cannot be read, the last one stays.
export function Ground({ draft, grid, layout, cast, edit }) {
  const known = useRef();
  known.current = layout ?? known.current;
  const map = grid ? { left: 0, top: 0, width: Number(grid.width), height: Number(grid.height), walls: grid.walls ?? [] } : known.current?.map;
  const sheets = draft.sides.flatMap((side) => side.fighters.filter((sheet) => !sitsOut(sheet)).map((sheet) => ({ sheet, side: side.name })));
  const tokens = sheets.flatMap(({ sheet, side }) => {
    const found = known.current?.places[sheet.name?.trim()] ?? (squareOf(sheet) ? [{ name: sheet.name || "?" }] : []);
    const alone = found.length === 1 && squareOf(sheet); // which need not wait for the server
    return found.map(({ name, at }) => ({ name, side, sheet, at: alone || at, hidden: sheet.hidden }));
  });
  const drawable = map && [map.width, map.height].every((size) => Number.isInteger(size) && size > 0) && (tokens.length || map.width * map.height <= WHOLE ** 2);
  return drawable && html`<${Drawing} ...${{ map, tokens, cast, edit }} tools=${{ ...PLACE, ...(grid && WALL_TOOLS) }} />`;
}

function Drawing({ map, tokens, tools, cast, edit }) {
  const [chosen, setTool] = useState();
  const [held, setHeld] = useState(); // whom a click has picked up
  const tool = chosen in tools ? chosen : "Place";
  const drawing = tool in WALL_TOOLS;
  const board = useBoard(map, tokens);
  const { cursor, tokenAt, isWall } = board;
  const tokensOf = (sheet) => tokens.filter((each) => each.sheet.name === sheet.name);

  function setWalls(changed) {
    edit((now) => ({ ...now, settings: { ...now.settings, map: { ...now.settings.map, walls: changed(now.settings.map.walls ?? []) } } }));
  }
  // Those with no place of their own stand by whoever has one, so all are given theirs, and nobody else moves.
  function place(moved, square) {
    const spot = (sheet) => (sheet.name === moved.name ? square : (squareOf(sheet) ?? tokensOf(sheet)[0]?.at));
    edit((now) => withSheets(now, (sheet) => (spot(sheet) ? { ...sheet, at: spot(sheet).map(String) } : sheet)));
    setHeld(null);
  }
  function act(start, end) {
    const moving = tokenAt(start) ?? tokens.find((each) => each.name === held);
    if (tool === "Wall") setWalls((walls) => [...walls, ...without(block(start, end), [...walls, ...tokens.map((each) => each.at)])]);
    else if (tool === "Erase") setWalls((walls) => without(walls, block(start, end)));
    else if (same(start, end) && tokenAt(end)) setHeld(moving.name === held ? null : moving.name);
    else if (moving && !isWall(end) && (tokenAt(end)?.sheet ?? moving.sheet) === moving.sheet) place(moving.sheet, end);
  }
  const split = ({ count, ...group }) => (sheet) =>
    sheet.name === group.name ? tokensOf(group).map(({ name, at }) => ({ ...group, name, at: at.map(String) })) : sheet;

  const sheets = [...new Set(tokens.map((each) => each.sheet))];
  const there = tokenAt(cursor)?.name ?? (isWall(cursor) ? "wall" : "floor");
  return html`<section class="card map" aria-label="Walls and places">
    <header>
      <h2>Walls and places</h2>
      <${Tools} ...${{ tools, tool }} set=${(each) => (setTool(each), setHeld(null))} />
    </header>
    <${Board}
      ...${{ board, cast, act, drawing }}
      home=${tokens[0]?.at}
      live
      movable=${() => true}
      marks=${({ name }) => ({ chosen: name === held })}
      hint=${cursor ? `[${cursor.join(", ")}] ${there}` : tools[tool]}
    />
    <p class="row">
      <button
        aria-disabled=${!sheets.some(squareOf)}
        title="Each side then stands together"
        onClick=${() => edit((now) => withSheets(now, ({ at, ...sheet }) => sheet))}
      >
        Clear places
      </button>
      ${sheets
        .filter((sheet) => namesOf(sheet).length > 1)
        .map(
          (sheet) =>
            html`<button title="A group moves as one. This gives each a sheet of its own." onClick=${() => edit((now) => withSheets(now, split(sheet)))}>
              Place each ${sheet.name} singly
            </button>`,
        )}
    </p>
  </section>`;
}
