/** The side panes, the tracker and the log's place among them. On a phone they are tabs. */

import { byId, html, refill } from "./dom.js";
import { words } from "./models.js";
import { act } from "./socket.js";
import { lineElements, pageElement, spans } from "./text.js";

/** @import {Models, Tracker} from "./models.js" */

const [TRACKER, LOG] = [":tracker", ":log"];
let chosen = "";
let hasUnread = false;
/** @type {Map<string, {title: string, element: HTMLElement}>} */
let panes = new Map();

/** @param {Tracker} tracker */
function trackerPage(tracker) {
  const entries = tracker.order.map((id) =>
    html("div", { class: id === tracker.focus ? "turn focus" : "turn" }, ...lineElements(tracker.entries[id], true)),
  );
  const more = { type: "button", class: "quiet", click: () => act("tap", { id: tracker.more }) };
  return html(
    "div",
    { class: "page tracker" },
    html("h3", {}, html("span", {}, ...spans(tracker.title))),
    ...lineElements(tracker.pinned, true),
    ...entries,
    tracker.more ? html("button", more, words.showAll) : undefined,
  );
}

function showTabs() {
  const tabs = [...panes].map(([id, { title, element }]) => {
    element.classList.toggle("chosen", id === chosen);
    const classes = id === LOG && hasUnread ? "unread" : "";
    const attributes = { type: "button", role: "tab", class: classes, "aria-selected": String(id === chosen) };
    return html("button", { ...attributes, click: () => choose(id) }, title);
  });
  refill(byId("tabs"), ...tabs);
}

/** @param {string} id */
function choose(id) {
  if (!panes.has(id)) return;
  chosen = id;
  hasUnread &&= id !== LOG;
  showTabs();
}

/** Mark the log's tab, if there is something new to read and another pane is shown. */
export function noteUnread() {
  hasUnread = chosen !== LOG;
  showTabs();
}

/**
 * @param {Models} models
 * @param {Models | undefined} old
 */
export function showPanes(models, old) {
  const before = panes;
  panes = new Map();
  /**
   * @param {string} id
   * @param {string} title
   * @param {(() => HTMLElement[]) | false} draw
   */
  const add = (id, title, draw) => {
    const element = before.get(id)?.element ?? html("section", { class: "pane", "aria-label": title, tabindex: 0 });
    if (draw) refill(element, ...draw());
    panes.set(id, { title, element });
  };
  for (const [id, pane] of Object.entries(models.panes)) {
    add(id, pane.title, pane !== old?.panes[id] && (() => Object.values(pane.pages).map((each) => pageElement(each))));
  }
  const { tracker } = models;
  if (tracker) add(TRACKER, tracker.tab, tracker !== old?.tracker && (() => [trackerPage(tracker)]));
  panes.get(TRACKER)?.element.classList.add("tracker-pane");
  const elements = [...panes.values()].map((each) => each.element);
  if (String([...before.keys()]) !== String([...panes.keys(), LOG])) byId("panes").replaceChildren(...elements);
  panes.set(LOG, { title: words.log, element: byId("log-pane") });
  const usual = Object.keys(models.panes).at(-1) ?? [...panes.keys()][0];
  if (!panes.has(chosen)) chosen = usual;
  if (models.head.myTurn && !old?.head.myTurn && !byId("chat").contains(document.activeElement)) chosen = usual;
  if (models.busy !== old?.busy || models.head.myTurn !== old?.head.myTurn) panes.get(usual)?.element.scrollTo(0, 0);
  if (models.showPane && models.showPane !== old?.showPane) choose(models.showPane[1]);
  showTabs();
  const [list, focus] = [panes.get(TRACKER)?.element, byId("panes").querySelector(".turn.focus")];
  if (list && focus instanceof HTMLElement && tracker?.focus !== old?.tracker?.focus) {
    list.scrollTop = Math.max(0, focus.offsetTop + 2 * focus.offsetHeight - list.clientHeight);
  }
}
