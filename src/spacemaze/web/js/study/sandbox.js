// A private board on which one seat plays out its round alone. The host works out each click and keeps nothing.

/** @import { Edition, Plan, PublicSeat, Task } from "protocol" */
/** @import { Prompt } from "../stage/controls.js" */
/** @import { Driver } from "../stage/stage.js" */

import { h } from "../lib/dom.js";
import { ask } from "../net/host.js";
import { undoControl } from "../stage/controls.js";
import { Stage } from "../stage/stage.js";

/** @typedef {{seat: number, edition: string, players: unknown[]}} SeatView */

export class Sandbox {
  /** @param {Edition} edition @param {SeatView} view @param {PublicSeat[]} seats @param {AbortSignal} signal
   * @param {{draws?: string[], tasks?: Task[]}} [lesson] `draws` are the cards that displays give */
  constructor(edition, view, seats, signal, { draws = [], tasks } = {}) {
    this.signal = signal;
    this.tasks = tasks;
    this.edition = edition;
    this.view = view;
    this.seats = seats;
    this.draws = draws;
    /** The actions of each click. @type {string[][]} */
    this.clicks = [];
    /** @type {Stage | null} */
    this.stage = null;
    /** Called after each change of the board. */
    this.onChange = () => {};
    this.spent = false;
    /** How a rival could now deliver. @type {Plan | null} */
    this.threat = null;
    this.progress = { task: 0, end_first: false, astray: false };
  }

  /** @param {string[][]} clicks */
  after(clicks) {
    return { view: this.view, actions: clicks.flat(), draws: this.draws };
  }

  restart() {
    return this.goTo([]);
  }

  /** Plays actions out slowly, for the player to watch. @param {string[]} actions @param {() => void} begins once they are sure to be seen */
  async demonstrate(actions, begins) {
    await this.restart();
    return this.goTo(
      actions.map((action) => [action]),
      begins,
    );
  }

  /** @param {string[][]} clicks @param {() => void} [demonstrating] */
  async goTo(clicks, demonstrating) {
    const { tasks, signal } = this;
    const { board, hand, entries, offers, ...standing } = await (tasks
      ? ask("lesson", { ...this.after(clicks), tasks }, { signal })
      : ask("sandbox", this.after(clicks), { signal }));
    demonstrating?.();
    this.clicks = clicks;
    this.stage ??= new Stage(this.edition, board, this.driver(), signal).setSeats({
      seats: this.seats,
      mine: [this.view.seat],
    });
    const keep = Math.min(entries.length, this.stage.story.length);
    this.stage.selection.choose({});
    await this.stage.show({
      keep,
      entries: entries.slice(keep),
      board,
      hands: { [this.view.seat]: hand },
      offers,
      demonstrated: Boolean(demonstrating),
    });
    // Only now, so that the words do not run ahead of the board.
    Object.assign(this, standing);
    this.onChange();
  }

  /** @returns {Driver} */
  driver() {
    return {
      solo: true,
      displays: this.draws.length > 0,
      play: (_, actions) => this.goTo([...this.clicks, actions]),
      preview: (_, action) => ask("sandbox_preview", { ...this.after(this.clicks), action }, { signal: this.signal }),
      undo: () => (this.clicks.length ? { scope: "step", act: () => this.goTo(this.clicks.slice(0, -1)) } : null),
    };
  }

  /** What to show once there is no die left to take. @param {string} words @returns {Prompt | null} */
  spentPrompt(words) {
    return this.stage && this.spent && !this.stage.playback.pending
      ? { title: h("b", null, words), buttons: undoControl(this.stage) }
      : null;
  }
}
