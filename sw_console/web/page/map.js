/** The map: its layers, its controls, and where it looks. */

import { Camera, UNIT } from "./camera.js";
import { byId, classesOf, html, iconButton, refill, svg } from "./dom.js";
import { edgeSigns } from "./edges.js";
import { centreOf, drawFigure, markElement, placed, trailElement } from "./figures.js";
import { CHUNK, chunkElement, tileElement } from "./ground.js";
import { squaresOf, words } from "./models.js";
import { act } from "./socket.js";
import { spans } from "./text.js";

/** @import {Figure, MapModel, Models, Square} from "./models.js" */

const PING_MS = 6000;
const MOST_NAMED = 40;
const EVERYWHERE = 1e6;

export class MapView {
  /** @type {MapModel | undefined} */
  #map;
  #isTelevision = false;
  /** The id of the figure whose turn it is, if that is this seat's. */
  #ownActor = "";
  /** @type {Map<string, SVGElement>} */
  #chunks = new Map();
  /** @type {Map<string, SVGElement>} */
  #tiles = new Map();
  /** @type {Map<string, SVGGElement>} */
  #figures = new Map();
  #floor = svg("rect", { class: "floor" });
  #grid = svg("rect", { class: "grid", fill: "url(#squares)" });
  #cursor = svg("g", { class: "cursor" }, svg("path", { d: "M-6-2.5V-6h3.5M2.5-6H6v3.5M6 2.5V6H2.5M-2.5 6H-6V2.5" }));
  #layers = {
    picture: svg("g"),
    ground: svg("g"),
    trails: svg("g"),
    figures: svg("g"),
    marks: svg("g"),
    pings: svg("g"),
  };
  #edges = svg("g", { class: "edges", "aria-hidden": "true" });
  #caption = html("div", { class: "caption" });
  #readout = html("div", { class: "readout", "aria-live": "polite" });

  /** @param {() => void} onMove */
  constructor(onMove) {
    const { picture, ground, trails, figures, marks, pings } = this.#layers;
    const pattern = { id: "squares", width: UNIT, height: UNIT, patternUnits: "userSpaceOnUse" };
    const lines = svg("pattern", pattern, svg("path", { d: `M0 0h${UNIT}v${UNIT}H0z` }));
    const scenery = svg("g", { "aria-hidden": "true" }, this.#floor, picture, this.#grid, ground, trails);
    const over = svg("g", { "aria-hidden": "true", class: "over" }, marks, this.#cursor, pings);
    this.element = svg("svg", { class: "canvas", tabindex: 0, role: "application" }, lines, scenery, figures, over);
    this.element.append(this.#edges);
    this.element.setAttribute("aria-description", words.mapHelp);
    const moved = () => {
      this.#rescale();
      onMove();
    };
    this.camera = new Camera(this.element, moved, (square, target) => this.#tapped(square, target));
    const tools = html(
      "div",
      { class: "tools" },
      iconButton("plus", words.zoomIn, { click: () => this.camera.zoom(1.4) }),
      iconButton("minus", words.zoomOut, { click: () => this.camera.zoom(1 / 1.4) }),
      iconButton("fit", words.fit, { click: () => this.camera.frame(this.#landmarks(), { least: 0.15, most: 40 }) }),
      iconButton("ping", words.ping, {
        click: () => act("ping", { x: this.#map?.cursor[0], y: this.#map?.cursor[1] }),
      }),
    );
    byId("map").replaceChildren(this.element, this.#caption, tools, this.#readout);
    new ResizeObserver(() => this.#resized()).observe(this.element);
  }

  /** The squares to ask the host for: those that are shown, out to whole pieces. */
  get wanted() {
    const { west, north, columns, rows } = this.camera.view;
    const [left, top] = [west, north].map((each) => Math.floor((each - 2) / CHUNK) * CHUNK);
    const [right, bottom] = [west + columns, north + rows].map((each) => Math.ceil((each + 2) / CHUNK) * CHUNK);
    return { west: left, north: top, columns: right - left, rows: bottom - top };
  }

  /**
   * @param {Square} square
   * @param {Element} target
   */
  #tapped(square, target) {
    if (!this.#map || this.#isTelevision) return;
    const beyond = target.closest(".edge")?.getAttribute("data-at");
    if (beyond) return this.#lookAt(squaresOf(beyond.split(",").map(Number))[0]);
    const id = target.closest(".token")?.parentElement?.dataset.id;
    const [x, y] = (id && this.#map.figures[id]?.at) || square;
    act(String([x, y]) === String(this.#map.cursor) && id ? "look-closer" : "point", { x, y });
  }

  /** @param {Square} square */
  #lookAt(square, atOnce = false) {
    const { scale } = this.camera;
    this.camera.frame([square], { least: scale, most: scale, atOnce });
  }

  #resized() {
    this.camera.apply();
    const cursor = this.#map?.cursor;
    if (!cursor || this.camera.shows(cursor) || this.camera.isHeld) return;
    this.#lookAt(cursor, true);
  }

  /** Keep tokens and names legible, however far out the map is zoomed, and point to those that are out of view. */
  #rescale() {
    const { scale } = this.camera;
    const least = this.#isTelevision ? innerHeight / 30 : 18;
    const crowd = Object.keys(this.#map?.figures ?? {}).length > MOST_NAMED ? 0.6 : 1;
    this.element.style.setProperty("--boost", String(Math.max(1, (least * crowd) / scale)));
    this.element.style.setProperty("--pixel", String(UNIT / scale));
    this.element.classList.toggle("far", scale < 7);
    const figures = Object.entries(this.#map?.figures ?? {});
    for (const [id, figure] of figures) {
      const crowds = (/** @type {[string, Figure]} */ [other, { at }]) =>
        other !== id &&
        Math.abs(at[0] - figure.at[0]) * scale < least * 4.2 &&
        (at[1] - figure.at[1]) * scale > -least * 0.7 &&
        (at[1] - figure.at[1]) * scale < Math.max(least, scale) * 1.7;
      this.#figures.get(id)?.classList.toggle("named", figures.length <= MOST_NAMED && !figures.some(crowds));
    }
    this.#edges.replaceChildren(...edgeSigns(this.camera, Object.values(this.#map?.figures ?? {})));
  }

  /** Return where the figures are, the nearest to the cursor first. */
  #landmarks() {
    const [x, y] = this.#map?.cursor ?? [0, 0];
    const away = (/** @type {Square} */ at) => Math.hypot(at[0] - x, at[1] - y);
    const places = Object.values(this.#map?.figures ?? {}).flatMap((each) => (each.minor ? [] : [each.at]));
    return places.length ? places.sort((a, b) => away(a) - away(b)) : [/** @type {Square} */ ([x, y])];
  }

  /**
   * @param {MapModel} map
   * @param {Models} models
   * @param {boolean} isNewScene
   */
  show(map, models, isNewScene) {
    const old = isNewScene ? undefined : this.#map;
    this.#map = map;
    this.#isTelevision = Boolean(models.head.television);
    this.camera.bounds = map.bounds;
    this.element.setAttribute("aria-label", map.title || models.head.main);
    const [start, width, height] = map.bounds ? [0, ...map.bounds] : [-EVERYWHERE / 2, EVERYWHERE, EVERYWHERE];
    for (const each of [this.#floor, this.#grid]) {
      const box = { x: start, y: start, width, height };
      for (const [name, squares] of Object.entries(box)) each.setAttribute(name, String(squares * UNIT));
    }
    if (map.ground !== old?.ground) this.#showGround(map, old);
    if (map.figures !== old?.figures) this.#showFigures(map, old);
    this.#layers.marks.replaceChildren(...[...map.tokens, ...map.overlay].map(markElement));
    this.#cursor.style.transform = placed(map.cursor);
    const legend = map.legend.map(([style, name]) => html("span", {}, html("i", { class: classesOf(style) }), name));
    this.#caption.replaceChildren(html("span", {}, map.title), ...legend);
    if (map.readout !== old?.readout) refill(this.#readout, ...spans(map.readout));
    const actor = (models.head.myTurn && Object.keys(map.figures).find((id) => map.figures[id].acting)) || "";
    this.#follow(map, old, Boolean(actor) && actor !== this.#ownActor);
    this.#ownActor = actor;
  }

  /**
   * @param {MapModel} map
   * @param {MapModel | undefined} old
   */
  #showGround(map, old) {
    for (const [key, element] of this.#chunks) {
      if (map.ground[key] && map.ground[key] === old?.ground[key]) continue;
      element.remove();
      this.#chunks.delete(key);
    }
    for (const [key, chunk] of Object.entries(map.ground)) {
      if (!this.#chunks.has(key)) this.#chunks.set(key, this.#layers.ground.appendChild(chunkElement(key, chunk)));
    }
  }

  /**
   * @param {MapModel} map
   * @param {MapModel | undefined} old
   */
  #showFigures(map, old) {
    for (const [id, element] of this.#figures) {
      if (id in map.figures) continue;
      element.remove();
      this.#figures.delete(id);
    }
    /** @type {Map<string, number>} */
    const stacked = new Map();
    for (const [id, figure] of Object.entries(map.figures)) {
      const element = this.#figures.get(id) ?? svg("g", { role: "button", "data-id": id });
      element.onclick = (event) => !event.detail && act("point", { x: figure.at[0], y: figure.at[1] }); // a screen reader's
      this.#figures.set(id, element);
      if (figure !== old?.figures[id]) {
        if (figure.out || figure.box) this.#layers.figures.prepend(element);
        else if (figure.acting || !element.isConnected) this.#layers.figures.append(element);
        drawFigure(element, figure, old?.figures[id]);
      }
      const beneath = stacked.get(String(figure.at)) ?? 0;
      element.style.setProperty("--fan", `${-3 * Math.min(3, beneath)}px`);
      stacked.set(String(figure.at), beneath + 1);
    }
    const moved = Object.values(map.figures).filter((each) => each.trail);
    this.#layers.trails.replaceChildren(...moved.map(trailElement));
    this.#rescale();
  }

  /**
   * Keep the action in view. A player's map moves only if it must, and a television's makes the most of its screen.
   * @param {MapModel} map
   * @param {MapModel | undefined} old
   * @param {boolean} isNewTurn Whether a turn of this seat's has just begun, so that the nearest figures matter.
   */
  #follow(map, old, isNewTurn) {
    const { camera } = this;
    const asked = squaresOf(map.frame.squares);
    if (this.#isTelevision) {
      if (map.figures === old?.figures && map.frame === old.frame) return;
      const news = Object.entries(map.figures).flatMap(([id, { at }]) => {
        const was = old?.figures[id]?.at;
        return was && String(was) !== String(at) ? [at, was] : [];
      });
      const limits = { least: innerHeight / 110, most: innerHeight / 18, atOnce: !old };
      camera.frame([...news, map.cursor, ...asked, ...this.#landmarks()], limits);
    } else if (!old) {
      camera.frame([map.cursor, ...asked, ...this.#landmarks()], { least: 15, most: 34, atOnce: true });
    } else if (isNewTurn && !camera.isHeld) {
      const limits = { least: Math.min(15, camera.scale), most: camera.scale };
      camera.frame([map.cursor, ...asked, ...this.#landmarks()], limits);
    } else if (!camera.isHeld && (map.frame.number !== old.frame.number || map.cursor !== old.cursor)) {
      const isAsked = map.frame.number !== old.frame.number;
      const needed = [map.cursor, ...(isAsked ? asked.slice(0, 1) : [])];
      if (needed.every((each) => camera.shows(each)) && !(isAsked && map.frame.always)) return;
      camera.frame([...needed, ...(isAsked ? asked : [])], { least: Math.min(13, camera.scale), most: camera.scale });
    }
  }

  /** @param {Record<string, string | null>} tiles */
  showTiles(tiles) {
    for (const [key, address] of Object.entries(tiles)) {
      this.#tiles.get(key)?.remove();
      this.#tiles.delete(key);
      if (address) this.#tiles.set(key, this.#layers.picture.appendChild(tileElement(key, address)));
    }
    this.element.classList.toggle("has-tiles", this.#tiles.size > 0);
  }

  forgetTiles() {
    this.showTiles(Object.fromEntries([...this.#tiles.keys()].map((key) => [key, null])));
  }

  /** @param {Square} square */
  ping(square) {
    const rings = svg(
      "g",
      { class: "ping", transform: `translate(${centreOf(square)})` },
      svg("circle", { r: 16 }),
      svg("circle", { r: 16 }),
    );
    this.#layers.pings.append(rings);
    setTimeout(() => rings.remove(), PING_MS);
    if (!this.camera.shows(square) && !this.camera.isHeld) this.#lookAt(square);
  }
}
