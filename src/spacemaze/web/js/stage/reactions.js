// How the rivals take what happens. It is read from the story alone, so an undo or a reload keeps it true.

/** @import { Entry, PublicSeat } from "protocol" */

/** @typedef {"start" | "robs" | "robbed" | "delivers" | "concedes" | "wins" | "loses"} Occasion */
/** @typedef {{seat: number, occasion: Occasion}} Cue */
/** @typedef {{story: Entry[], seats: PublicSeat[], mine: number[]}} Game */

/** For how many entries a deed stays on a face, and a line in sight: about a turn of each team. */
const FRESH = 14;

/** A bot that stands in for someone is no rival, and has no face. @param {PublicSeat} seat */
export const rivalAt = ({ name, bot }) => (name === undefined ? bot : undefined);

/** @param {Entry} entry */
const movesTheArtifact = ({ kind }) => kind === "grab" || kind === "board";

/** @param {Game} game */
const firstRival = ({ seats }) => seats.findIndex(rivalAt);

/** A rival speaks only of its own deeds, and of those of the people at this screen.
 * @param {Game} game @param {Entry} entry @returns {Cue | null} */
function cueOf(game, { kind, seat, owner, round }) {
  if (kind === "roll") return round === 1 ? { seat: firstRival(game), occasion: "start" } : null;
  const own = game.mine.includes(seat);
  if (kind === "board") return own ? { seat: firstRival(game), occasion: "concedes" } : { seat, occasion: "delivers" };
  if (kind !== "grab" || owner === undefined) return null;
  return own ? { seat: owner, occasion: "robbed" } : game.mine.includes(owner) ? { seat, occasion: "robs" } : null;
}

/** The line to show now. A rival says each of its lines once in a game, and a round has one at most.
 * @param {Game} game @returns {Cue | null} */
export function lineNow(game) {
  const said = new Set();
  let [latest, at, quiet] = [/** @type {Cue | null} */ (null), 0, true];
  for (const [index, entry] of game.story.entries()) {
    quiet ||= entry.kind === "roll";
    // Once the artifact has changed hands, the last line may be untrue.
    if (movesTheArtifact(entry)) latest = null;
    const cue = cueOf(game, entry);
    if (!cue) continue;
    const name = `${cue.seat} ${cue.occasion}`;
    if (!quiet || said.has(name) || !rivalAt(game.seats[cue.seat] ?? {})) continue;
    said.add(name);
    [latest, at, quiet] = [cue, index, false];
  }
  return game.story.length - at <= FRESH ? latest : null;
}

/** @param {Game} game @param {number | null} winner @returns {Cue | null} */
export function lineAtTheEnd(game, winner) {
  if (winner === null) return null;
  const cue = game.mine.includes(winner)
    ? { seat: firstRival(game), occasion: "loses" }
    : { seat: winner, occasion: "wins" };
  return rivalAt(game.seats[cue.seat] ?? {}) ? /** @type {Cue} */ (cue) : null;
}

/** @param {Entry[]} story @param {number} seat @returns {"glad" | "startled" | undefined} */
export function moodOf(story, seat) {
  const deed = story.slice(-FRESH).findLast(movesTheArtifact);
  if (deed?.seat === seat) return "glad";
  return deed && (deed.kind === "board" || deed.owner === seat) ? "startled" : undefined;
}
