/** The WebSocket to the host. It comes back by itself, and never sends again what it may have sent already. */

import { remembered } from "./dom.js";

const ALIVE_MS = 4000;
const PATIENCE_MS = 5000;
const LONGEST_WAIT_MS = 2000;

/** @type {WebSocket | undefined} */
let socket;
let retries = 0;
let retryTimer = 0;
let silenceTimer = 0;
let acts = 0;
let seen = 0;
let stopped = false;
let hello = { token: "", page: "", language: "" };
/** @type {{message: (message: import("./models.js").HostMessage) => void, lost: () => void}} */
let listeners;

function randomId() {
  return Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** @param {Record<string, unknown>} message */
export function send(message) {
  if (socket?.readyState !== WebSocket.OPEN) return false;
  socket.send(JSON.stringify(message));
  return true;
}

/**
 * Tell the host what the user did. Return false if there is no connection.
 * @param {string} kind
 * @param {{id?: string, text?: string, x?: number, y?: number}} details
 */
export function act(kind, details = {}) {
  acts += 1;
  if (!silenceTimer) askForSignOfLife();
  return send({ do: "act", number: acts, seen, kind, ...details });
}

/** @param {number} position The one that the page now shows. */
export function noteSeen(position) {
  seen = position;
}

/** Keep this page's id over a reload, as a newcomer's request for a seat is filed under it. */
export function keepPageId() {
  remembered("sessionStorage", "page", hello.page);
}

function drop() {
  clearTimeout(retryTimer);
  clearTimeout(silenceTimer);
  silenceTimer = 0;
  if (!socket) return;
  socket.onopen = socket.onmessage = socket.onclose = null;
  socket.close();
  socket = undefined;
}

function retry() {
  drop();
  listeners.lost();
  retries += 1;
  retryTimer = setTimeout(open, Math.min(LONGEST_WAIT_MS, 200 * retries));
}

function open() {
  drop();
  socket = new WebSocket(`${location.protocol === "https:" ? "wss" : "ws"}://${location.host}/socket`);
  silenceTimer = setTimeout(retry, PATIENCE_MS);
  socket.onopen = () => send({ do: "hello", ...hello });
  socket.onclose = retry;
  socket.onmessage = (event) => {
    clearTimeout(silenceTimer);
    silenceTimer = 0;
    const message = JSON.parse(event.data);
    if (message.patch || message.lobby) retries = 0;
    if (message.closed) {
      stopped = true;
      drop();
    }
    listeners.message(message);
  };
}

/** A socket can die with no event, as when a phone sleeps, so silence after this counts as a lost connection. */
function askForSignOfLife() {
  if (!silenceTimer && send({ do: "alive" })) silenceTimer = setTimeout(retry, PATIENCE_MS);
}

function wake() {
  if (stopped || document.hidden) return;
  if (socket) askForSignOfLife();
  else open();
}

/**
 * @param {string} token
 * @param {string} language
 * @param {typeof listeners} given
 */
export function connect(token, language, given) {
  listeners = given;
  hello = { token, language, page: remembered("sessionStorage", "page") || randomId() };
  remembered("sessionStorage", "page", "");
  open();
  setInterval(askForSignOfLife, ALIVE_MS);
  document.addEventListener("visibilitychange", wake);
  addEventListener("online", wake);
  addEventListener("offline", askForSignOfLife);
}
