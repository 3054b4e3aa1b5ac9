/** Which part of the map is shown, and the gestures that change it. A drag only ever moves the map. */

import { prefersStillness } from "./dom.js";

/** @import {Square} from "./models.js" */

export const UNIT = 10;
const NEAREST = 96;
const FARTHEST = 0.15;
const TAP_SLOP = 8;
const GLIDE_MS = 450;

export class Camera {
  /** The middle of the view, in squares, and the pixels to a square. */
  x = 0;
  y = 0;
  scale = 24;
  /** @type {[number, number] | undefined} */
  bounds;
  /** @type {Map<number, {x: number, y: number}>} */
  #pointers = new Map();
  /** @type {{x: number, y: number, target: Element} | undefined} The press that may still be a tap. */
  #press;
  #glide = 0;

  /**
   * @param {SVGSVGElement} element
   * @param {() => void} onMove
   * @param {(square: Square, target: Element) => void} onTap
   */
  constructor(element, onMove, onTap) {
    this.element = element;
    this.onMove = onMove;
    element.addEventListener("pointerdown", (event) => this.#pressed(event));
    element.addEventListener("pointermove", (event) => this.#dragged(event));
    element.addEventListener("pointercancel", (event) => this.#pointers.delete(event.pointerId));
    element.addEventListener("pointerup", (event) => {
      const press = this.#pointers.delete(event.pointerId) && this.#press;
      this.#press = undefined;
      if (!press) return;
      const [x, y] = this.#pointAt(press.x, press.y);
      onTap([Math.floor(x), Math.floor(y)], press.target);
    });
    const wheeled = (/** @type {WheelEvent} */ event) => {
      event.preventDefault();
      this.zoom(Math.exp(-event.deltaY / (event.ctrlKey ? 100 : 500)), [event.clientX, event.clientY]);
    };
    element.addEventListener("wheel", wheeled, { passive: false });
  }

  get size() {
    const { width, height } = this.element.getBoundingClientRect();
    return { width: width || 1, height: height || 1 };
  }

  /** The part that is shown, in squares. */
  get view() {
    const columns = this.size.width / this.scale;
    const rows = this.size.height / this.scale;
    return { west: this.x - columns / 2, north: this.y - rows / 2, columns, rows };
  }

  get isHeld() {
    return this.#pointers.size > 0;
  }

  /**
   * @param {number} clientX
   * @param {number} clientY
   */
  #pointAt(clientX, clientY) {
    const { left, top } = this.element.getBoundingClientRect();
    const { west, north } = this.view;
    return [west + (clientX - left) / this.scale, north + (clientY - top) / this.scale];
  }

  /** @param {PointerEvent} event */
  #pressed(event) {
    if (event.button) return;
    cancelAnimationFrame(this.#glide);
    const at = { x: event.clientX, y: event.clientY };
    this.#press = this.isHeld ? undefined : { ...at, target: /** @type {Element} */ (event.target) };
    this.#pointers.set(event.pointerId, at);
    this.element.setPointerCapture(event.pointerId);
  }

  /** @param {PointerEvent} event */
  #dragged(event) {
    const was = this.#pointers.get(event.pointerId);
    const now = { x: event.clientX, y: event.clientY };
    if (!was || (this.#press && Math.hypot(now.x - this.#press.x, now.y - this.#press.y) < TAP_SLOP)) return;
    this.#press = undefined;
    const other = [...this.#pointers].find(([id]) => id !== event.pointerId)?.[1];
    this.#pointers.set(event.pointerId, now);
    this.x -= (now.x - was.x) / this.scale / this.#pointers.size;
    this.y -= (now.y - was.y) / this.scale / this.#pointers.size;
    if (!other) return this.apply();
    const apart = (/** @type {typeof now} */ at) => Math.max(1, Math.hypot(at.x - other.x, at.y - other.y));
    this.zoom(apart(now) / apart(was), [(now.x + other.x) / 2, (now.y + other.y) / 2]);
  }

  /**
   * @param {number} factor
   * @param {[number, number]} [about] A point of the screen that stays where it is.
   */
  zoom(factor, about) {
    cancelAnimationFrame(this.#glide);
    const [x, y] = about ? this.#pointAt(...about) : [this.x, this.y];
    const scale = Math.max(FARTHEST, Math.min(NEAREST, this.scale * factor));
    this.x = x + ((this.x - x) * this.scale) / scale;
    this.y = y + ((this.y - y) * this.scale) / scale;
    this.scale = scale;
    this.apply();
  }

  apply() {
    if (this.bounds) {
      this.x = Math.max(0, Math.min(this.bounds[0], this.x));
      this.y = Math.max(0, Math.min(this.bounds[1], this.y));
    }
    const { west, north, columns, rows } = this.view;
    this.element.setAttribute("viewBox", [west, north, columns, rows].map((each) => each * UNIT).join(" "));
    this.onMove();
  }

  /** @param {Square} square */
  shows([x, y]) {
    const { west, north, columns, rows } = this.view;
    const margin = 24 / this.scale;
    return (
      x >= west + margin && x + 1 <= west + columns - margin && y >= north + margin && y + 1 <= north + rows - margin
    );
  }

  /**
   * Show as many of the squares as fit, from the first, at a scale between two limits.
   * @param {Square[]} squares
   * @param {{least: number, most: number, atOnce?: boolean}} limits
   */
  frame(squares, { least, most, atOnce }) {
    if (!squares.length) return;
    const { width, height } = this.size;
    const margin = Math.min(width, height) * 0.28;
    /** @param {number[]} box */
    const scaleFor = (box) =>
      Math.min((width - margin) / (box[2] - box[0] + 1), (height - margin) / (box[3] - box[1] + 1));
    let box = [...squares[0], ...squares[0]];
    for (const [x, y] of squares) {
      const wider = [Math.min(box[0], x), Math.min(box[1], y), Math.max(box[2], x), Math.max(box[3], y)];
      if (scaleFor(wider) >= least) box = wider;
    }
    const scale = Math.max(least, Math.min(most, scaleFor(box)));
    const middle = [width, height].map((pixels, axis) => {
      const [half, extent] = [pixels / scale / 2, this.bounds?.[axis]];
      const centre = (box[axis] + box[axis + 2] + 1) / 2;
      if (extent === undefined) return centre;
      const beyond = 40 / scale;
      return extent + 2 * beyond < 2 * half
        ? extent / 2
        : Math.max(half - beyond, Math.min(extent - half + beyond, centre));
    });
    this.#glideTo({ x: middle[0], y: middle[1], scale }, atOnce || prefersStillness.matches || document.hidden);
  }

  /**
   * @param {{x: number, y: number, scale: number}} to
   * @param {boolean} atOnce
   */
  #glideTo(to, atOnce) {
    cancelAnimationFrame(this.#glide);
    const from = { x: this.x, y: this.y, scale: this.scale };
    const started = performance.now();
    const step = () => {
      const time = atOnce ? 1 : Math.min(1, (performance.now() - started) / GLIDE_MS);
      const share = 1 - (1 - time) ** 3;
      for (const key of /** @type {const} */ (["x", "y", "scale"]))
        this[key] = from[key] + (to[key] - from[key]) * share;
      this.apply();
      if (time < 1) this.#glide = requestAnimationFrame(step);
    };
    step();
  }
}
