// A map's frame. The browser scrolls it, so a finger that reaches its edge goes on to scroll the page. This adds the zoom.
import { useLayoutEffect, useRef } from "./lib.js";

const LARGEST = 96; // px a square, as all of these are
const FOR_A_FINGER = { least: 34, usual: 42 }; // it opens whole if that leaves the least, and otherwise at the usual
const FOR_A_MOUSE = { least: 14, usual: 24 };

const middle = ({ left, top, width, height }) => [left + width / 2, top + height / 2];
const spread = ([one, other]) => Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY) || 1;
const between = ([one, other]) => [(one.clientX + other.clientX) / 2, (one.clientY + other.clientY) / 2];

// `frame` is for the element round the svg. It opens on the square `home`, and follows that if it leaves the view.
export function useZoom({ left, top, width, height }, home) {
  const frame = useRef();
  const view = useRef({}).current; // the `size` of a square, the one that was `chosen`, and the place at the `centre`
  const svg = () => frame.current.firstElementChild;
  const frameMiddle = () => middle(frame.current.getBoundingClientRect());

  // In squares, for a point of the screen.
  function placeAt([x, y]) {
    const drawn = svg().getBoundingClientRect();
    return [left + (x - drawn.left) / view.size, top + (y - drawn.top) / view.size];
  }
  function put(place, point = frameMiddle()) {
    const now = placeAt(point);
    frame.current.scrollBy(...[0, 1].map((axis) => Math.round((place[axis] - now[axis]) * view.size)));
    onScroll();
  }
  const onScroll = () => (view.centre = placeAt(frameMiddle()));

  // Sizes the squares, and then has `place` at `point` of the screen.
  function draw(place, point) {
    const { offsetWidth, offsetHeight } = frame.current;
    const whole = Math.min((offsetWidth - 1) / width, (offsetHeight - 1) / height);
    const { least, usual } = matchMedia("(pointer: coarse), (max-width: 46rem)").matches ? FOR_A_FINGER : FOR_A_MOUSE;
    view.size = Math.max(whole, Math.min(view.chosen ?? (whole < least ? usual : whole), LARGEST), 1);
    Object.assign(svg().style, { width: `${width * view.size}px`, height: `${height * view.size}px` });
    put(place, point);
  }
  function zoom(factor, point = frameMiddle(), place = placeAt(point)) {
    view.chosen = view.size * factor;
    draw(place, point);
  }
  const centreOf = ([x, y]) => [x + 0.5, y + 0.5];
  const start = centreOf(home ?? [left + width / 2, top + height / 2]);
  function reset() {
    view.chosen = null;
    draw(start);
  }
  // The least and the greatest place in view.
  function corners() {
    const { left, top } = frame.current.getBoundingClientRect();
    return [placeAt([left, top]), placeAt([left + frame.current.clientWidth, top + frame.current.clientHeight])];
  }
  function reveal(square) {
    const room = [frame.current.clientWidth, frame.current.clientHeight].map((px) => px / view.size / 2 - 0.4);
    if (centreOf(square).some((at, axis) => Math.abs(at - view.centre[axis]) > room[axis])) put(centreOf(square));
  }

  // A trackpad's pinch comes as this too. A plain wheel scrolls.
  function onWheel(event) {
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    zoom(2 ** (-Math.max(-30, Math.min(event.deltaY, 30)) / 100), [event.clientX, event.clientY]);
  }
  function pinch(event) {
    const { touches } = event;
    if (touches.length !== 2) return (view.pinch = null);
    if (event.cancelable) event.preventDefault();
    if (event.type === "touchstart" || !view.pinch) view.pinch = { ratio: view.size / spread(touches), place: placeAt(between(touches)) };
    else zoom((view.pinch.ratio * spread(touches)) / view.size, between(touches), view.pinch.place);
  }

  useLayoutEffect(() => {
    const open = new AbortController();
    const listeners = { scroll: onScroll, wheel: onWheel, touchstart: pinch, touchmove: pinch };
    for (const name in listeners) frame.current.addEventListener(name, listeners[name], { passive: false, signal: open.signal });
    const redraw = () => draw(view.centre ?? start);
    const resizing = new ResizeObserver(redraw);
    resizing.observe(frame.current, { box: "border-box" });
    redraw();
    return () => (open.abort(), resizing.disconnect());
  }, [left, top, width, height]);
  useLayoutEffect(() => void (home && reveal(home)), [String(home)]);
  return { frame, corners, placeAt, put, zoom, reset, reveal };
}
