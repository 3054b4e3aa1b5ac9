/** A board: a ring of spaces, with the score, the chosen space and the groups inside it. */

import { byId, classesOf, html, prefersStillness, refill } from "./dom.js";
import { act } from "./socket.js";
import { textOf } from "./text.js";

/** @import {Board, Span} from "./models.js" */

const LONGEST_NAME = 9;
const MOST_ZOOM = 3;
let zoom = 1;

/**
 * Enlarge the board, which then scrolls.
 * @param {number} factor
 * @param {number} clientX With `clientY`, a point of the screen that stays where it is.
 * @param {number} clientY
 */
function zoomBoard(factor, clientX, clientY) {
  const [frame, before] = [byId("board"), zoom];
  const { left, top } = frame.getBoundingClientRect();
  const [x, y] = [clientX - left, clientY - top];
  const [fromLeft, fromTop] = [frame.scrollLeft + x, frame.scrollTop + y];
  zoom = Math.max(1, Math.min(MOST_ZOOM, zoom * factor));
  frame.style.setProperty("--zoom", String(zoom));
  frame.scrollTo((fromLeft * zoom) / before - x, (fromTop * zoom) / before - y);
}

/** Have two fingers zoom the board, and not the whole page. */
export function setUpBoard() {
  let apart = 0;
  const pinched = (/** @type {TouchEvent} */ event) => {
    if (event.touches.length !== 2) return;
    if (event.cancelable) event.preventDefault();
    const [a, b] = [event.touches[0], event.touches[1]];
    const now = Math.max(1, Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY));
    if (event.type === "touchmove" && apart)
      zoomBoard(now / apart, (a.clientX + b.clientX) / 2, (a.clientY + b.clientY) / 2);
    apart = now;
  };
  byId("board").addEventListener("touchstart", pinched, { passive: false });
  byId("board").addEventListener("touchmove", pinched, { passive: false });
}

/**
 * @param {Span} span
 * @param {string} classes
 */
function piece([text, style = ""], classes) {
  return html(
    "span",
    { class: `${classes} ${classesOf(style.split(" ")[0])}`, "data-piece": text },
    html("b", {}, text),
  );
}

/**
 * @param {Board} board
 * @param {number} number
 */
function spaceElement(board, number) {
  const { names, style, place, price, owner, tokens = [], held = [] } = board.spaces[number];
  const isChoice = board.choices.includes(number);
  const label = [names[0], textOf(owner), ...[...tokens, ...held].map(([text]) => text)].filter(Boolean).join(", ");
  const states = [board.choices.length && (isChoice ? "choice" : "faded"), owner && `owned ${classesOf(owner[0][1])}`];
  const attributes = {
    type: "button",
    class: ["space", ...states].filter(Boolean).join(" "),
    "aria-label": label,
    "aria-current": number === board.cursor && "true",
    click: () => act("point", { x: number }),
  };
  const name = names.find((each) => each.length <= LONGEST_NAME) ?? names.at(-1);
  const short = names.find((each) => each.length <= 5) ?? names.at(-1)?.slice(0, 4);
  const element = html(
    "button",
    attributes,
    html(
      "span",
      { class: `band ${classesOf(style)}` },
      html("span", { class: "long" }, name),
      html("span", { class: "short" }, short),
    ),
    html("span", { class: owner ? "owner" : "price" }, owner ? textOf(owner) : price ? String(price) : ""),
    html(
      "span",
      { class: "pieces" },
      ...tokens.map((each) => piece(each, "piece")),
      ...held.map((each) => piece(each, "piece held")),
    ),
  );
  element.style.gridArea = `${place[1] + 1} / ${place[0] + 1}`;
  return element;
}

/** @param {Board} board */
function middle({ score, groups, spaces, cursor, name, facts }) {
  const [left, right] = score.labels.map(([, style]) => classesOf(style));
  const steps = Array.from({ length: score.total }, (_, index) =>
    html("i", { class: index < score.counts[0] ? left : index >= score.total - score.counts[1] ? right : "" }),
  );
  const groupElements = groups.map(([title, style, members, note]) => {
    const owners = members.map((each) => spaces[each].owner?.[0] ?? ["·", "faint"]);
    const marks = owners.map(([text, tone]) => html("span", { class: classesOf(tone) }, text));
    return html(
      "div",
      {},
      html("span", { class: `band ${classesOf(style)}` }, title),
      ...marks,
      html("b", { class: "s-key" }, note),
    );
  });
  return html(
    "div",
    { class: "middle" },
    html(
      "div",
      { class: "score" },
      html("b", { class: left }, score.labels[0][0]),
      html("span", { class: "s-dim" }, score.note),
      html("b", { class: right }, score.labels[1][0]),
    ),
    html("div", { class: "race", "aria-hidden": "true" }, ...steps),
    html(
      "div",
      { class: "deed", "aria-live": "polite" },
      html("h3", { class: `band ${classesOf(spaces[cursor].style)}` }, name),
      ...facts.map((fact) => html("p", {}, fact)),
    ),
    html("div", { class: "groups" }, ...groupElements),
  );
}

/** Return each player's piece, by its letters. */
function pieces() {
  return new Map([...byId("board").querySelectorAll(".piece")].map((each) => [each.getAttribute("data-piece"), each]));
}

/** @param {Board} board */
export function showBoard(board) {
  const before = new Map([...pieces()].map(([letters, each]) => [letters, each.getBoundingClientRect()]));
  const ring = html(
    "div",
    { class: "ring" },
    ...Object.keys(board.spaces).map((each) => spaceElement(board, Number(each))),
    middle(board),
  );
  ring.style.setProperty("--side", String(board.side));
  refill(byId("board-sheet"), ring);
  if (zoom > 1) ring.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest", inline: "nearest" });
  for (const [letters, each] of prefersStillness.matches ? [] : pieces()) {
    const [was, now] = [before.get(letters), each.getBoundingClientRect()];
    if (!was || (was.x === now.x && was.y === now.y)) continue;
    each.animate(
      { translate: [`${was.x - now.x}px ${was.y - now.y}px`, "0 0"] },
      { duration: 700, easing: "ease-in-out" },
    );
  }
}
