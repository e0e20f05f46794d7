// The shapes that the server sends (docs/page-protocol.md), and those that the page's modules share.

/** @import { Child } from "./lib/dom.js" */

/**
 * @typedef {{title: string, cost: number, count: number, effect: string, turns?: string[], steps?: number,
 *   distance?: number, empty?: boolean}} Card
 * @typedef {{name: string, move_die: string[], aliens_per_tile: number, docks: Record<string, string[]>,
 *   hand: {start: number, limit: number}, tokens: {grab: number, delivery: number, win: number},
 *   cards: Record<string, Card>}} Edition
 * @typedef {{name?: string, bot?: string, open?: boolean, resigned?: boolean}} Seat
 * @typedef {{winner: number | null, reason: string}} Result
 * @typedef {{dock: string, aliens: Record<string, string>, hand: number, panel: string[], tokens: number,
 *   due: {move: number, action: number}}} Player
 * @typedef {{tiles: string[], players: Player[], carrier: string | null, pool: string[], deck: number,
 *   discard: string[], round: number, first: number, turn: number, phase: string, steps: string,
 *   winner: number | null, passages: Record<string, string>, picks: number[], next_first: number}} Board
 * @typedef {{cells: string[], option?: string, quarters?: number, moves?: string[][], line?: string, alien?: string,
 *   owner?: number}} Aim
 * @typedef {Aim & {words: string, colour: string | null, spark: number}} Target
 * @typedef {Partial<Aim> & {kind: string, seat: number, board?: Board, round?: number, die?: string, card?: string,
 *   cell?: string, from?: string, to?: string, tokens?: number, what?: string}} Entry
 * @typedef {{kind: string, cell: string, cost: number, actions: string[], to?: string, draws?: boolean}} Route
 * @typedef {{steps: number, cells: Record<string, number>, robs: boolean}} Range
 * @typedef {{dice: string[], targets: Target[], example: string}} CardOffer
 * @typedef {{ranges: Record<string, Range>, dice: string[], cards: Record<string, CardOffer>,
 *   routes: Record<string, Route[]>}} Offers
 * @typedef {{gap: string, was: string, now: string}} Change
 * @typedef {{code: string, params?: Record<string, any>, detail?: string}} Reason
 * @typedef {{board?: Board, changes?: Change[], refusal?: Reason}} Preview
 * @typedef {{actions: string[], entries: Entry[], board: Board, changes: Change[]}} Plan
 * @typedef {{id: string, status: string, result: Result | null, seats: Seat[], edition: string, round: number | null,
 *   turn: number | null, tokens: number[] | null, updated: number, origin: string}} Summary
 * @typedef {{id: string, host_key: string | null, keys: (string | null)[]}} Credentials
 * @typedef {{build: string, version: string, bots: string[], editions: Record<string, Edition>,
 *   languages: Record<string, string>, limits: {name: number, chat: number},
 *   share: {url: string | null, reach: string}, tables: Credentials[]}} Home
 */

/** @typedef {{cell: string, label: string, cost: number, to?: string, act: () => unknown}} Bubble */

/**
 * What is drawn over the board.
 * @typedef {object} Marks
 * @property {Record<string, {cost?: number, faint?: boolean}>} [lit] the tiles in reach, or that can be chosen
 * @property {Bubble[]} [bubbles]
 * @property {string} [chosen] an alien, as `0g`
 * @property {Record<string, number>} [sparks]
 * @property {string[]} [picked] the tiles that a card is aimed at
 * @property {string[]} [recent] the tiles that rivals have just changed
 * @property {Change[]} [changes]
 * @property {{from: string, to: string, colour?: string}[]} [arrows]
 * @property {string[]} [goals] where a lesson points
 * @property {string} [danger] the cell of a carrier that could be robbed
 */

/**
 * @typedef {object} Control a button of the decision panel
 * @property {string} id
 * @property {Child} label
 * @property {() => unknown} act
 * @property {string} [look] `main`, `offer`, `quiet` or `faded`
 * @property {boolean} [on] whether an option is the chosen one
 * @property {string} [name] its spoken name, if the label is not enough
 * @property {boolean} [disabled]
 */

/**
 * What the page asks of the player at this moment, and what each click would do.
 * @typedef {object} Prompt
 * @property {Child} title
 * @property {Child} [note]
 * @property {boolean} [noteMatters] whether a small screen shows the note beside the options
 * @property {Control[]} [options]
 * @property {Control[]} [buttons]
 * @property {Marks} [marks]
 * @property {Board} [board] shown in place of the real one
 * @property {{open: string[], chosen?: string, ringed?: boolean, note?: string}} [dice]
 * @property {{open: string[], chosen?: string}} [cards]
 * @property {(cell: string) => unknown} [onCell]
 * @property {(alien: string) => unknown} [onAlien]
 * @property {(die: string) => unknown} [onDie]
 * @property {(card: string) => unknown} [onCard]
 */

/**
 * @typedef {object} Screen
 * @property {() => Child} view
 * @property {() => string} title
 * @property {() => void} [leave]
 * @property {(event: KeyboardEvent) => void} [onKey]
 */

export {};
