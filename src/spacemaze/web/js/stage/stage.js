// One game on the screen: who sits at it, what they may do, and their requests. A live table, a lesson and a replay each
// give it their own driver. Its playback, its selection and its hands are each changed only through their own methods.

/** @import { Board, Edition, Entry, Offers, Preview, PublicSeat, ReplayPiece, Result } from "protocol" */
/** @import { Skill } from "./tips.js" */

import { andRedraw, redraw } from "../lib/dom.js";
import { delay } from "../lib/lifetime.js";
import { refusedWith } from "../lib/refusal.js";
import { settings } from "../lib/settings.js";
import { sound } from "../lib/sound.js";
import { isMoveDie } from "../text/dice.js";
import { seatName } from "../text/names.js";
import { why } from "../text/reasons.js";
import { t } from "../text/words.js";
import { clearMessages, toast } from "../ui/messages.js";
import { notePlayed } from "../ui/second_click.js";
import { Hands } from "./hands.js";
import { Playback } from "./playback.js";
import { Selection } from "./selection.js";
import { practise } from "./tips.js";

/**
 * @typedef {object} Driver
 * @property {boolean} [solo] whether the rivals stand still, as in a lesson
 * @property {boolean} [cardless] whether a newcomer who has yet to meet cards is spared the numbered dice
 * @property {boolean} [displays] false where they give no card, and so are not offered
 * @property {(seat: number | null) => Promise<Offers | null>} [offers] for an update that had none; null if the game has moved on meanwhile
 * @property {(seat: number, actions: string[]) => Promise<unknown>} [play] settles once its update has been shown
 * @property {(seat: number, action: string) => Promise<Preview>} [preview]
 * @property {(at: number) => Promise<ReplayPiece>} [replay]
 * @property {(seat: number) => unknown} [look] what choosing a team does, where there are no ranges to show
 * @property {() => {scope: string, barred?: boolean, act: () => Promise<unknown>, press?: () => unknown} | null} [undo] `press` is for one that asks first
 */
/**
 * @typedef {object} Update
 * @property {number} keep how many entries of the story still hold
 * @property {Entry[]} entries
 * @property {Board} board
 * @property {Record<number, string[]>} hands
 * @property {Result | null} [result]
 * @property {Offers} [offers]
 * @property {boolean} [demonstrated] whether the player's own actions are played out in full, as a rival's are
 */

const SLOW_MS = 600;

export class Stage {
  /** @type {PublicSeat[]} */
  seats = [];
  /** The seats at this screen. @type {number[]} */
  mine = [];
  /** @type {number[]} */
  headStart = [];
  /** Whether a request has been on its way long enough to be worth saying so. */
  slow = false;
  #waiting = false;
  /** Hidden cards too. @type {Offers | null} */
  #offers = null;
  /** The offers on which the turn was ended for the player, so that a refusal is not tried for ever. @type {Offers | null} */
  #endedFor = null;
  /** The last seat at this screen to have had the turn. @type {number | null} */
  #lastOwn = null;

  /** @param {Edition} edition @param {Board} board @param {Driver} driver @param {AbortSignal} signal its screen's */
  constructor(edition, board, driver, signal) {
    this.edition = edition;
    this.driver = driver;
    this.signal = signal;
    this.solo = driver.solo ?? false;
    this.playback = new Playback(this, board);
    this.selection = new Selection();
    this.hands = new Hands(() => {
      this.selection.clear();
      clearMessages();
    });
  }

  /** @param {{seats: PublicSeat[], mine: number[], secret?: boolean, headStart?: number[]}} seating */
  setSeats({ seats, mine, secret = false, headStart = [] }) {
    Object.assign(this, { seats, mine, headStart });
    this.hands.keepSecret(secret && mine.length > 1);
    return this;
  }

  /** The board in sight, which may be an earlier one than `playback.board`. */
  get board() {
    return this.playback.recalled?.board ?? this.playback.board;
  }

  /** The entry that is being shown, unless it is the player's own click. @returns {Entry | null} */
  get playing() {
    return this.playback.recalled?.entries.at(-1) ?? this.playback.playing;
  }

  get story() {
    return this.playback.story;
  }

  get result() {
    return this.playback.result;
  }

  /** The seat at this screen that is to act. @returns {number | null} */
  get actor() {
    const { turn, phase } = this.playback.board;
    const free = this.mine.includes(turn) && !this.seats[turn].bot && !this.result && this.driver.play;
    return free && ["pick", "steps", "discard"].includes(phase) ? turn : null;
  }

  get busy() {
    return this.#waiting || this.playback.pending > 0;
  }

  /** The seat whose pieces are drawn as the player's own. @returns {number | null} */
  get own() {
    return this.actor ?? this.mine.find((seat) => seat === this.#lastOwn) ?? this.mine[0] ?? null;
  }

  /** The seat whose hand is in the hand panel: choosing a friend at this screen brings theirs. */
  get handSeat() {
    return this.hands.shownSeat ?? this.mine.find((seat) => seat === this.selection.inspectedSeat) ?? this.own;
  }

  /** Without the cards, while those are hidden. @returns {Offers | null} */
  get offers() {
    const hidden = !this.hands.mayShow(this.playback.board.turn);
    return this.#offers && hidden ? { ...this.#offers, cards: {} } : this.#offers;
  }

  /** Whether the player wants to be warned of a robbery, and has the artifact. */
  get watchesCarrier() {
    return settings.warn && this.mine.includes(Number(this.playback.board.carrier?.[0]));
  }

  /** @param {number} seat */
  isYou = (seat) => this.mine.length === 1 && this.mine[0] === seat;

  /** @param {number} seat */
  nameOf = (seat) => seatName(this.seats, seat);

  /** Plays an update out, after those before it. @param {Update} update */
  async show(update) {
    await this.playback.add(update, async () => {
      const wanted = this.actor !== null || this.selection.inspected || this.watchesCarrier;
      const offers = update.offers ?? (wanted ? await this.#fetchOffers() : null);
      this.#offers = offers && this.driver.displays === false ? withoutDisplays(offers) : offers;
    });
    redraw();
    this.#endIdleTurn();
  }

  /** The playback has reached another board. @param {boolean} newTurn */
  onBoard(newTurn) {
    this.#lastOwn = this.actor ?? this.#lastOwn;
    if (!newTurn) return;
    this.hands.reveal(null);
    this.selection.move("");
  }

  #endIdleTurn() {
    const offers = this.#offers;
    const action = offers && !this.solo && !this.busy && this.#endedFor !== offers && this.#idleAction(offers);
    if (!action) return;
    this.#endedFor = offers;
    andRedraw(() => this.play([action]));
  }

  /** How to end a turn in which there is nothing to choose. @param {Offers} offers */
  #idleAction({ routes, dice }) {
    if (this.board.phase === "steps")
      return settings.autoEnd && Object.values(routes).every(({ length }) => !length) && "end";
    return this.driver.cardless && dice.length > 0 && !dice.some(isMoveDie) && `skip ${dice[0]}`;
  }

  /** @returns {Promise<Offers | null>} */
  async #fetchOffers() {
    // Without them the player could do nothing, so keep trying until the game moves on.
    while (this.playback.pending <= 1) {
      try {
        return (await this.driver.offers?.(this.actor)) ?? null;
      } catch {
        await delay(1000, this.signal);
      }
    }
    return null;
  }

  /** Shows where an alien could get. @param {string | null} alien */
  async inspect(alien) {
    if (this.driver.look) return alien && this.driver.look(Number(alien[0]));
    this.selection.inspect(alien);
    if (this.hands.revealed !== this.handSeat) this.hands.reveal(null);
    this.playback.recall(null);
    if (alien && !this.#offers && !this.playback.pending) this.#offers = await this.#fetchOffers();
  }

  /** Sends one request at a time. @param {() => Promise<unknown> | undefined} request */
  async send(request) {
    if (this.busy) return;
    this.#waiting = true;
    notePlayed();
    this.selection.inspect(null);
    this.playback.recall(null);
    toast("");
    const slow = setTimeout(() => andRedraw(() => (this.slow = true)), SLOW_MS);
    try {
      await request();
    } catch (error) {
      // A click on a position that has since changed is simply dropped: the new one is on its way.
      if (!refusedWith(error, "stale_version")) this.refuse(why(error));
    } finally {
      clearTimeout(slow);
      this.#waiting = this.slow = false;
    }
    this.#endIdleTurn();
  }

  /** @param {string[]} actions @param {...Skill} skills that the player shows by them */
  play(actions, ...skills) {
    const seat = this.actor;
    if (seat === null) return;
    return this.send(async () => {
      await this.driver.play?.(seat, actions);
      new Set(skills).forEach(practise);
    });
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
    if (refusal && (!refusal.params.card || this.hands.mayShow(this.board.turn)))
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

/** @param {Offers} offers @returns {Offers} */
function withoutDisplays(offers) {
  const routes = Object.entries(offers.routes).map(([colour, all]) => [
    colour,
    all.filter(({ kind }) => kind !== "display"),
  ]);
  return { ...offers, routes: Object.fromEntries(routes) };
}
