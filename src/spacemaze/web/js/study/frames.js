// The frames of a replay, fetched a piece at a time. Frame N is the moment after N actions.

/** @import { Entry, Frame, ReplayPiece } from "protocol" */
/** @import { Recipient } from "../net/transport.js" */

import { ask } from "../net/host.js";
import { beginsATurn } from "../text/story.js";

/** So many moments are kept at hand behind the one in sight, for the log, and so many ahead, to find the turn's end. */
const [BEHIND, AHEAD] = [1000, 40];

export class Frames {
  /** @param {Recipient} table @param {ReplayPiece} first */
  constructor(table, first) {
    this.table = table;
    /** As it was when the replay was opened. */
    this.game = first;
    /** With gaps. @type {Frame[]} */
    this.frames = [];
    /** One request at a time, so that a scrub fetches no piece twice. */
    this.fetching = Promise.resolve();
    this.add(first);
  }

  /** @param {ReplayPiece} piece */
  add({ start, frames }) {
    for (const [offset, frame] of frames.entries()) this.frames[start + offset] ??= frame;
  }

  /** Learns how far the game has gone since. */
  async extend() {
    const piece = await ask("replay", { at: this.game.last }, this.table);
    Object.assign(this.game, { last: piece.last, status: piece.status, result: piece.result });
    this.add(piece);
  }

  /** @param {number} at @param {() => boolean} stillWanted */
  fetchAround(at, stillWanted) {
    const fetchMissing = async () => {
      for (let moment = Math.min(at + AHEAD, this.game.last); moment >= Math.max(0, at - BEHIND); moment--) {
        if (!this.frames[moment] && stillWanted()) this.add(await ask("replay", { at: moment }, this.table));
      }
    };
    this.fetching = this.fetching.then(fetchMissing, fetchMissing);
    return this.fetching;
  }

  /** The entries after one moment and up to another, each with its board. @param {number} from @param {number} to @returns {Entry[]} */
  between(from, to) {
    return this.frames.slice(from + 1, to + 1).flatMap(({ entry, board }) => (entry ? { ...entry, board } : []));
  }

  /** @param {number} at @returns {Entry[]} */
  storyTo(at) {
    return this.frames.slice(Math.max(0, at - BEHIND), at + 1).flatMap(({ entry }) => entry ?? []);
  }

  /** The nearest moment between two turns. @param {number} at @param {1 | -1} way */
  nextStop(at, way) {
    let stop = at + way;
    while (stop > 0 && !beginsATurn(this.frames[stop + 1]?.entry ?? { kind: "roll" })) stop += way;
    return stop;
  }
}
