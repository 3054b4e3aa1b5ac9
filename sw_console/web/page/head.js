/** The header, the signs that it is this seat's turn, and the choice of theme and language. */

import { byId, html, iconButton, refill, remembered } from "./dom.js";
import { words } from "./models.js";
import { act } from "./socket.js";
import { spans } from "./text.js";

/** @import {Models} from "./models.js" */

/** @type {Record<string, string>} */
export const languages = {};

export function applyTheme() {
  const system = matchMedia("(prefers-color-scheme: light)").matches ? "light" : "dark";
  document.documentElement.dataset.theme = remembered("localStorage", "theme") || system;
}

function switchTheme() {
  const theme = document.documentElement.dataset.theme === "dark" ? "light" : "dark";
  document.documentElement.dataset.theme = remembered("localStorage", "theme", theme);
}

/** Return the buttons for the theme and for the next language. */
export function settingButtons() {
  const codes = Object.keys(languages);
  const next = codes[(codes.indexOf(document.documentElement.lang) + 1) % codes.length];
  const click = () => {
    remembered("localStorage", "language", next);
    location.reload();
  };
  const language = {
    type: "button",
    class: "icon language",
    lang: next,
    "aria-label": languages[next],
    title: languages[next],
    click,
  };
  return [html("button", language, next), iconButton("theme", words.theme, { click: switchTheme })];
}

/** Call for attention, as far as the browser allows. */
export function buzz() {
  if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(120);
}

/**
 * @param {Models} models
 * @param {Models | undefined} old
 */
export function showHead({ head, menu }, old) {
  if (head === old?.head) return;
  document.title = head.myTurn
    ? `● ${words.yourTurn} · ${head.seat}`
    : head.television
      ? head.title
      : `${head.seat} · ${head.title}`;
  document.querySelector("link[rel=icon]")?.setAttribute("href", head.myTurn ? "icon-turn.svg" : "icon.svg");
  document.body.classList.toggle("my-turn", Boolean(head.myTurn));
  document.body.classList.toggle("television", Boolean(head.television));
  byId("announcer").textContent = head.myTurn ? words.yourTurn : "";
  if (head.myTurn && old && !old.head.myTurn) buzz();
  const controls = menu
    ? [...settingButtons(), iconButton("menu", words.menu, { click: () => act("tap", { id: menu }) })]
    : [];
  refill(
    byId("head"),
    html("h1", {}, head.title),
    html(
      "p",
      { class: "phase" },
      html("b", {}, head.round),
      " ",
      head.myTurn && head.phase === words.yourTurn ? "" : head.phase,
    ),
    !head.television &&
      html("span", { class: "seat" }, html("span", {}, head.seat), head.myTurn && html("b", {}, words.yourTurn)),
    html("div", { class: "settings" }, ...controls),
    head.status && html("p", { class: "status" }, ...spans(head.status)),
  );
}
