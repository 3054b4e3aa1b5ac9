/** Forms, the command line and the confirming tap. The host says which are open, and the page only asks to close one. */

import { byId, html, iconButton, refill, submitting } from "./dom.js";
import { settingButtons } from "./head.js";
import { words } from "./models.js";
import { act } from "./socket.js";
import { lineElements, withAsides } from "./text.js";

/** @import {CommandLine, Form, Item, Models} from "./models.js" */

const SEARCH_FROM = 14;
const LONGEST_TEXT = 3500;
const TYPING_MS = 80;
const STRAY_TAP_MS = 250;
/** @type {(form: Form) => void} */
let updateForm;
/** @type {(line: CommandLine) => void} */
let updateLine;
/**
 * How far each open form was scrolled and what was searched for, to go back to it as it was.
 * @type {Map<number, {top: number, search: string}>}
 */
const places = new Map();

/** @param {string} id */
function dialogOf(id) {
  return /** @type {HTMLDialogElement} */ (byId(id));
}

/**
 * @param {string} id
 * @param {string} title
 * @param {() => void} close
 * @param {import("./dom.js").Child[]} parts
 */
function openDialog(id, title, close, ...parts) {
  const dialog = dialogOf(id);
  const heading = html("h2", { id: `${id}-title`, tabindex: -1 }, title);
  const head = html("header", {}, heading, iconButton("close", words.close, { click: close }));
  dialog.replaceChildren(html("div", { class: "sheet" }, head, ...parts));
  dialog.oncancel = submitting(close);
  const opened = performance.now();
  // It must not return false, which would cancel the click, and with it the sending of a form.
  dialog.onclick = (event) => {
    if (event.target === dialog && performance.now() - opened > STRAY_TAP_MS) close();
  };
  if (!dialog.open) dialog.showModal();
  heading.focus();
  return heading;
}

/** @param {string} text */
function folded(text) {
  return text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
}

/**
 * Return the items that have every word of the search, in themselves or in their heading.
 * @param {Item[]} items
 * @param {string} search
 */
function matching(items, search) {
  const wanted = folded(search).split(/\s+/).filter(Boolean);
  let heading = "";
  return items.filter(({ label = "", detail = "", action }) => {
    if (!wanted.length) return true;
    if (!(action || detail)) heading = label;
    return (action || detail) && wanted.every((word) => folded(`${label} ${detail} ${heading}`).includes(word));
  });
}

/**
 * @param {Item} item
 * @param {number} form
 */
function itemElement({ label = "", detail = "", action, dim }, form) {
  if (!(action || detail)) return label ? html("h3", {}, label) : html("div", { class: "gap" });
  const tick = action ? /^\[([x ])\] /.exec(label) : null;
  const text = label.slice(tick?.[0].length).trim();
  // A terminal pads a row's details into columns, which this type would not keep.
  const details = text && action ? detail.trim().replace(/(\S) {2,}(?=\S)/g, "$1 · ") : detail;
  const parts = [text && html("span", { class: "label" }, text), details && html("span", { class: "detail" }, details)];
  const classes = `item ${dim ? "dim" : ""} ${label.startsWith("  ") ? "under" : ""} ${text.length + detail.length > 38 || !text ? "long" : ""}`;
  if (!action) return html("div", { class: classes }, ...parts);
  const checkbox = tick ? { role: "checkbox", "aria-checked": String(tick[1] === "x") } : {};
  const click = () => act("choose", { id: action, x: form });
  return html("button", { type: "button", class: classes, click, ...checkbox }, ...parts);
}

/** @param {Form} form */
function openTextForm({ number, title, intro, text = "", multiline, longest }) {
  const input = multiline
    ? html("textarea", { maxlength: longest, "aria-label": title, rows: 12 }, text)
    : html("input", { value: text, maxlength: longest, "aria-label": title, enterkeyhint: "done" });
  const submit = submitting(() => act("text", { x: number, text: input.value }));
  const row = html(
    "form",
    { class: "typing", submit },
    input,
    html("button", { type: "submit", class: "action primary" }, words.confirm),
  );
  openDialog("form", title, () => act("close", { x: number }), intro && html("p", { class: "intro" }, intro), row);
  input.focus();
  if (multiline)
    dialogOf("form").onclick = null; // a stray tap beside it must not lose what was written
  else input.select();
  updateForm = () => {};
}

/** @param {Form} opened */
function openListForm(opened) {
  let form = opened;
  const place = places.get(form.number) ?? { top: 0, search: form.text ?? "" };
  places.set(form.number, place);
  const [intro, foot] = [html("p", { class: "intro" }), html("p", { class: "note" })];
  const list = html("div", { class: "items" });
  list.onscroll = () => Object.assign(place, { top: list.scrollTop });
  const search = html("input", {
    type: "search",
    value: place.search,
    placeholder: words.search,
    "aria-label": words.search,
  });
  const picture = html("div", { class: "picture canvas-text", "aria-hidden": "true" });
  const close = () => act("close", { x: form.number });
  const heading = openDialog("form", form.title, close, intro, picture, search, list, foot);
  updateForm = (latest) => {
    form = latest;
    place.search = search.value;
    const items = Object.values(form.items);
    const found = matching(items, form.searchesOnHost ? "" : search.value).map((each) =>
      itemElement(each, form.number),
    );
    heading.textContent = form.title;
    intro.textContent = form.intro ?? "";
    picture.hidden = !form.picture;
    refill(picture, ...lineElements(Object.values(form.picture ?? {}), true));
    foot.textContent = form.foot ?? "";
    search.hidden = !(form.searchesOnHost || search.value || (form.searchable && items.length >= SEARCH_FROM));
    refill(list, ...found, !found.length && items.length > 0 && html("p", { class: "note" }, words.nothingFits));
  };
  search.oninput = () =>
    form.searchesOnHost ? act("search", { x: form.number, text: search.value }) : updateForm(form);
  if (form.title === words.menu) foot.after(html("div", { class: "settings" }, ...settingButtons()));
  updateForm(form);
  list.scrollTop = place.top;
}

/** @param {CommandLine} line */
function openLine(line) {
  const plain = { autocapitalize: "none", autocomplete: "off", spellcheck: "false", enterkeyhint: "send" };
  const input = html("input", { value: line.text, maxlength: LONGEST_TEXT, "aria-label": words.command, ...plain });
  const [offers, working] = [
    html("div", { class: "offers" }),
    html("div", { class: "working", "aria-live": "polite" }),
  ];
  let timer = 0;
  const typed = () => {
    clearTimeout(timer);
    timer = setTimeout(() => dialogOf("line").open && act("type", { text: input.value }), TYPING_MS);
  };
  const complete = (/** @type {string} */ word) => {
    input.value = input.value.replace(/\S*$/, () => (word.endsWith("=") ? word : `${word} `));
    typed();
  };
  const submit = submitting(() => {
    clearTimeout(timer);
    act("line", { text: input.value });
  });
  input.oninput = typed;
  const row = html(
    "form",
    { class: "typing", submit },
    input,
    html("button", { type: "submit", class: "action primary" }, words.send),
  );
  openDialog("line", words.command, () => act("close-line"), working, offers, row);
  input.focus();
  input.setSelectionRange(input.value.length, input.value.length);
  updateLine = ({ completions, lines, problem }) => {
    refill(offers, ...completions.map((word) => html("button", { type: "button", click: () => complete(word) }, word)));
    refill(working, problem && html("p", { class: "s-warn" }, problem), ...lines.map((each) => html("p", {}, each)));
  };
  updateLine(line);
}

/** @param {NonNullable<Models["confirmation"]>} confirmation */
function openConfirmation({ number, title, lines }) {
  const back = () => act("confirm", { x: 0 });
  const confirm = html(
    "button",
    { type: "button", class: "action primary", click: () => act("confirm", { x: number }) },
    words.confirm,
  );
  const working = html("div", { class: "working" }, ...lines.map((each) => html("p", {}, ...withAsides(each))));
  const buttons = html(
    "div",
    { class: "buttons" },
    html("button", { type: "button", class: "action", click: back }, words.back),
    confirm,
  );
  openDialog("confirmation", title, back, working, buttons);
  confirm.focus();
}

/**
 * @param {Models} models
 * @param {Models | undefined} old
 */
export function showDialogs({ form, line, confirmation }, old) {
  if (!form) places.clear();
  else if (form.number !== old?.form?.number || !dialogOf("form").open)
    (form.asksText ? openTextForm : openListForm)(form);
  else if (form !== old.form) updateForm(form);
  if (line && (line.number !== old?.line?.number || !dialogOf("line").open)) openLine(line);
  else if (line && line !== old?.line) updateLine(line);
  if (confirmation && confirmation !== old?.confirmation) openConfirmation(confirmation);
  for (const [id, model] of Object.entries({ confirmation, line, form })) {
    if (!model && dialogOf(id).open) dialogOf(id).close();
  }
}

/** Return the dialog that is on top, if any is open. */
export function topDialog() {
  return ["confirmation", "line", "form"].map(dialogOf).find((each) => each.open);
}
