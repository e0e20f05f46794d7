// One game on the screen: the board as far as it has been played out, and what the player has chosen so far.
// A live table, a lesson and a replay each give it their own driver.

/** @import { Board, Edition, Entry, Offers, Plan, Preview, PublicSeat, ReplayPiece, Result, Target } from "protocol" */

import { andRedraw, redraw } from "../lib/dom.js";
import { refusedWith } from "../lib/refusal.js";
import { settings } from "../lib/settings.js";
import { sound } from "../lib/sound.js";
import { seatName } from "../text/names.js";
import { why } from "../text/reasons.js";
import { t } from "../text/words.js";
import { clearMessages, toast } from "../ui/messages.js";
import { playOut } from "./playback.js";

/**
 * @typedef {object} Driver
 * @property {(seat: number | null) => Promise<Offers | null>} [offers] for an update that had none; null if the game has moved on meanwhile
 * @property {(seat: number, actions: string[]) => Promise<unknown>} [play] settles once its update has been shown
 * @property {(seat: number, action: string) => Promise<Preview>} [preview]
 * @property {(at: number) => Promise<ReplayPiece>} [replay]
 * @property {(seat: number) => unknown} [look] what choosing a team does, where there are no ranges to show
 * @property {() => {scope: string, barred?: boolean, act: () => Promise<unknown>} | null} [undo]
 */
/**
 * @typedef {object} Update
 * @property {number} keep how many entries of the story still hold
 * @property {Entry[]} entries
 * @property {Board} board
 * @property {Record<number, string[]>} hands
 * @property {Result | null} [result]
 * @property {Offers} [offers]
 */
/** @typedef {{plan: Plan, reason: () => string}} Advice */
/**
 * @typedef {object} Choice what has been clicked, and not yet played
 * @property {string} [die]
 * @property {string} [card]
 * @property {string} [cell] the first of two
 * @property {string} [alien]
 * @property {Target} [target]
 * @property {Preview} [preview]
 * @property {boolean} [ending] whether the player is being asked if the turn should really end
 */

const SLOW_MS = 600;

export class Stage {
  /** @param {Edition} edition @param {Board} board @param {Driver} driver */
  constructor(edition, board, driver) {
    this.edition = edition;
    this.board = board;
    this.driver = driver;
    /** @type {PublicSeat[]} */
    this.seats = [];
    /** The seats at this screen. @type {number[]} */
    this.mine = [];
    this.secret = false;
    /** Whether the rivals stand still, as in a lesson. */
    this.solo = false;
    /** @type {Entry[]} */
    this.story = [];
    /** Of every seat at this screen, hidden or not: only `handOf` may read them. @type {Record<number, string[]>} */
    this.hands = {};
    /** @type {Result | null} */
    this.result = null;
    /** Likewise read only through `offers`. @type {Offers | null} */
    this.allOffers = null;
    /** An earlier moment that is shown in place of the present one. @type {{board: Board, entries: Entry[], playing?: boolean} | null} */
    this.recalled = null;
    /** Ends the pause of the entry that is being played out. */
    this.wake = () => {};
    this.hurrying = false;
    /** Whether a request has been on its way long enough to be worth saying so. */
    this.slow = false;
    /** @type {number[]} */
    this.headStart = [];
    /** @type {Choice} */
    this.choice = {};
    /** The colour that is being moved. */
    this.colour = "";
    /** The alien whose range is shown. @type {string | null} */
    this.inspected = null;
    /** A hint, or a better turn. @type {Advice | null} */
    this.advice = null;
    /** The entry that is being played out. @type {Entry | null} */
    this.playing = null;
    /** The seat whose secret hand has been asked for. @type {number | null} */
    this.revealed = null;
    /** The last seat at this screen to have had the turn. @type {number | null} */
    this.lastOwn = null;
    /** The seat whose hand a replay shows. @type {number | null} */
    this.shownSeat = null;
    /** Whether the player's own actions are played out in full, as a rival's are. */
    this.demonstrating = false;
    /** The offers on which the turn was ended for the player, so that a refusal is not tried for ever. @type {Offers | null} */
    this.endedFor = null;
    this.waiting = false;
    this.updates = 0;
    this.backlog = 0;
    this.gone = false;
    this.queue = Promise.resolve();
  }

  /** The seat at this screen that is to act. */
  get actor() {
    const { turn, phase } = this.board;
    const free = this.mine.includes(turn) && !this.seats[turn].bot && !this.result && this.driver.play;
    return free && ["pick", "steps", "discard"].includes(phase) ? turn : null;
  }

  get busy() {
    return this.waiting || this.updates > 0;
  }

  /** The seat whose pieces are drawn as the player's own. */
  get own() {
    return (
      this.actor ?? (this.lastOwn !== null && this.mine.includes(this.lastOwn) ? this.lastOwn : (this.mine[0] ?? null))
    );
  }

  /** The seat whose hand is in the hand panel: choosing a friend at this screen brings theirs. */
  get handSeat() {
    const inspected = Number(this.inspected?.[0]);
    return this.shownSeat ?? (this.mine.includes(inspected) ? inspected : this.own);
  }

  /** The one judge of whose cards this screen may name, in any way. @param {number | null} seat */
  mayShow(seat) {
    return !this.secret || this.mine.length < 2 || (seat !== null && this.revealed === seat);
  }

  /** @param {number | null} seat */
  handOf(seat) {
    return seat !== null && this.mayShow(seat) ? (this.hands[seat] ?? []) : null;
  }

  /** Without the cards, while those are hidden. @returns {Offers | null} */
  get offers() {
    return this.allOffers && !this.mayShow(this.board.turn) ? { ...this.allOffers, cards: {} } : this.allOffers;
  }

  /** Shows a hand, and takes away all that came of the one that was shown. @param {number | null} seat */
  reveal(seat) {
    const hidden = this.revealed !== null && this.revealed !== seat;
    this.revealed = seat;
    if (!hidden) return;
    this.choice = {};
    this.advice = null;
    clearMessages();
  }

  /** @param {number} seat */
  isYou = (seat) => this.mine.length === 1 && this.mine[0] === seat;

  /** @param {number} seat */
  nameOf = (seat) => seatName(this.seats, seat);

  /** Plays an update out, after those before it. @param {Update} update */
  show(update) {
    this.updates++;
    this.backlog += update.entries.length;
    this.queue = this.queue
      .then(() => playOut(this, update))
      .catch(reportError)
      .then(() => this.settle(update.offers));
    return this.queue;
  }

  /** Skips the animations that are waiting. */
  hurry() {
    this.hurrying = this.updates > 0;
    this.recalled = null;
    this.wake();
  }

  /** @param {Board} board */
  setBoard(board) {
    if (board.turn !== this.board.turn || board.round !== this.board.round) {
      this.reveal(null);
      this.colour = "";
    }
    this.board = board;
    this.lastOwn = this.actor ?? this.lastOwn;
  }

  /** @param {Offers | undefined} offers that came with the update */
  async settle(offers) {
    if (this.updates === 1 && !this.gone) {
      this.backlog = 0;
      this.hurrying = false;
      this.allOffers =
        offers ?? (this.actor !== null || this.inspected || this.watchesCarrier ? await this.fetchOffers() : null);
    }
    this.updates--;
    if (!this.updates) this.playing = null;
    redraw();
    this.endIdleTurn();
  }

  /** Whether the player wants to be warned of a robbery, and has the artifact. */
  get watchesCarrier() {
    return settings.warn && this.mine.includes(Number(this.board.carrier?.[0]));
  }

  endIdleTurn() {
    const offers = this.allOffers;
    const idle = offers && this.board.phase === "steps" && Object.values(offers.routes).every(({ length }) => !length);
    if (!idle || !settings.autoEnd || this.solo || this.busy || this.endedFor === offers) return;
    this.endedFor = offers;
    andRedraw(() => this.play(["end"]));
  }

  /** @returns {Promise<Offers | null>} */
  async fetchOffers() {
    // Without them the player could do nothing, so keep trying until the game moves on.
    while (!this.gone && this.updates <= 1) {
      try {
        return (await this.driver.offers?.(this.actor)) ?? null;
      } catch {
        await new Promise((resolve) => setTimeout(resolve, 1000));
      }
    }
    return null;
  }

  /** Shows where an alien could get. @param {string | null} alien */
  async inspect(alien) {
    if (this.driver.look) return alien && this.driver.look(Number(alien[0]));
    this.inspected = alien;
    if (this.revealed !== this.handSeat) this.reveal(null);
    this.recalled = null;
    if (alien && !this.offers && !this.updates) this.allOffers = await this.fetchOffers();
  }

  /** Sends one request at a time, so that a double click acts once. @param {() => Promise<unknown> | undefined} request */
  async send(request) {
    if (this.busy) return;
    this.waiting = true;
    this.inspected = null;
    this.recalled = null;
    toast("");
    const slow = setTimeout(() => andRedraw(() => (this.slow = true)), SLOW_MS);
    try {
      await request();
    } catch (error) {
      // A click on a position that has since changed is simply dropped: the new one is on its way.
      if (!refusedWith(error, "stale_version")) this.refuse(why(error));
    } finally {
      clearTimeout(slow);
      this.waiting = this.slow = false;
    }
    this.endIdleTurn();
  }

  /** @param {string[]} actions */
  play(actions) {
    const seat = this.actor;
    return seat === null ? undefined : this.send(() => this.driver.play?.(seat, actions));
  }

  /** What an action would do. If it cannot be done, says why. @param {string} action @returns {Promise<Preview>} */
  async ask(action) {
    try {
      return (await this.driver.preview?.(this.board.turn, action)) ?? {};
    } catch (error) {
      this.refuse(why(error));
      return {};
    }
  }

  /** @param {string} action one that the offers leave out @param {string} [more] to say of its card */
  async explain(action, more = "") {
    const { refusal } = await this.ask(action);
    if (refusal && (!refusal.params.card || this.mayShow(this.board.turn)))
      this.refuse(`${why(refusal)} ${more}`.trim());
  }

  /** @param {string} reason */
  refuse(reason) {
    toast(reason);
    sound("no");
  }

  notNow() {
    if (!this.busy || this.playing) this.refuse(this.result ? t("refusal.game_over") : t("refusal.not_your_turn"));
  }
}
