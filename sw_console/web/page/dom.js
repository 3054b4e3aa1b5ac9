/** Making elements. Text only ever becomes a text node, so nothing that a user typed can be markup. */

/**
 * @typedef {Record<string, string | number | boolean | undefined | ((event: any) => void)>} Attributes
 * @typedef {Node | string | false | undefined} Child
 */

const ICONS = {
  menu: "M4 7h16M4 12h16M4 17h16",
  close: "M6 6l12 12M18 6L6 18",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  fit: "M4 9V4h5M20 9V4h-5M4 15v5h5M20 15v5h-5",
  ping: "M12 21s7-6.5 7-11.5a7 7 0 1 0-14 0C5 14.5 12 21 12 21zM12 9.5h.01",
  send: "M4 12h15M13 6l6 6-6 6",
  theme: "M20 14A8 8 0 1 1 10 4a7 7 0 0 0 10 10z",
};

/**
 * @template {Element} T
 * @param {T} element
 * @param {Attributes} attributes A function listens for the event of its name.
 * @param {Child[]} children
 */
function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (value !== undefined && value !== false) element.setAttribute(name, value === true ? "" : String(value));
  }
  element.append(...children.filter((each) => each !== false && each !== undefined));
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @param {keyof typeof ICONS} name
 * @param {string} label
 * @param {Attributes} attributes
 */
export function iconButton(name, label, attributes) {
  const icon = svg("svg", { viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d: ICONS[name] }));
  return html("button", { type: "button", class: "icon", "aria-label": label, title: label, ...attributes }, icon);
}

/**
 * Return the CSS classes for some names of the host's palette.
 * @param {string} style
 */
export function classesOf(style = "") {
  return style.replace(/\S+/g, "s-$&");
}

/**
 * Replace an element's children. If the keyboard's focus was on a button among them, it stays in the same place.
 * @param {Element} parent
 * @param {Child[]} children
 */
export function refill(parent, ...children) {
  const buttons = () => [...parent.querySelectorAll("button")];
  const focused = buttons().indexOf(/** @type {HTMLButtonElement} */ (document.activeElement));
  parent.replaceChildren(...children.filter((each) => each !== false && each !== undefined));
  if (focused >= 0) (buttons()[focused] ?? buttons().at(-1))?.focus({ preventScroll: true });
}

/**
 * Return a listener for a form's `submit` that does the work in place of loading a page.
 * @param {() => void} work
 */
export function submitting(work) {
  return (/** @type {Event} */ event) => {
    event.preventDefault();
    work();
  };
}

/**
 * Read a stored value, after storing a new one if it is given. A private window may allow neither.
 * @param {"localStorage" | "sessionStorage"} store
 * @param {string} key
 * @param {string} [value]
 */
export function remembered(store, key, value) {
  try {
    if (value !== undefined) window[store].setItem(key, value);
    return window[store].getItem(key) ?? "";
  } catch {
    return value ?? "";
  }
}

/**
 * Have the browser save a text as a file.
 * @param {string} name
 * @param {string} text
 */
export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export const prefersStillness = matchMedia("(prefers-reduced-motion: reduce)");
