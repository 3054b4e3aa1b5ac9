/** The buttons for what can be done now, with any question or request that waits above them. */

import { byId, html, refill, submitting } from "./dom.js";
import { words } from "./models.js";
import { act } from "./socket.js";
import { withAsides } from "./text.js";

/** @import {Button, Models, Question} from "./models.js" */

/** @type {Record<string, string>} */
const KEY_NAMES = { enter: "↵", escape: "esc", space: "␣", tab: "" };

/**
 * @param {Button} button
 * @param {string} classes
 */
function buttonElement([label, action, key], classes = "") {
  const name = KEY_NAMES[key] ?? key;
  const attributes = { type: "button", class: `action ${classes}`, click: () => act("tap", { id: action }) };
  return html("button", attributes, name && html("kbd", { "aria-hidden": "true" }, name), label);
}

/** @param {[number, number]} limits */
function numberForm([min, max]) {
  const input = html("input", {
    type: "number",
    min,
    max,
    required: true,
    placeholder: `${min}–${max}`,
    "aria-label": words.answer,
  });
  const submit = submitting(() => act("answer", { text: input.value }));
  return html(
    "form",
    { class: "number", submit },
    input,
    html("button", { type: "submit", class: "action primary" }, words.answer),
  );
}

/** @param {Question} question */
function questionElement({ text, buttons, numbers }) {
  const isMine = buttons.length > 0 || Boolean(numbers);
  return html(
    "div",
    { class: isMine ? "question mine" : "question", role: isMine ? "alert" : "status" },
    html("p", {}, ...withAsides(text)),
    isMine &&
      html("div", { class: "answers" }, ...buttons.map((each) => buttonElement(each)), numbers && numberForm(numbers)),
  );
}

/**
 * @param {Models} models
 * @param {Models | undefined} old
 */
export function showDock(models, old) {
  const parts = /** @type {const} */ (["buttons", "question", "request", "hint", "busy", "primary"]);
  if (old && parts.every((each) => models[each] === old[each]) && models.head.myTurn === old.head.myTurn) return;
  const { buttons = [], question, request, hint } = models;
  const leading = buttons.find(([, action]) => action === models.primary) ?? buttons[0];
  const primary =
    buttons.find(([, , key]) => key === "enter") ?? (models.head.myTurn && !models.busy ? leading : undefined);
  const elements = buttons.map((each) => buttonElement(each, each === primary ? "primary" : ""));
  refill(
    byId("dock"),
    hint && html("p", { class: "hint" }, hint),
    request && questionElement(request),
    question && questionElement(question),
    elements.length > 0 && html("div", { class: "buttons", role: "group", "aria-label": words.actions }, ...elements),
  );
}
