/** Styled lines and pages. Prose flows in the page's own type, and lines with columns keep a fixed width. */

import { classesOf, html } from "./dom.js";
import { act } from "./socket.js";

/** @import {Line, Page, Span} from "./models.js" */

const COLUMNS = /\S {2,}\S|[─│┌┐└┘█░]/;

/** @param {Line} line */
export function textOf(line = []) {
  return line.map(([text]) => text).join("");
}

/**
 * @param {string} action
 * @param {string} classes
 * @param {(Node | string)[]} children
 */
function actionButton(action, classes, ...children) {
  return html("button", { type: "button", class: classes, click: () => act("tap", { id: action }) }, ...children);
}

/** @param {Span} span */
function plainSpan([text, style]) {
  return html("span", { class: classesOf(style) }, text);
}

/**
 * Return whether a span only names the key for the action that follows it.
 * @param {Span} span
 */
function isKeyName([text, style, action]) {
  return style === "key" && Boolean(action) && /^\S{1,6} +$/.test(text);
}

/**
 * Return a line with its leading key as one span, if the host has lit the key's letter apart from the gap after it.
 * @param {Line} line
 * @returns {Line}
 */
function withWholeKey(line) {
  const [letter, gap, ...rest] = line;
  return letter?.[1] === "key chosen" && gap?.[1] === "key" ? [[letter[0] + gap[0], "key", letter[2]], ...rest] : line;
}

/** @param {Span} span */
function keyElement([text]) {
  return html("kbd", { "aria-hidden": "true" }, text.trim());
}

/**
 * Return a line's spans. Neighbours with the same action become one button.
 * @param {Line} line
 * @param {boolean} hasKeys Whether a button may start with its key, which a touch screen does not show.
 */
export function spans(line = [], hasKeys = false) {
  /** @type {HTMLElement[]} */
  const nodes = [];
  line.forEach((span, index) => {
    const action = span[2];
    const next = line[index + 1];
    if (action && action === line[index - 1]?.[2]) nodes.at(-1)?.append(plainSpan(span));
    else if (action && hasKeys && isKeyName(span) && next?.[2] === action)
      nodes.push(actionButton(action, "inline", keyElement(span)));
    else nodes.push(action ? actionButton(action, "inline", plainSpan(span)) : plainSpan(span));
  });
  return nodes;
}

/**
 * Return the action that the whole of a line offers, if there is one.
 * @param {Line} line
 */
function actionOf(line) {
  const actions = new Set(line.filter(([text]) => text.trim()).map((span) => span[2]));
  return actions.size === 1 ? [...actions][0] : undefined;
}

/**
 * Return a button for lines in a row that offer one action.
 * @param {string} action
 * @param {Line[]} lines
 */
function entry(action, lines) {
  const key = isKeyName(lines[0][0]) ? keyElement(lines[0][0]) : "";
  const rows = lines.map((line, index) => (key && !index ? line.slice(1) : line));
  const tick = /^\[([x ])\] /.exec(rows[0][0]?.[0] ?? "");
  if (tick) rows[0] = [[rows[0][0][0].slice(tick[0].length), rows[0][0][1]], ...rows[0].slice(1)];
  const isFixed = rows.some((line) => COLUMNS.test(textOf(line)));
  const body = rows.map((line, index) =>
    html(
      "span",
      { class: isFixed && (index || COLUMNS.test(textOf(line))) ? "row fixed" : "row" },
      ...line.map(([text, style], at) => plainSpan([at || isFixed ? text : text.trimStart(), style])),
    ),
  );
  const text = html("span", {}, ...body);
  const isChosen = rows[0].every(([words, style]) => !words.trim() || style?.includes("chosen"));
  const classes = ["entry", isFixed && "columns", isChosen && "chosen"].filter(Boolean).join(" ");
  const button = actionButton(action, classes, key, text);
  if (tick) {
    button.setAttribute("role", "checkbox");
    button.setAttribute("aria-checked", String(tick[1] === "x"));
  }
  return button;
}

/**
 * @param {Line[]} given
 * @param {boolean} allFixed Whether every line keeps its columns, as in a tracker.
 */
export function lineElements(given, allFixed = false) {
  const lines = allFixed ? given : given.map(withWholeKey);
  /** @type {HTMLElement[]} */
  const nodes = [];
  for (let index = 0; index < lines.length; index += 1) {
    const line = lines[index];
    const action = allFixed ? undefined : actionOf(line);
    if (action) {
      const start = index;
      while (lines[index + 1] && actionOf(lines[index + 1]) === action && !isKeyName(lines[index + 1][0])) index += 1;
      nodes.push(entry(action, lines.slice(start, index + 1)));
    } else if (!allFixed && line.length > 0 && isKeyName(line[0])) {
      nodes.push(html("div", { class: "foot" }, ...spans(line, true)));
    } else if (allFixed || COLUMNS.test(textOf(line))) {
      nodes.push(html("div", { class: "line fixed" }, ...spans(line)));
    } else {
      const start = line.findIndex(([text]) => text.trim());
      const rest = start < 0 ? [] : line.slice(start);
      const classes = start < 0 ? "gap" : /^\s{2}/.test(textOf(line)) ? "line indented" : "line";
      if (rest.length) rest[0] = [rest[0][0].trimStart(), rest[0][1], rest[0][2]];
      nodes.push(html("div", { class: classes }, ...spans(rest)));
    }
  }
  return nodes;
}

/**
 * @param {Page} page
 * @param {boolean} allFixed
 */
export function pageElement(page, allFixed = false) {
  const headings = page.headings && html("span", { class: "fixed headings" }, ...spans(page.headings));
  return html(
    "div",
    { class: allFixed ? "page canvas-text" : "page" },
    (page.title || headings) && html("h3", {}, html("span", {}, ...spans(page.title)), headings),
    ...lineElements(Object.values(page.lines), allFixed),
    page.foot && html("div", { class: "foot" }, ...spans(page.foot, true)),
  );
}

/**
 * Return text with what is in brackets, which is the working, set more quietly.
 * @param {string} text
 */
export function withAsides(text) {
  return text.split(/( ?\([^()]*\))/).map((part, index) => (index % 2 ? html("span", { class: "aside" }, part) : part));
}
