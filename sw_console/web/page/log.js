/** The log, and the box for chat and whispers under it. */

import { byId, classesOf, html, iconButton, remembered, submitting } from "./dom.js";
import { words } from "./models.js";
import { act } from "./socket.js";
import { withAsides } from "./text.js";

/** @import {LogRow} from "./models.js" */

const MOST_ROWS = 1500;
const LONGEST_CHAT = 2000;
const WORKING_SETTING = "working";
const workingButton = html("button", { id: "log-working", type: "button" });
const listener = html("select");
let followsEnd = true;

/** @param {LogRow} row */
function rowElement({ text, style, chat, working }) {
  const line = html("p", { class: `${classesOf(style)} ${chat ? "chat" : ""}` }, ...(chat ? [text] : withAsides(text)));
  if (!working) return line;
  const steps = working.map((each) => html("p", { class: "working" }, each));
  const row = html("details", {}, html("summary", {}, line), ...steps);
  row.toggleAttribute("open", showsWorking());
  return row;
}

function showsWorking() {
  return remembered("localStorage", WORKING_SETTING) === "open";
}

/** Open the dice under every line, or put them away, and keep that choice for the next visit. */
function toggleWorking() {
  remembered("localStorage", WORKING_SETTING, showsWorking() ? "closed" : "open");
  workingButton.setAttribute("aria-pressed", String(showsWorking()));
  for (const row of byId("log").querySelectorAll("details")) row.open = showsWorking();
  keepAtEnd();
}

function keepAtEnd() {
  if (followsEnd) byId("log-scroll").scrollTop = byId("log-scroll").scrollHeight;
}

/** @param {LogRow[]} rows */
export function replaceLog(rows) {
  byId("log").replaceChildren(...rows.map(rowElement));
  byId("earlier").hidden = rows.length < 50;
  followsEnd = true;
  keepAtEnd();
}

/** @param {LogRow[]} rows */
export function addToLog(rows) {
  const log = byId("log");
  log.append(...rows.map(rowElement));
  while (followsEnd && log.childElementCount > MOST_ROWS) log.firstElementChild?.remove();
  keepAtEnd();
}

/** @param {LogRow[]} rows */
export function addEarlier(rows) {
  const scroll = byId("log-scroll");
  const fromEnd = scroll.scrollHeight - scroll.scrollTop;
  byId("log").prepend(...rows.map(rowElement));
  byId("earlier").hidden = !rows.length;
  scroll.scrollTop = scroll.scrollHeight - fromEnd;
}

/** @param {[string, string][]} seats Those that can be whispered to. */
export function showListeners(seats) {
  const chosen = listener.value;
  const options = [["", words.everybody], ...seats];
  const gone = listener.selectedOptions[0];
  listener.replaceChildren(...options.map(([value, name]) => html("option", { value }, name)));
  if (gone && !options.some(([value]) => value === chosen)) listener.append(gone); // a whisper must not turn public
  listener.value = chosen;
}

export function setUpLog() {
  const scroll = byId("log-scroll");
  const input = html("input", {
    "aria-label": words.chat,
    placeholder: words.message,
    maxlength: LONGEST_CHAT,
    enterkeyhint: "send",
  });
  listener.setAttribute("aria-label", words.to);
  byId("log-title").textContent = words.log;
  workingButton.textContent = words.dice;
  workingButton.setAttribute("aria-pressed", String(showsWorking()));
  workingButton.onclick = toggleWorking;
  byId("log-scroll").prepend(workingButton);
  byId("earlier").textContent = words.earlier;
  byId("earlier").onclick = () => act("earlier");
  byId("chat").replaceChildren(listener, input, iconButton("send", words.send, { type: "submit" }));
  byId("chat").onsubmit = submitting(() => {
    followsEnd = true;
    if (input.value.trim() && act("say", { id: listener.value, text: input.value })) input.value = "";
  });
  scroll.onscroll = () => {
    if (scroll.clientHeight) followsEnd = scroll.scrollHeight - scroll.scrollTop - scroll.clientHeight < 40;
  };
  new ResizeObserver(keepAtEnd).observe(scroll);
}
