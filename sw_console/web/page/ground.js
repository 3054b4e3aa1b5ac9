/** The map's ground, which comes in pieces of 16 by 16 cells, and the tiles of its picture. */

import { UNIT } from "./camera.js";
import { classesOf, svg } from "./dom.js";

export const CHUNK = 16;

/**
 * The shape on a square of each kind, from its north-west corner.
 * @type {Record<string, string>}
 */
const SHAPES = {
  door: "m1 1h8v8h-8z",
  "open-door": "m1.5 1.5h7v7h-7zm1 1v5h5v-5z",
  "locked-door": "m1 1h8v8h-8zm3.3 4l-.7 2.6h2.8l-.7-2.6a1.4 1.4 0 1 0-1.4 0z",
  window: "m1.5 1.5h3v3h-3zm4 0h3v3h-3zm0 4h3v3h-3zm-4 0h3v3h-3z",
  cover: "m2.5 1h5l1.5 1.5v5l-1.5 1.5h-5l-1.5-1.5v-5z",
  rough: "m2 3l1-1 1 1-1 1zm4 1l1-1 1 1-1 1zm-2.5 3.5l1-1 1 1-1 1z",
  plants: "m5 1.5l3 6h-6z",
  water: "m2 5q1.5-2 3 0t3 0q-1.5 3-3 .6t-3-.6z",
  goal: "m5 2.5l2.5 2.5-2.5 2.5-2.5-2.5z",
};
const LAYERS = ["fill", "shape", "remembered", "tint"];

/**
 * @param {string} key `west,north,zoom`
 * @param {import("./models.js").Chunk} chunk
 */
export function chunkElement(key, [looks, runs]) {
  const [west, north, zoom] = key.split(",").map(Number);
  /** @type {Map<string, string>} */
  const paths = new Map();
  const add = (/** @type {string} */ classes, /** @type {string} */ path) =>
    paths.set(classes, (paths.get(classes) ?? "") + path);
  const signs = [];
  for (let run = 0, cell = 0; run < runs.length; run += 2) {
    const [kind, isRemembered, tint, sign, style] = looks[runs[run]].split("|");
    for (const end = cell + runs[run + 1]; cell < end; ) {
      const [x, y] = [(cell % CHUNK) * UNIT, Math.floor(cell / CHUNK) * UNIT];
      const length = Math.min(end - cell, CHUNK - (cell % CHUNK));
      const strip = `M${x} ${y}h${length * UNIT}v${UNIT}h${-length * UNIT}z`;
      if (kind !== "open") add(`fill ${kind}`, strip);
      if (isRemembered) add("remembered", strip);
      if (tint && kind !== "wall" && kind !== "outside") add(`tint ${classesOf(tint)}`, strip);
      for (let along = x; along < x + length * UNIT; along += UNIT) {
        if (kind in SHAPES) add(`shape ${kind}`, `M${along} ${y}${SHAPES[kind]}`);
        if (sign) signs.push(svg("text", { class: `sign ${classesOf(style)}`, x: along + 5, y: y + 5 }, sign));
      }
      cell += length;
    }
  }
  const depth = (/** @type {string} */ classes) => LAYERS.indexOf(classes.split(" ")[0]);
  const drawn = [...paths].sort(([a], [b]) => depth(a) - depth(b)).map(([name, d]) => svg("path", { class: name, d }));
  return svg("g", { transform: `translate(${west * UNIT} ${north * UNIT}) scale(${zoom})` }, ...drawn, ...signs);
}

/**
 * @param {string} key `west,north`
 * @param {string} address
 */
export function tileElement(key, address) {
  const [x, y] = key.split(",").map((each) => Number(each) * UNIT);
  const side = CHUNK * UNIT + 0.3; // so that no seam shows between two tiles
  return svg("image", { href: address, x, y, width: side, height: side });
}
