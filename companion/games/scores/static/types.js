// What the box tells the score pad's page.

/**
 * @typedef {"tally" | "rounds" | "lines" | "result"} Way
 * @typedef {{name: string, dice: ?string, points: ?number, again: ?number}} Line
 * @typedef {{name: string, lines: string[], at: number, points: number}} Bonus
 * @typedef {object} Sheet
 * @property {string} [name] Only in the library.
 * @property {string} title
 * @property {Way} way
 * @property {"highest" | "lowest"} wins
 * @property {?number} ends_at
 * @property {?number} rounds
 * @property {Line[]} lines
 * @property {Bonus[]} bonuses
 * @property {string} note
 *
 * @typedef {object} Player
 * @property {string} name
 * @property {number} score
 * @property {number} rank
 * @property {(number | null)[]} cells One for each line, or each round begun.
 * @property {number[]} added
 * @property {{towards: number, points: number}[]} bonuses
 *
 * @typedef {object} Game
 * @property {Sheet} sheet
 * @property {Player[]} players
 * @property {?string} active
 * @property {boolean} over
 * @property {boolean} finished By the players, and not by the sheet.
 * @property {string[]} winners
 * @property {number[]} dice Fewer than five while the kept ones are not known.
 *
 * @typedef {{seat: number, row?: number, entry?: number}} Cell With neither, it is a new `add`.
 * @typedef {"across" | "down" | null} Walk Where the keypad goes once a cell is filled.
 * @typedef {{cell: Cell, walk: Walk, text: string, problem?: string}} Typing
 * @typedef {{type: string, [field: string]: unknown}} Command
 * @typedef {{command: Command, label: string, kept?: number[]}} Offer
 * @typedef {{min: number, max: number}} Range
 *
 * @typedef {object} Ui
 * @property {?Typing} [typing]
 * @property {Cell[]} [sending] Filled on this phone, and not yet answered.
 * @property {{over: string, pips: (number | null)[]} | null} [hand] Dice being entered.
 * @property {"ending" | "turn" | null} [asking]
 * @property {?string[]} [winners] As ticked.
 * @property {?import("./editor.js").Draft} [draft] In the open editor.
 * @property {?{origin: string, draft: import("./editor.js").Draft}} [unsaved]
 *
 * @typedef {object} Page
 * @property {Game} game
 * @property {{devices: {dice: string}, timer: {players?: unknown}}} state
 * @property {{stage: string}} table
 * @property {Ui} ui
 * @property {?number} seat
 * @property {boolean} joined
 * @property {{points: Range, lines: number, note: number, dice: number, patterns: string[]}} limits
 * @property {(type: string) => Offer[]} offers
 * @property {(command: Command) => Promise<boolean>} send
 * @property {(text: string, how?: {bad: boolean}) => void} say
 * @property {?{sheets: Sheet[], faults: string[]}} library
 * @property {?string} libraryError
 * @property {(change: object) => Promise<boolean>} editLibrary
 */

export {};
