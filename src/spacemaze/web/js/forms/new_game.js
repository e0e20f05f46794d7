// The form for a new game.

/** @import { Reason, TableRequest } from "protocol" */

import { emblem } from "../art/signs.js";
import { makeTable } from "../games/entering.js";
import { nextRival } from "../games/progress.js";
import { h } from "../lib/dom.js";
import { about } from "../net/host.js";
import { me, nameIfNameless } from "../net/player.js";
import { botChoices } from "../text/names.js";
import { why } from "../text/reasons.js";
import { duration, isolated, t, visible } from "../text/words.js";
import { openDialog } from "../ui/dialogs.js";
import { field, filePicker, segments, select, textInput, toggle } from "../ui/fields.js";
import { dockMap, dockSelect } from "./docks.js";
import { addEdition, editionChoices, editionWithId, ownEdition } from "./editions.js";
import { openHouseRules } from "./house_rules.js";

const [MINUTE, HOUR, DAY] = [60, 3600, 86_400];
const QUICK_LIMITS = [MINUTE, 2 * MINUTE, 5 * MINUTE, 15 * MINUTE, HOUR, 12 * HOUR];
const SLOW_LIMITS = [DAY, 2 * DAY, 3 * DAY, 7 * DAY];

/** @typedef {"here" | "together" | "invite" | "offer"} Purpose a game at this screen with bots or with friends, a private invitation, or a table for the club */
/**
 * @typedef {object} Form
 * @property {Purpose} purpose
 * @property {string} ownName for a player who has none
 * @property {number} players
 * @property {{who: string, name: string, lead: number, hints?: boolean}[]} seats `who` is `me`, `here` for a guest, `open` or a bot
 * @property {string} edition its id
 * @property {number | null} goal for this game alone
 * @property {string[] | null} docks null for the edition's own
 * @property {"open" | "secret"} hands
 * @property {number} seconds
 * @property {boolean} whenFull
 * @property {boolean} listed
 * @property {string} failure
 */

/** What was typed outlasts the closing of its dialog. @type {Map<Purpose, Form>} */
const drafts = new Map();

/** @param {Purpose} purpose */
export function openNewGame(purpose) {
  const others = { here: nextRival(), together: "here", invite: "open", offer: "open" }[purpose];
  /** @type {Form} */
  const form = drafts.get(purpose) ?? {
    purpose,
    ownName: "",
    players: 2,
    seats: [0, 1, 2, 3].map((seat) => ({
      who: !seat ? "me" : others,
      name: "",
      lead: 0,
    })),
    edition: "standard",
    goal: null,
    docks: null,
    hands: "open",
    seconds: 0,
    whenFull: false,
    listed: false,
    failure: "",
  };
  drafts.set(purpose, form);
  if (purpose === "offer") setListed(form, true);
  openDialog(
    "new-game",
    () =>
      ({ here: t("new"), together: t("door_to.together"), invite: t("door_to.online"), offer: t("club.offer") })[
        purpose
      ],
    () => formView(form),
  );
}

/** @param {Form} form */
const seated = (form) => form.seats.slice(0, form.players);
/** @param {Form} form */
const docksOf = (form) => form.docks ?? editionWithId(form.edition).docks[form.players];
/** @param {Form} form */
const goalOf = (form) => form.goal ?? editionWithId(form.edition).tokens.win;
/** @param {Form} form @param {number} seat */
const leadOf = (form, seat) => Math.min(form.seats[seat].lead, goalOf(form) - 1);
/** @param {Form} form */
const byLink = (form) => seated(form).some(({ who }) => who === "open");
/** @param {{who: string}} seat */
const isHere = ({ who }) => who === "me" || who === "here";
/** @param {{who: string}} seat */
const isPerson = (seat) => isHere(seat) || seat.who === "open";
/** Someone who plays only bots has hints unless they say otherwise. @param {Form} form @param {number} seat */
const hasHints = (form, seat) =>
  isPerson(form.seats[seat]) && (form.seats[seat].hints ?? seated(form).filter(isPerson).length === 1);

/** @param {Form} form @param {boolean} listed */
function setListed(form, listed) {
  Object.assign(form, { listed }, listed && { seconds: form.seconds || 5 * MINUTE, whenFull: true });
}

/** @param {Form} form */
function formView(form) {
  const invitation = () => [
    me.name ? h("p", null, t("player.you_are", { name: isolated(me.name) })) : field(t("lobby.name"), ownName(form, 0)),
    h(
      "details",
      null,
      h("summary", { "data-id": "more-options" }, t("new.more")),
      h("div.fields", null, options(form)),
    ),
  ];
  return h(
    "form",
    { novalidate: true, onsubmit: () => begin(form) },
    form.purpose === "invite" ? invitation() : options(form),
    h(
      "div.submit",
      null,
      h("p.failure", { role: "alert" }, form.failure),
      h("button.main", { type: "submit", "data-id": "start" }, byLink(form) ? t("new.invite") : t("new.start")),
    ),
  );
}

/** @param {Form} form @param {number} seat */
const ownName = (form, seat) =>
  textInput(`name-${seat}`, form.ownName, (typed) => (form.ownName = typed), {
    placeholder: t("lobby.name"),
    "aria-label": t("lobby.name"),
    autocomplete: "nickname",
  });

/** @param {Form} form */
function options(form) {
  const here = seated(form).filter(isHere).length;
  const goals = [...new Set([1, 2, 3, editionWithId(form.edition).tokens.win])];
  const setPlayers = (/** @type {string} */ players) => Object.assign(form, { players: Number(players), docks: null });
  const setEdition = (/** @type {string} */ edition) =>
    Object.assign(form, { edition, goal: null, docks: null, failure: "" });
  const own = ownEdition(form.edition);
  return [
    segments(
      "players",
      t("players"),
      form.players,
      [2, 3, 4].map((n) => [n, `${n}`]),
      setPlayers,
    ),
    h(
      "ol.seats",
      null,
      seated(form).map((_, seat) => seatRow(form, seat)),
    ),
    here > 1 &&
      segments(
        "hands",
        t("new.hands"),
        form.hands,
        ["open", "secret"].map((name) => [name, t(`new.hands.${name}`)]),
        (hands) => (form.hands = hands === "open" ? hands : "secret"),
      ),
    byLink(form) && linkOptions(form),
    field(t("new.edition"), select("edition", form.edition, editionChoices(), setEdition)),
    !own && h("p.quiet", null, t(`edition.${form.edition}.about`)),
    h(
      "div.row",
      null,
      filePicker("edition-file", t("house.upload"), ".toml,.txt", (file) =>
        upload(form, file).then((id) => id && setEdition(id)),
      ),
      h(
        "button",
        {
          type: "button",
          "data-id": "house-rules",
          onclick: () => openHouseRules(form.edition, form.players, setEdition),
        },
        own ? t("house.edit") : t("house.make"),
      ),
    ),
    segments(
      "tokens",
      t("new.tokens"),
      goalOf(form),
      goals.map((n) => [n, `${n}`]),
      (n) => (form.goal = Number(n)),
    ),
    h(
      "details.setting-up",
      null,
      h("summary", null, t("new.set_up")),
      h(
        "div.seating",
        null,
        h(
          "ol.seats",
          null,
          seated(form).map((_, seat) => setUpRow(form, seat)),
        ),
        dockMap(docksOf(form)),
      ),
    ),
  ];
}

/** @param {Form} form */
function linkOptions(form) {
  const slow = form.seconds >= DAY;
  /** @type {[number, string][]} */
  const limits = (slow ? SLOW_LIMITS : [...(form.listed ? [] : [0]), ...QUICK_LIMITS]).map((seconds) => [
    seconds,
    seconds ? duration(seconds) : t("new.no_limit"),
  ]);
  const setSlow = (/** @type {boolean} */ on) =>
    Object.assign(form, on ? { seconds: DAY, whenFull: true } : { seconds: form.listed ? 5 * MINUTE : 0 });
  return [
    toggle("slow", t("new.slow.about"), slow, setSlow),
    field(
      t("new.limit"),
      select("limit", form.seconds, limits, (seconds) => (form.seconds = Number(seconds))),
    ),
    toggle("when-full", t("new.when_full"), form.whenFull, (on) => (form.whenFull = on)),
    about.club !== null &&
      toggle("listed", t("new.listed", { club: isolated(about.club) }), form.listed, (on) => setListed(form, on)),
    form.listed && h("p.caution", null, t("lobby.listed")),
  ];
}

/** @param {Form} form @param {number} number */
function seatRow(form, number) {
  const seat = form.seats[number];
  const n = number + 1;
  /** @type {[string, string][]} */
  const people = [
    ["me", me.name ? t("new.who.me.named", { name: isolated(me.name) }) : t("new.who.me")],
    ["here", t("new.who.here")],
    ["open", t("new.who.open")],
  ];
  const setWho = (/** @type {string} */ who) => {
    for (const other of form.seats) if (who === "me" && other.who === "me") other.who = seat.who;
    seat.who = who;
  };
  const nameField = {
    placeholder: t("seat.default", { n }),
    "aria-label": t("new.name", { n }),
  };
  return h(
    "li.seat",
    null,
    emblem(number),
    select(
      `who-${number}`,
      seat.who,
      [...people.slice(0, about.online ? 3 : 2), ...botChoices()],
      setWho,
      t("new.who", { n }),
    ),
    isPerson(seat) && toggle(`hints-${number}`, t("new.hints"), hasHints(form, number), (on) => (seat.hints = on)),
    seat.who === "me" && !me.name && form.purpose !== "invite" && ownName(form, number),
    seat.who === "here" && textInput(`name-${number}`, seat.name, (typed) => (seat.name = typed), nameField),
  );
}

/** @param {Form} form @param {number} seat */
function setUpRow(form, seat) {
  /** @type {[number, string][]} */
  const leads = Array.from({ length: goalOf(form) }, (_, n) => [
    n,
    n ? t("seat.head_start.long", { n }) : t("new.no_head_start"),
  ]);
  return h(
    "li",
    null,
    emblem(seat),
    select(
      `lead-${seat}`,
      leadOf(form, seat),
      leads,
      (n) => (form.seats[seat].lead = Number(n)),
      t("new.head_start", { n: seat + 1 }),
    ),
    dockSelect(`dock-${seat}`, docksOf(form), seat, (docks) => (form.docks = docks)),
  );
}

/** @param {Form} form @param {File} file @returns {Promise<string | undefined>} its id */
async function upload(form, file) {
  try {
    return await addEdition(file);
  } catch (error) {
    form.failure = t("house.refused", { file: isolated(file.name), cause: why(error) });
  }
}

/** @param {Form} form */
async function begin(form) {
  const seats = seated(form).map(({ who, name }, number) => {
    if (who === "here") return { name: visible(name) || t("seat.default", { n: number + 1 }) };
    return who === "me" ? { me: true } : who === "open" ? { open: true } : { bot: who };
  });
  const edition = editionWithId(form.edition);
  /** @type {TableRequest} */
  const table = {
    edition: { ...edition, tokens: { ...edition.tokens, win: goalOf(form) } },
    seats,
    docks: docksOf(form),
    hands: form.hands,
    hints: seats.flatMap((_, seat) => (hasHints(form, seat) ? seat : [])),
    head_start: seats.map((_, seat) => leadOf(form, seat)),
    ...(byLink(form) && {
      turn_seconds: form.seconds || null,
      start: form.whenFull ? "when_full" : "by_host",
      listed: form.listed,
    }),
  };
  try {
    if (seats.some((seat) => seat.me)) await nameIfNameless(visible(form.ownName));
    await makeTable(table);
    drafts.clear();
  } catch (error) {
    const { cause } = /** @type {Reason} */ (error).params ?? {};
    form.failure = why(cause ?? error);
  }
}
