/** Figures on the map, and the marks of a command that is being aimed. */

import { UNIT } from "./camera.js";
import { classesOf, prefersStillness, svg } from "./dom.js";
import { squaresOf } from "./models.js";

/** @import {Figure, Mark, Square} from "./models.js" */

const FACINGS = ["N", "NE", "E", "SE", "S", "SW", "W", "NW"];
const TOKEN = "M0-6.6L3.1-3.3A4.5 4.5 0 1 1-3.1-3.3z";
const LONGEST_NAME = 16;

/** @param {Square} square */
export function centreOf([x, y]) {
  return [(x + 0.5) * UNIT, (y + 0.5) * UNIT];
}

/** @param {Square} square */
export function placed(square) {
  const [x, y] = centreOf(square);
  return `translate(${x}px, ${y}px)`;
}

/** @param {string} facing */
function turned(facing) {
  return `rotate(${45 * FACINGS.indexOf(facing)})`;
}

/**
 * Return a large figure's hull, or the box in which a contact may be, around the figure's own square.
 * @param {Figure} figure
 */
function extent({ box, size, at, facing, contact }) {
  if (!box || !size) return undefined;
  const [x, y] = [((box[0] + box[2]) / 2 - at[0]) * UNIT, ((box[1] + box[3]) / 2 - at[1]) * UNIT];
  if (contact) {
    const side = (box[2] - box[0] + 1) * UNIT;
    return svg("rect", { class: "extent", x: x - side / 2, y: y - side / 2, width: side, height: side, rx: 3 });
  }
  const [length, width] = size.map((each) => (each * UNIT) / 2);
  const shoulder = Math.min(length, width * 1.5) - length;
  const d = `M0 ${-length}L${width} ${shoulder}V${length}H${-width}V${shoulder}z`;
  return svg("path", { class: "extent", d, transform: `translate(${x} ${y}) ${turned(facing)}` });
}

/** @param {Figure} figure */
function token(figure) {
  const isRound = figure.out || figure.contact;
  const size = Math.min(6, 13 / (figure.label.length + 0.6));
  return svg(
    "g",
    { class: "token" },
    figure.acting && svg("circle", { class: "halo", r: 7.8 }),
    figure.marks?.includes("you") && svg("circle", { class: "you", r: 6.2 }),
    isRound
      ? svg("circle", { class: "body", r: 4.4 })
      : svg("path", { class: "body", d: TOKEN, transform: turned(figure.facing) }),
    figure.out && svg("path", { class: "strike", d: "M-3.2 3.2L3.2-3.2" }),
    svg("text", { class: "label", "font-size": size }, figure.label),
    figure.marks?.includes("hurt") && svg("circle", { class: "hurt", cx: 3.9, cy: 3.9, r: 1.8 }),
    figure.badge ? svg("text", { class: "badge", x: 7, y: -5 }, figure.badge) : undefined,
  );
}

/**
 * Draw a figure in its element, and walk it there along its path if it has moved.
 * @param {SVGGElement} element
 * @param {Figure} figure
 * @param {Figure | undefined} before
 */
export function drawFigure(element, figure, before) {
  const states = /** @type {const} */ (["acting", "out", "contact"]).filter((each) => figure[each]);
  const name = figure.name.length > LONGEST_NAME ? `${figure.name.slice(0, LONGEST_NAME - 1)}…` : figure.name;
  element.setAttribute("class", ["figure", classesOf(figure.style), ...states].join(" "));
  element.setAttribute("aria-label", `${figure.name}, ${figure.at.join(",")}, ${figure.facing}`);
  const parts = [extent(figure), token(figure), svg("text", { class: "name" }, name)];
  element.replaceChildren(...parts.filter((each) => each !== undefined));
  element.style.transform = placed(figure.at);
  if (!before || String(before.at) === String(figure.at) || prefersStillness.matches) return;
  const trail = squaresOf(figure.trail);
  const start = trail.findLastIndex((square) => String(square) === String(before.at));
  const path = [before.at, ...(start < 0 ? [] : trail.slice(start + 1, -1)), figure.at];
  const duration = Math.min(1200, 350 + 60 * path.length);
  element.animate(
    path.map((square) => ({ transform: placed(square) })),
    { duration, easing: "ease-in-out" },
  );
}

/** @param {Figure} figure */
export function trailElement(figure) {
  const points = squaresOf(figure.trail).map(centreOf).join(" ");
  return svg("polyline", { class: `trail ${classesOf(figure.style)}`, points });
}

/** @param {Mark} mark */
export function markElement([x, y, shape, style, text = "", facing = "N"]) {
  /** @type {Record<string, () => SVGElement[]>} */
  const shapes = {
    step: () => [svg("circle", { r: 1.4 })],
    target: () => [svg("circle", { r: 7.5 }), svg("path", { d: "M0-10v4M0 10v-4M-10 0h4M10 0h-4" })],
    ghost: () => [svg("path", { d: TOKEN, transform: turned(facing) }), svg("text", {}, text)],
    sign: () => [svg("text", {}, text)],
  };
  const drawn = svg("g", { class: `mark ${shape} ${classesOf(style)}` }, ...shapes[shape]());
  return svg("g", { transform: `translate(${centreOf([x, y])})` }, drawn);
}
