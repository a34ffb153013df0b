// A grid with its walls and tokens, worked by pointer or keyboard. The table and the set-up page each say what a drag does.
import { html, useState } from "./lib.js";
import { initials, sideClass } from "./sides.js";

const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const MARGIN = 7;

export const WALL_TOOLS = {
  Wall: "Click a square, or drag across a block, to wall it up.",
  Erase: "Click or drag to take walls away.",
};

export const same = (one, other) => Boolean(one && other) && one[0] === other[0] && one[1] === other[1];
export const squares = (list) => list.map(([x, y]) => `M${x} ${y}h1v1h-1z`).join("");

function span(start, size, spots, whole) {
  if (size <= whole || !spots.length) return [start, size];
  const low = Math.max(start, Math.min(...spots) - MARGIN);
  return [low, Math.min(start + size, Math.max(...spots) + MARGIN + 1) - low];
}

// Of a map with more than `whole` squares a side, only the part round the `spots` is drawn.
export function useBoard(map, spots, whole) {
  const [cursor, setCursor] = useState(); // the square under the pointer, or the keyboard's
  const [from, setFrom] = useState(); // where a drag began
  const [left, width] = span(map.left, map.width, spots.map(([x]) => x), whole);
  const [top, height] = span(map.top, map.height, spots.map(([, y]) => y), whole);
  const inside = ([x, y]) => [Math.max(left, Math.min(x, left + width - 1)), Math.max(top, Math.min(y, top + height - 1))];
  const shows = (square) => same(square, inside(square));
  return { walls: map.walls, left, top, width, height, inside, shows, cursor, setCursor, from, setFrom };
}

export const Tools = ({ tools, tool, set }) =>
  html`<div class="segments" role="group" aria-label="Map tool">
    ${Object.keys(tools).map((each) => html`<button aria-pressed=${each === tool} onClick=${() => set(each)}>${each}</button>`)}
  </div>`;

// `act` gets the squares where a drag began and ended. The keyboard begins at `home`. `shading` goes under the grid.
export function Board({ board, act, home, live, drawing, shading, children }) {
  const { walls, left, top, width, height, inside, shows, cursor, setCursor, from, setFrom } = board;
  function under(event) {
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(event.currentTarget.getScreenCTM().inverse());
    return [Math.floor(x), Math.floor(y)];
  }
  const handlers = {
    onPointerDown(event) {
      if (event.button || !shows(under(event))) return;
      event.currentTarget.setPointerCapture(event.pointerId);
      setFrom(under(event));
      setCursor(under(event));
    },
    onPointerMove: (event) => same(cursor, inside(under(event))) || setCursor(inside(under(event))),
    onPointerUp(event) {
      if (from) act(from, inside(under(event)));
      setFrom(null);
    },
    onPointerCancel: () => setFrom(null),
    onPointerLeave: () => setCursor(null),
    onBlur: () => setCursor(null),
    onKeyDown(event) {
      const here = cursor ?? home ?? [left, top];
      const step = STEPS[event.key];
      if (step) setCursor(inside([here[0] + step[0], here[1] + step[1]]));
      else if (event.key === "Enter" || event.key === " ") act(here, here);
      else if (event.key === "Escape") setFrom(null);
      else return;
      event.preventDefault();
    },
  };
  const corner = drawing && from ? from : cursor;
  const lines = (length, line) => Array.from({ length }, (_, at) => line(at)).join("");
  return html`<svg
    viewBox="${left} ${top} ${width} ${height}"
    class=${live ? "live" : ""}
    tabindex="0"
    role="application"
    aria-label="Map: the arrow keys choose a square, and Enter clicks it"
    ...${handlers}
  >
    <rect class="floor" x=${left} y=${top} width=${width} height=${height} />
    ${shading}
    <path
      class="grid"
      d=${lines(width + 1, (x) => `M${left + x} ${top}v${height}`) + lines(height + 1, (y) => `M${left} ${top + y}h${width}`)}
    />
    <path class="walls" d=${squares(walls.filter(shows))} />
    ${children}
    ${
      cursor &&
      html`<rect
        class="cursor"
        x=${Math.min(corner[0], cursor[0])}
        y=${Math.min(corner[1], cursor[1])}
        width=${Math.abs(corner[0] - cursor[0]) + 1}
        height=${Math.abs(corner[1] - cursor[1]) + 1}
      />`
    }
  </svg>`;
}

export function Token({ fight, fighter, at: [x, y], reached, chosen }) {
  const round = fighter.side === fight.players;
  const shape = (kind, half) =>
    html`<rect class=${kind} x=${-half} y=${-half} width=${2 * half} height=${2 * half} rx=${round ? half : 0.1} />`;
  const down = fighter.status === "down";
  return html`<g
    class="token ${sideClass(fight, fighter.side)} ${down ? "down" : ""} ${fighter.hidden ? "unseen" : ""}"
    transform="translate(${x + 0.5} ${y + 0.5})"
    data-name=${fighter.name}
  >
    ${fighter.name === fight.turn && !fight.clash && shape("ring", 0.46)} ${shape("body", 0.37)}
    <text transform="scale(0.02)">${initials(fighter.name)}</text>
    ${down && html`<path class="cross" d="M-.3-.3l.6.6M.3-.3l-.6.6" />`}
    ${
      (reached || chosen) &&
      html`<path
        class="sights ${chosen ? "chosen" : ""}"
        d="M-.47-.22v-.25h.25M.22-.47h.25v.25M.47.22v.25h-.25M-.22.47h-.25v-.25"
      />`
    }
  </g>`;
}
