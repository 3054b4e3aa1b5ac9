/** Signs at the map's edge for the figures that are out of view. */

import { UNIT } from "./camera.js";
import { classesOf, svg } from "./dom.js";

/** @import {Camera} from "./camera.js" */
/** @import {Figure} from "./models.js" */

const MOST_SIGNS = 10;
const POINTER = "M20 0L10 10A14 14 0 1 1 10-10z";
/** In pixels: the least distance between two signs, and the room that the map's own controls take. */
const [APART, SIDE, CAPTIONS, TOOLS_WIDTH, TOOLS_HEIGHT] = [34, 22, 62, 50, 185];

/**
 * @param {Camera} camera
 * @param {Figure} figure
 * @param {[number, number]} pixel Where the sign goes, from the map's top left corner.
 * @param {number} bearing In radians, clockwise from the east.
 */
function sign(camera, figure, [x, y], bearing) {
  const { west, north } = camera.view;
  const transform = `translate(${west * UNIT} ${north * UNIT}) scale(${UNIT / camera.scale}) translate(${x} ${y})`;
  return svg(
    "g",
    { class: `edge ${classesOf(figure.style)}`, transform, "data-at": String(figure.at) },
    svg("title", {}, figure.name),
    svg("path", { d: POINTER, transform: `rotate(${(bearing * 180) / Math.PI})` }),
    svg("text", {}, figure.label),
  );
}

/**
 * Return a sign for each figure that is out of view, the nearest first, leaving out any that has no room.
 * @param {Camera} camera
 * @param {Figure[]} figures
 */
export function edgeSigns(camera, figures) {
  const { width, height } = camera.size;
  const [across, down] = [width / 2 - SIDE, Math.max(SIDE, height / 2 - CAPTIONS)];
  const all = figures
    .filter((figure) => !figure.minor)
    .map((figure) => ({
      figure,
      east: (figure.at[0] + 0.5 - camera.x) * camera.scale,
      south: (figure.at[1] + 0.5 - camera.y) * camera.scale,
    }))
    .sort((a, b) => Math.hypot(a.east, a.south) - Math.hypot(b.east, b.south));
  const isShown = (/** @type {(typeof all)[0]} */ { east, south }) =>
    Math.abs(east) <= width / 2 && Math.abs(south) <= height / 2;
  const taken = all.filter(isShown).map(({ east, south }) => [width / 2 + east, height / 2 + south]);
  /** @type {SVGElement[]} */
  const signs = [];
  for (const { figure, east, south } of all.filter((each) => !isShown(each))) {
    const share = Math.min(across / Math.abs(east), down / Math.abs(south));
    const line = height / 2 + south * share;
    const x = Math.min(width / 2 + east * share, width - SIDE - (line < TOOLS_HEIGHT ? TOOLS_WIDTH : 0));
    const isFree = (/** @type {number} */ y) => taken.every((other) => Math.hypot(other[0] - x, other[1] - y) >= APART);
    const y = [line, line - APART, line + APART].find(isFree);
    if (y === undefined) continue;
    taken.push([x, y]);
    if (signs.push(sign(camera, figure, [x, y], Math.atan2(south, east))) === MOST_SIGNS) break;
  }
  return signs;
}
