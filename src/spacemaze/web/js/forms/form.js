// What the new-game form holds while it is being filled in.

/** @import { Edition } from "protocol" */

/**
 * @typedef {object} Form
 * @property {number} players
 * @property {{who: string, name: string, hints?: boolean}[]} seats `who` is `here`, `open` or a bot's level
 * @property {Edition} edition
 * @property {string[] | null} docks null for the edition's own
 * @property {"open" | "secret"} hands
 * @property {number} seconds
 * @property {{words: string, key?: string} | null} failure `key` is that of the edition's faulty value
 * @property {boolean} sending
 */

export {};
