// The days on which the daily puzzle was solved. A day is the device's own date, counted from 1970.

import { recall, remember } from "../lib/storage.js";
import { language } from "../text/words.js";

const DAY_MS = 86_400_000;

export function today() {
  const now = new Date();
  return Date.UTC(now.getFullYear(), now.getMonth(), now.getDate()) / DAY_MS;
}

/** @param {number} day */
export const dateOf = (day) =>
  new Date(day * DAY_MS).toLocaleDateString(language, {
    timeZone: "UTC",
    weekday: "short",
    day: "numeric",
    month: "short",
  });

/** By day, the try that solved it, or 0 if its solution was seen first. @returns {Record<number, number>} */
export const dailyResults = () => recall("daily", {});

/** The first result of a day stands. @param {number} day @param {number} tries */
export function noteDaily(day, tries) {
  remember("daily", { [day]: tries, ...dailyResults() });
}

/** It lasts while today's puzzle waits, and after a flight west it may reach into tomorrow. */
export function streak() {
  const results = dailyResults();
  const last = [1, 0, -1].map((offset) => today() + offset).find((day) => day in results) ?? today();
  let days = 0;
  while (results[last - days]) days++;
  return days;
}
