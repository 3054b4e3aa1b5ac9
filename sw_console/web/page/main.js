/** The page: it connects, keeps a copy of the host's models, and has each part drawn when its model changes. */

import { setUpBoard, showBoard } from "./board.js";
import { showDialogs, topDialog } from "./dialogs.js";
import { showDock } from "./dock.js";
import { byId, download, refill, remembered } from "./dom.js";
import { showClosed, showLobby } from "./entrance.js";
import { applyTheme, buzz, languages, settingButtons, showHead } from "./head.js";
import { addEarlier, addToLog, replaceLog, setUpLog, showListeners } from "./log.js";
import { MapView } from "./map.js";
import { patched, words } from "./models.js";
import { closePassages, forgetNews, showMessage, showPassages, showRolls } from "./news.js";
import { noteUnread, showPanes } from "./panes.js";
import { act, connect, noteSeen, send } from "./socket.js";
import { pageElement } from "./text.js";

/** @import {HostMessage, LogRow, Models} from "./models.js" */

const LOOK_MS = 60;
/** @type {Record<string, string>} */
const KEY_NAMES = {
  Enter: "enter",
  Escape: "escape",
  " ": "space",
  ArrowUp: "up",
  ArrowDown: "down",
  ArrowLeft: "left",
  ArrowRight: "right",
};
const token =
  location.hash.slice(1) || remembered("sessionStorage", "television") || remembered("localStorage", "television");
/** @type {Models | undefined} */
let models;
/** @type {MapView | undefined} */
let mapView;
/** Whether the next patch is the first of a connection, and so holds everything. */
let isNewConnection = true;
let lastLook = "";
let lookTimer = 0;

/** Tell the host what there is room for, if that has changed. */
function sendLook() {
  lookTimer = 0;
  if (!models || byId("game").hidden) return;
  const character = byId("ruler").getBoundingClientRect().width / 10;
  const padding = 2.6 * Number.parseFloat(getComputedStyle(document.documentElement).fontSize);
  const across = (/** @type {string} */ id) => Math.floor((byId(id).clientWidth - padding) / character);
  const area = models.map && mapView ? mapView.wanted : { west: 0, north: 0, columns: 0, rows: 0 };
  const look = { do: "look", ...area, pane: across("side"), main: across("stage") };
  if (JSON.stringify(look) !== lastLook && send(look)) lastLook = JSON.stringify(look);
}

function lookSoon() {
  if (!lookTimer) lookTimer = setTimeout(sendLook, LOOK_MS);
}

/**
 * @param {Models} now
 * @param {Models | undefined} old
 */
function showStage(now, old) {
  for (const [id, model] of Object.entries({ map: now.map, board: now.board, "main-page": now.page }))
    byId(id).hidden = !model;
  document.body.dataset.stage = now.map ? "map" : now.board ? "board" : "page";
  if (now.map && now.map !== old?.map) {
    mapView ??= new MapView(lookSoon);
    mapView.show(now.map, now, !old?.map || now.head.scene !== old.head.scene);
  }
  if (!now.map && mapView) {
    mapView = undefined;
    byId("map").replaceChildren();
  }
  if (now.board && now.board !== old?.board) showBoard(now.board);
  if (now.page && now.page !== old?.page) refill(byId("main-page"), pageElement(now.page, !now.tracker));
}

/** Take a television's token out of the address bar, where the whole room would see it. */
function hideToken() {
  const isKept = [remembered("sessionStorage", "television", token), remembered("localStorage", "television", token)];
  if (location.hash && isKept.includes(token)) history.replaceState(null, "", location.pathname);
}

/** @param {Record<string, unknown>} patch */
function showModels(patch) {
  const old = models;
  const now = /** @type {Models} */ (patched(isNewConnection ? {} : old, patch));
  models = now;
  if (!old) setUpLog();
  if (!old && now.head.television) hideToken();
  byId("entrance").hidden = true;
  byId("game").hidden = false;
  showHead(now, old);
  showDock(now, old);
  showPanes(now, old);
  showStage(now, old);
  showDialogs(now, old);
  if ((now.busy && !old?.busy) || now.head.scene !== old?.head.scene) closePassages();
  if (now.listeners && now.listeners !== old?.listeners) showListeners(now.listeners);
  if (now.message?.[0] !== old?.message?.[0]) showMessage(now.message?.[1] ?? "", now.message?.[2]);
  noteSeen(now.seen);
  if (isNewConnection) sendLook();
  else lookSoon();
  isNewConnection = false;
}

/** @param {LogRow[]} rows */
function showNews(rows) {
  addToLog(rows);
  showRolls(rows);
  for (const row of rows) {
    if (row.ping) mapView?.ping(row.ping);
    if (row.calls) buzz();
    if (row.chat || row.passage) noteUnread();
  }
  const notable = rows.findLast((each) => each.chat || each.calls || each.ping);
  const isLogHidden = byId("log-pane").clientHeight <= 1;
  if (isLogHidden) showPassages(rows.filter((each) => each.passage));
  if (notable && isLogHidden && !models?.message) showMessage(notable.text, notable.style);
}

/** @param {HostMessage} message */
function receive(message) {
  if (message.words) {
    Object.assign(words, message.words);
    Object.assign(languages, message.languages);
    remembered("localStorage", "offline", words.offline);
    document.documentElement.lang = message.language ?? "en";
    isNewConnection = true;
    lastLook = "";
    mapView?.forgetTiles();
    return;
  }
  showOffline(false);
  if (message.closed) showClosed(message.closed);
  if (message.lobby) showLobby(message.lobby, settingButtons());
  if (message.admitted) location.replace(`#${message.admitted}`);
  if (message.patch) showModels(message.patch);
  if (message.freshLog) {
    replaceLog(message.freshLog);
    forgetNews();
  }
  if (message.log) showNews(message.log);
  if (message.earlierLog) addEarlier(message.earlierLog);
  if (message.download) download(...message.download);
  if (message.tiles) mapView?.showTiles(message.tiles);
}

/** @param {boolean} isOffline */
function showOffline(isOffline) {
  byId("offline").hidden = !isOffline;
  byId("offline").textContent = isOffline ? (words.offline ?? (remembered("localStorage", "offline") || "…")) : "";
  document.body.classList.toggle("offline", isOffline);
}

/**
 * Pass a key to the host, unless it is being typed into something or belongs to the control that has the focus.
 * @param {KeyboardEvent} event
 */
function pressed(event) {
  const target = /** @type {Element} */ (event.target);
  const name = KEY_NAMES[event.key] ?? (event.key.length === 1 ? event.key : "");
  if (!name || !models?.menu || event.ctrlKey || event.metaKey || event.altKey || topDialog()) return;
  const isArrow = event.key.startsWith("Arrow");
  if (target.closest("input, select") || (event.repeat && !isArrow)) return;
  if (isArrow ? target.closest("#side") : ["enter", "space"].includes(name) && target.closest("button, summary"))
    return;
  event.preventDefault();
  act("key", { id: name });
}

applyTheme();
setUpBoard();
addEventListener("hashchange", () => location.reload());
addEventListener("keydown", pressed);
addEventListener("resize", lookSoon);
// After a tap or a click, enter is the game's key again, and not that button's.
addEventListener("click", (event) => event.detail && !topDialog() && document.activeElement?.closest("button")?.blur());
connect(token, remembered("localStorage", "language") || navigator.language.split("-")[0].toLowerCase(), {
  message: receive,
  lost: () => showOffline(true),
});
