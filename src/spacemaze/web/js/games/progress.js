// What the player has earned, as last read. The host keeps it, and works it out.

/** @import { Earned } from "protocol" */

import { redraw } from "../lib/dom.js";
import { oneAtATime } from "../lib/lifetime.js";
import { about, ask } from "../net/host.js";
import { keepToSend, sendUnsent } from "./unsent.js";

export const DAY_MS = 86_400_000;
const RETRY_MS = 3000;

/** The device's own date, in days since 1970. */
export function today() {
  const now = new Date();
  return Date.UTC(now.getFullYear(), now.getMonth(), now.getDate()) / DAY_MS;
}

/** A newcomer's, until it has been read. @type {Omit<Earned, "next_step"> & Partial<Earned>} */
export const progress = {
  next_rival: "",
  beaten: [],
  scores: [],
  lessons: [],
  puzzles: {},
  daily: {},
  streak: 0,
  rules: [],
  stars: 0,
};

export const nextRival = () => progress.next_rival || about.ladder[0];

/** None once the journey is done. */
export const nextStep = () => (progress.next_step === undefined ? about.first_step : progress.next_step);

let retry = 0;

export const readProgress = oneAtATime(async () => {
  clearTimeout(retry);
  if (!(await sendUnsent())) retry = setTimeout(() => readProgress().catch(() => {}), RETRY_MS);
  Object.assign(progress, await ask("progress", { today: today() }));
  redraw();
});

/** It reaches the host now, or once the network is back. @type {typeof keepToSend} */
export function earn(name, body) {
  keepToSend(name, body);
  readProgress().catch(() => {});
}
