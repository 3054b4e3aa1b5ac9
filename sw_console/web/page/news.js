/** What is shown over the map: a roll's dice and a message for a moment, and a passage until it is closed. */

import { topDialog } from "./dialogs.js";
import { byId, classesOf, html, iconButton, svg } from "./dom.js";
import { words } from "./models.js";
import { withAsides } from "./text.js";

/** @import {LogRow} from "./models.js" */

/** The pips of each face, as places on a grid of three by three. */
const PIPS = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];
const MOST_DICE = 24;
const MOST_QUEUED = 6;
const [HURRIED_MS, ROLL_MS, MESSAGE_MS] = [1800, 4500, 6000];
/** @type {LogRow[]} */
let rolls = [];
let rollTimer = 0;
let messageTimer = 0;

/**
 * @param {number} face
 * @param {string} classes
 */
function die(face, classes) {
  const pips = PIPS[face]?.map((at) =>
    svg("circle", { cx: 5.5 + (at % 3) * 4.5, cy: 5.5 + Math.floor(at / 3) * 4.5, r: 1.7 }),
  );
  const marks = pips ?? [svg("text", { x: 10, y: 10 }, String(face))];
  return svg("svg", { class: classes, viewBox: "0 0 20 20" }, svg("rect", { width: 20, height: 20, rx: 4 }), ...marks);
}

function showNextRoll() {
  const row = rolls.shift();
  rollTimer = 0;
  if (!row?.roll) return byId("roll").replaceChildren();
  const { special = [], faces = [], total } = row.roll;
  const dice = [...special.map((face) => die(face, "die special")), ...faces.map((face) => die(face, "die"))];
  const sum = total !== undefined && html("b", {}, String(total));
  const caption = html("p", { class: classesOf(row.style) }, ...withAsides(row.text));
  byId("roll").replaceChildren(
    html("div", {}, html("div", { class: "dice" }, ...dice.slice(0, MOST_DICE), sum), caption),
  );
  rollTimer = setTimeout(showNextRoll, rolls.length ? HURRIED_MS : ROLL_MS);
}

/**
 * Show each roll in turn. After a flurry of them only the last few are shown, so that the screen keeps up with play.
 * @param {LogRow[]} rows
 */
export function showRolls(rows) {
  const fresh = rows.filter((each) => each.roll);
  if (!fresh.length) return;
  const isIdle = !rolls.length;
  rolls = [...rolls, ...fresh].slice(-MOST_QUEUED);
  if (!isIdle) return;
  clearTimeout(rollTimer);
  showNextRoll();
}

export function closePassages() {
  byId("passages").replaceChildren();
}

/**
 * Show what the GM has read out or handed over, after any earlier passages that are still open.
 * @param {LogRow[]} rows
 */
export function showPassages(rows) {
  if (!rows.length) return;
  const card = byId("passages");
  const fresh = rows.map(({ text }) => html("p", {}, text));
  const all = [...card.querySelectorAll("p"), ...fresh].slice(-Math.max(MOST_QUEUED, fresh.length));
  card.replaceChildren(html("div", {}, ...all), iconButton("close", words.close, { click: closePassages }));
  card.scrollTop = fresh[0].offsetTop - all[0].offsetTop;
}

/** Take any roll and passage off the screen, as after an undo. */
export function forgetNews() {
  closePassages();
  rolls = [];
  clearTimeout(rollTimer);
  showNextRoll();
}

/**
 * Show a message, in the open dialog if there is one. An empty one takes it away.
 * @param {string} text
 * @param {string} style
 */
export function showMessage(text, style = "") {
  clearTimeout(messageTimer);
  document.querySelector(".toast")?.remove();
  if (!text) return;
  const toast = html("p", { class: `toast ${classesOf(style)}`, role: "alert" }, text);
  const head = topDialog()?.querySelector("header");
  if (head) head.after(toast);
  else byId("toast").append(toast);
  messageTimer = setTimeout(() => toast.remove(), MESSAGE_MS + 30 * text.length);
}
