// The server's JSON, as far as the page uses it, and what the page keeps of a file.

/** @typedef {string} Cell Its name, such as "r2c3". */
/** @typedef {[number, number]} Point */
/** @typedef {{between: "rows" | "columns", after: number, edges: Point[][]}} Gutter */
/** @typedef {{crossings: Point[][], gutter?: Gutter}} Mesh Where a board's lines cross, row by row. */
/** @typedef {"read" | "solve" | "check" | "hint"} Task */
/** @typedef {"play" | "correct"} Mode Whether a change is the player's move, or mends the reading. */
/** @typedef {"printed" | "own"} Author */
/** @typedef {{message: string, because: Cell[]} & Record<string, any>} Step */

/**
 * A wrong move, or a rule that is broken.
 * @typedef {object} Mistake
 * @property {string} kind
 * @property {Cell[]} cells
 * @property {string} message
 * @property {boolean} sure
 * @property {Cell[]} from Of a rule: the cells of the wrong moves that break it.
 * @property {Cell[]} because Of a move: what its chain rests on, from where that ends.
 * @property {Step[]} why The links of that chain.
 */

/**
 * @typedef {object} Doubt
 * @property {Cell} cell
 * @property {string} read
 * @property {string} or
 * @property {number} confidence
 * @property {boolean} matters Whether the answer that it came with hangs on it.
 * @property {Record<string, number>} chances By symbol.
 */

/**
 * @typedef {object} CommonKeys
 * @property {string} kind
 * @property {number | null} page
 * @property {Point[] | null} corners
 * @property {Point[][]} [mesh]
 * @property {Gutter} [gutter]
 * @property {boolean} sure
 * @property {string[]} unsure
 * @property {Doubt[]} doubts
 * @property {{cell: Cell, seen: string, used: string}[]} corrections
 * @property {string[]} open_sides
 * @property {boolean} printed_answer
 * @property {"unique" | "multiple" | "none" | "timeout" | null} status
 * @property {Cell[]} ambiguous
 * @property {Cell[]} conflict
 * @property {"solved" | "incomplete" | "mistakes" | null} verdict
 * @property {Mistake[]} mistakes
 * @property {{right: number, wrong: number, missing: number} | null} score
 * @property {Cell[]} unlit
 * @property {Step[]} steps
 */

/** @typedef {CommonKeys & Record<string, any>} BoardJson The other keys are its kind's. */
/** @typedef {Pick<BoardJson, "doubts" | "unsure">} Confidence It differs from task to task. */
/** @typedef {{code: string, message: string, board: number | null, page: number | null}} Note */
/** @typedef {{boards: BoardJson[], warnings: string[], notes: Note[]}} Result */

/**
 * One board and all that was done to it. It is never changed: an edit makes a new one.
 * @typedef {object} Board
 * @property {BoardJson} read As the server read it.
 * @property {string[]} warnings
 * @property {unknown} position The puzzle and the player's work, in its kind's own form.
 * @property {Cell[]} corrected The cells that the user mended or confirmed.
 * @property {Cell[]} [obscured] Cells that its picture hides, and that other frames showed.
 * @property {boolean} vouched The user has compared the reading with the picture, and accepts it.
 * @property {number} hints How many were taken.
 * @property {{step: Step, before: unknown, confidence?: Confidence} | null} hint If taking it was the last edit.
 */

/**
 * The boards after an edit, with the edit's name and the index of the board that it changed.
 * @typedef {{boards: Board[], edit: string, index: number}} Snapshot
 */

/** @typedef {{past: Snapshot[], present: Snapshot, future: Snapshot[]}} History */

/**
 * A file or a text, with the work on it.
 * @typedef {object} Entry
 * @property {string} id
 * @property {string} name
 * @property {Blob} file
 * @property {"text" | "pdf" | "jpg" | "png" | "other"} type
 * @property {History} history
 * @property {number} current The index of the board on show.
 */

export {};
