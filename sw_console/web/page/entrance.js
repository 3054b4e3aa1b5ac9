/** The page before it has a seat: a newcomer's request, and the reason that a link was turned away. */

import { byId, html, remembered, submitting } from "./dom.js";
import { words } from "./models.js";
import { keepPageId, send } from "./socket.js";

const LONGEST_NAME = 32;
let wanted = "";

/** @param {import("./dom.js").Child[]} parts */
function showCard(...parts) {
  byId("game").hidden = true;
  byId("entrance").hidden = false;
  byId("entrance").replaceChildren(
    html("div", { class: "card" }, html("img", { class: "emblem", src: "icon.svg", alt: "" }), ...parts),
  );
}

/**
 * @param {import("./models.js").Lobby} lobby
 * @param {HTMLElement[]} settings
 */
export function showLobby({ title, seats, waiting, notice }, settings) {
  document.title = title;
  keepPageId();
  if (waiting) return showCard(html("h1", {}, title), html("p", { class: "waiting", role: "status" }, words.waiting));
  const name = html("input", {
    required: true,
    maxlength: LONGEST_NAME,
    autocomplete: "nickname",
    value: remembered("localStorage", "name"),
  });
  name.oninput = () => remembered("localStorage", "name", name.value);
  const choices = seats.map(([seat, label, detail]) => {
    const radio = html("input", { type: "radio", name: "seat", required: true, checked: seat === wanted });
    radio.onchange = () => {
      wanted = seat;
    };
    return html(
      "label",
      { class: "item" },
      radio,
      html("span", { class: "label" }, label),
      html("span", { class: "detail" }, detail),
    );
  });
  showCard(
    html("h1", {}, title),
    notice && html("p", { class: "s-warn", role: "alert" }, notice),
    html(
      "form",
      { submit: submitting(() => send({ do: "ask", name: name.value, seat: wanted })) },
      html("label", { class: "field" }, words.yourName, name),
      html("fieldset", {}, html("legend", {}, words.chooseSeat), ...choices),
      html("button", { type: "submit", class: "action primary" }, words.ask),
    ),
    html("div", { class: "settings" }, ...settings),
  );
}

/**
 * Take the game off the page, and say why.
 * @param {string} reason
 */
export function showClosed(reason) {
  for (const each of document.querySelectorAll("dialog")) each.close();
  document.title = reason;
  const again = html("button", { type: "button", class: "action", click: () => location.reload() }, words.tryAgain);
  showCard(html("p", { role: "alert" }, reason), again);
  for (const each of document.querySelectorAll("#game, dialog")) each.replaceChildren();
}
