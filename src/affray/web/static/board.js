// A grid with its walls and tokens, worked by mouse, finger or keyboard. The table and the set-up page each say what a click and a drag do.
import { html, useEffect, useRef, useState } from "./lib.js";
import { initials, sideClass } from "./sides.js";
import { useZoom } from "./zoom.js";

const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const CLOSER = 1.4;
const ZOOMS = { "+": CLOSER, "=": CLOSER, "-": 1 / CLOSER };
const SLIP = 8; // px that a pointer can move in a click
const MARGIN = 15; // squares
export const WHOLE = 60; // squares a side

export const WALL_TOOLS = {
  Wall: "Click a square, or drag across a block, to wall it up.",
  Erase: "Click or drag to take walls away.",
};

export const same = (one, other) => Boolean(one && other) && one[0] === other[0] && one[1] === other[1];
export const squares = (list) => list.map(([x, y]) => `M${x} ${y}h1v1h-1z`).join("");

function span(start, size, spots) {
  if (size <= WHOLE || !spots.length) return [start, size];
  const low = Math.max(start, Math.min(...spots) - MARGIN);
  return [low, Math.min(start + size, Math.max(...spots) + MARGIN + 1) - low];
}

// `tokens` are fighters, the topmost last. Of a large map, only the part round them and any other `spots` is drawn.
export function useBoard(map, tokens, spots = []) {
  const [cursor, setCursor] = useState(); // the square under the pointer, or the keyboard's
  const [from, setFrom] = useState(); // where a drag began
  const all = [...tokens.map((each) => each.at), ...spots];
  const [left, width] = span(map.left, map.width, all.map(([x]) => x));
  const [top, height] = span(map.top, map.height, all.map(([, y]) => y));
  const inside = ([x, y]) => [Math.max(left, Math.min(x, left + width - 1)), Math.max(top, Math.min(y, top + height - 1))];
  const shows = (square) => same(square, inside(square));
  const tokenAt = (square) => tokens.findLast((each) => same(each.at, square));
  const isWall = (square) => map.walls.some((each) => same(each, square));
  return { walls: map.walls, tokens, left, top, width, height, inside, shows, tokenAt, isWall, cursor, setCursor, from, setFrom };
}

export const Tools = ({ tools, tool, set }) =>
  html`<div class="segments" role="group" aria-label="Map tool">
    ${Object.keys(tools).map((each) => html`<button aria-pressed=${each === tool} onClick=${() => set(each)}>${each}</button>`)}
  </div>`;

// A mouse drags a token that is `movable`, and otherwise the map. A finger drags no token, since a scroll may start on one.
function useGestures({ board, view, act, home, drawing, movable }) {
  const { left, top, inside, shows, tokenAt, cursor, setCursor, from, setFrom } = board;
  const press = useRef(); // the pointer that is down, or was last
  const point = (event) => [event.clientX, event.clientY];
  const under = (event) => view.placeAt(point(event)).map(Math.floor);
  const drop = () => ((press.current = null), setFrom(null));
  return {
    onPointerDown(event) {
      const [square, byTouch] = [under(event), event.pointerType !== "mouse"];
      if (event.button || !event.isPrimary || event.target === event.currentTarget || !shows(square)) return drop();
      const drags = drawing || (!byTouch && tokenAt(square) && movable(tokenAt(square)));
      press.current = { square, byTouch, drags, began: point(event), place: view.placeAt(point(event)) };
      if (!byTouch) event.currentTarget.setPointerCapture(event.pointerId);
      if (drags) setFrom(square);
      setCursor(square);
    },
    onPointerMove(event) {
      const held = event.buttons && press.current;
      if (held && !held.drags) held.pans ||= Math.hypot(event.clientX - held.began[0], event.clientY - held.began[1]) > SLIP;
      if (held?.pans) held.byTouch || view.put(held.place, point(event));
      else if (!same(cursor, inside(under(event)))) setCursor(inside(under(event)));
    },
    onPointerUp(event) {
      if (!press.current?.drags) return;
      act(press.current.square, inside(under(event)), press.current.byTouch);
      drop();
    },
    // It is the browser that tells a tap from a scroll.
    onClick() {
      const { square, byTouch, pans } = press.current ?? {};
      if (square && !pans) act(square, square, byTouch);
      drop();
    },
    onPointerCancel: drop,
    onPointerLeave: () => setCursor(null),
    onBlur: () => setCursor(null),
    onKeyDown(event) {
      if (event.ctrlKey || event.metaKey || event.altKey) return;
      const here = cursor ?? home ?? [left, top];
      const next = event.key in STEPS && inside(here.map((at, axis) => at + STEPS[event.key][axis]));
      if (next) setCursor(next), view.reveal(next);
      else if (event.key in ZOOMS) view.zoom(ZOOMS[event.key]);
      else if (event.key === "Enter" || event.key === " ") act(here, here);
      else if (event.key === "Escape" && from) drop();
      else return;
      event.preventDefault();
    },
  };
}

// `act` gets the squares where a click or drag began and ended, and whether it was by touch. The view and the keyboard begin at
// `home`. `shading` goes under the grid, and `children` over the tokens. `marks` gives a token's, and `offers` go under the map.
export function Board({ board, cast, act, home, live, drawing, movable, marks, shading, children, hint, offers }) {
  const { walls, tokens, left, top, width, height, shows, tokenAt, cursor, from } = board;
  const view = useZoom(board, home);
  const gestures = useGestures({ board, view, act, home, drawing, movable });
  const dragged = !drawing && cursor && tokenAt(from);
  const corner = drawing && from ? from : cursor;
  const lines = (length, line) => Array.from({ length }, (_, at) => line(at)).join("");
  return html`<div
      ref=${view.frame}
      class="board ${live ? "live" : ""} ${drawing ? "drawing" : ""}"
      style=${{ aspectRatio: `${width} / ${height}` }}
      tabindex="0"
      role="application"
      aria-label="Map: the arrow keys choose a square, Enter clicks it, and plus and minus zoom"
      ...${gestures}
    >
      <svg viewBox="${left} ${top} ${width} ${height}">
        <rect class="floor" x=${left} y=${top} width=${width} height=${height} />
        ${shading}
        <path class="grid" d=${lines(width + 1, (x) => `M${left + x} ${top}v${height}`) + lines(height + 1, (y) => `M${left} ${top + y}h${width}`)} />
        <path class="walls" d=${squares(walls.filter(shows))} />
        ${tokens.map(
          (each) =>
            html`<${Token}
              key=${each.name}
              fight=${cast}
              fighter=${each}
              at=${each === dragged ? cursor : each.at}
              covered=${each.status === "down" && tokenAt(each.at) !== each}
              ...${marks(each)}
            />`,
        )}
        ${children}
        <${Beyond} ...${{ view, board, cast }} />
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
      </svg>
    </div>
    <footer class=${offers ? "offering" : ""}>
      ${offers || html`<p class="hint" aria-live="polite">${hint}</p>`}
      <div class="segments" role="group" aria-label="Zoom">
        <button aria-label="Zoom out" title="Zoom out" onClick=${() => view.zoom(1 / CLOSER)}>−</button>
        <button aria-label="Zoom in" title="Zoom in" onClick=${() => view.zoom(CLOSER)}>+</button>
        <button aria-label="Reset the view" title="Reset the view" onClick=${view.reset}>◎</button>
      </div>
    </footer>`;
}

// An arrow at the edge of the view points to each standing fighter who is out of it.
function Beyond({ view, board: { tokens, left, top, width, height }, cast }) {
  const [corners, setCorners] = useState();
  useEffect(() => {
    const frame = view.frame.current;
    const measure = () => setCorners(view.corners());
    const resizing = new ResizeObserver(measure);
    for (const each of [frame, frame.firstElementChild]) resizing.observe(each);
    frame.addEventListener("scroll", measure);
    return () => (resizing.disconnect(), frame.removeEventListener("scroll", measure));
  }, [left, top, width, height]);
  if (!corners) return null;
  const [low, high] = corners;
  const within = (place, inset) => place.map((at, axis) => Math.max(low[axis] + inset, Math.min(at, high[axis] - inset)));
  return tokens.map(({ name, side, status, at }) => {
    const place = at.map((each) => each + 0.5);
    if (status === "down" || same(place, within(place, 0))) return null;
    const [x, y] = within(place, 0.25);
    const angle = (Math.atan2(place[1] - y, place[0] - x) * 180) / Math.PI;
    return html`<path key=${name} class="beyond ${sideClass(cast, side)}" transform="translate(${x} ${y}) rotate(${angle})" d="M.2 0l-.36.24v-.48z"><title>${name}</title></path>`;
  });
}

// A body that is `covered` shows in the corner of its square.
function Token({ fight, fighter, at: [x, y], covered, reached, chosen }) {
  const round = fighter.side === fight.players;
  const shape = (kind, half) =>
    html`<rect class=${kind} x=${-half} y=${-half} width=${2 * half} height=${2 * half} rx=${round ? half : 0.1} />`;
  const down = fighter.status === "down";
  return html`<g
    class="token ${sideClass(fight, fighter.side)} ${down ? "down" : ""} ${fighter.hidden ? "unseen" : ""}"
    transform="translate(${x + 0.5} ${y + 0.5})${covered ? " translate(.36 .36) scale(.55)" : ""}"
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
