/** The shapes of what the host sends, which web/screen.py and its neighbours make, and the page's copy of them. */

/**
 * @typedef {[text: string, style?: string, action?: string]} Span
 * @typedef {Span[]} Line
 * @typedef {[label: string, action: string, key: string]} Button
 * @typedef {[x: number, y: number]} Square
 * @typedef {{lines: Record<string, Line>, title?: Line, foot?: Line, headings?: Line}} Page
 * @typedef {{title: string, pages: Record<string, Page>}} Pane
 * @typedef {{tab: string, title: Line, pinned: Line[], order: string[], entries: Record<string, Line[]>,
 *   focus?: string, more?: string}} Tracker
 * @typedef {{label: string, name: string, at: Square, facing: string, style?: string, size?: [number, number],
 *   box?: [number, number, number, number], marks?: string[], badge?: string, trail?: number[], acting?: boolean,
 *   out?: boolean, contact?: boolean, minor?: boolean}} Figure
 * @typedef {[x: number, y: number, shape: string, style: string, text?: string, facing?: string]} Mark
 * @typedef {[looks: string[], runs: number[]]} Chunk
 * @typedef {{title: string, figures: Record<string, Figure>, ground: Record<string, Chunk>, tokens: Mark[],
 *   overlay: Mark[], cursor: Square, readout: Line, legend: [string, string][], bounds?: [number, number],
 *   frame: {number: number, squares: number[], always: boolean}}} MapModel
 * @typedef {{names: string[], style: string, place: Square, price?: number, owner?: Line, tokens?: Line,
 *   held?: Line}} Space
 * @typedef {{side: number, spaces: Record<string, Space>, groups: [string, string, number[], string][],
 *   score: {total: number, counts: [number, number], labels: [Span, Span], note: string}, cursor: number,
 *   name: string, facts: string[], choices: number[]}} Board
 * @typedef {{label?: string, detail?: string, action?: string, dim?: boolean}} Item
 * @typedef {{number: number, title: string, items: Record<string, Item>, intro?: string, foot?: string,
 *   searchable?: boolean, asksText?: boolean, multiline?: boolean, longest?: number,
 *   searchesOnHost?: boolean, picture?: Record<string, Line>,
 *   text?: string}} Form
 * @typedef {{number: number, text: string, completions: string[], lines: string[], problem: string}} CommandLine
 * @typedef {{text: string, buttons: Button[], numbers?: [number, number]}} Question
 * @typedef {{scene: string, title: string, round: string, phase: string, main: string, seat: string,
 *   myTurn?: boolean, television?: boolean, status?: Line}} Head
 * @typedef {{faces?: number[], special?: number[], total?: number}} Roll
 * @typedef {{text: string, style?: string, chat?: boolean, calls?: boolean, passage?: boolean, ping?: Square,
 *   roll?: Roll, working?: string[]}} LogRow
 * @typedef {{title: string, seats: [string, string, string][], waiting: boolean, notice: string}} Lobby
 */

/**
 * @typedef {object} Models
 * @property {Head} head
 * @property {number} seen The position that these models show.
 * @property {Record<string, Pane>} panes
 * @property {Tracker} [tracker]
 * @property {MapModel} [map]
 * @property {Board} [board]
 * @property {Page} [page]
 * @property {Button[]} [buttons]
 * @property {string} [primary] The action that the panel leads with.
 * @property {string} [menu]
 * @property {[string, string][]} [listeners]
 * @property {boolean} [busy]
 * @property {string} [hint]
 * @property {Question} [question]
 * @property {Question} [request]
 * @property {Form} [form]
 * @property {CommandLine} [line]
 * @property {{number: number, title: string, lines: string[]}} [confirmation]
 * @property {[number: number, text: string, style: string]} [message]
 * @property {[number: number, id: string]} [showPane]
 */

/**
 * @typedef {object} HostMessage
 * @property {Record<string, string>} [words]
 * @property {string} [language]
 * @property {Record<string, string>} [languages]
 * @property {Record<string, unknown>} [patch]
 * @property {LogRow[]} [log]
 * @property {LogRow[]} [freshLog]
 * @property {LogRow[]} [earlierLog]
 * @property {Record<string, string | null>} [tiles]
 * @property {[name: string, text: string]} [download]
 * @property {Lobby} [lobby]
 * @property {string} [admitted] The token of the seat that the GM gave.
 * @property {string} [closed] Why the page is turned away.
 */

/**
 * The words of the page's own controls, in the reader's language.
 * @type {Record<string, string>}
 */
export const words = {};

/**
 * Return a value with a JSON merge patch applied. Parts that the patch leaves alone stay the same objects.
 * @param {any} old
 * @param {any} patch
 * @returns {any}
 */
export function patched(old, patch) {
  if (typeof patch !== "object" || Array.isArray(patch)) return patch;
  const result = Object.assign(Object.create(null), typeof old === "object" && !Array.isArray(old) ? old : {});
  for (const [key, value] of Object.entries(patch)) {
    if (value === null) delete result[key];
    else result[key] = patched(result[key], value);
  }
  return result;
}

/**
 * Return a flat list of coordinates as squares.
 * @param {number[]} numbers
 * @returns {Square[]}
 */
export function squaresOf(numbers = []) {
  return numbers.flatMap((x, index) => (index % 2 ? [] : [/** @type {Square} */ ([x, numbers[index + 1]])]));
}
