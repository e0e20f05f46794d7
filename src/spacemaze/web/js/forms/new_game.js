// The form for a new game.

/** @import { Edition, TableRequest } from "protocol" */
/** @import { Form } from "./form.js" */

import { emblem, SHAPES, use } from "../art/signs.js";
import { beside, CELLS, centre, HUB } from "../board/geometry.js";
import { h } from "../lib/dom.js";
import { change, settings } from "../lib/settings.js";
import { about, ask } from "../net/host.js";
import { enter } from "../net/keyring.js";
import { botName, editionName } from "../text/names.js";
import { has, language, t } from "../text/words.js";
import { openDialog } from "../ui/dialogs.js";
import { field, input, segments, select, toggle } from "../ui/fields.js";
import { editionNamed, editionNames, keepEdition, trulyNamed } from "./editions.js";
import { houseRules, showFault } from "./house_rules.js";

const EDGE = CELLS.filter((cell) => [0, 1, 2, 3].some((side) => !beside(cell, side))).sort();
/** @type {[number, string][]} */
const TIME_LIMITS = [
  [1, "minute"],
  [2, "minute"],
  [5, "minute"],
  [15, "minute"],
  [1, "hour"],
  [12, "hour"],
  [1, "day"],
  [3, "day"],
];
/** @type {Record<string, number>} */
const SECONDS = { minute: 60, hour: 3600, day: 86400 };

/** @param {string} rival who sits in the other seats at first */
export function openNewGame(rival) {
  /** @type {Form} */
  const form = {
    players: 2,
    seats: [{ who: "here", name: settings.name }, ...[1, 2, 3].map(() => ({ who: rival, name: "" }))],
    edition: editionNamed("standard"),
    docks: null,
    hands: "open",
    seconds: 0,
    failure: null,
    sending: false,
  };
  openDialog(
    "new-game",
    () => (rival === "open" ? t("door_to.online") : t("new")),
    () => formView(form),
  );
}

/** @param {Form} form */
const seated = (form) => form.seats.slice(0, form.players);
/** @param {Form} form */
const docksOf = (form) => form.docks ?? form.edition.docks[form.players];
/** @param {{who: string}} seat */
const isPerson = ({ who }) => who === "here" || who === "open";
/** Someone who plays only bots has hints unless they say otherwise. @param {Form} form @param {number} seat */
const hasHints = (form, seat) =>
  isPerson(form.seats[seat]) && (form.seats[seat].hints ?? seated(form).filter(isPerson).length === 1);

/** @param {Form} form */
function formView(form) {
  const here = seated(form).filter(({ who }) => who === "here").length;
  const online = seated(form).some(({ who }) => who === "open");
  const { tokens } = form.edition;
  const goals = [...new Set([1, 2, 3, tokens.win])].filter(Number.isFinite);
  const { name } = trulyNamed(form.edition);
  /** @type {[string, string][]} */
  const editions = [...new Set([...editionNames(), name])].map((each) => [each, editionName(each)]);
  const setPlayers = (/** @type {string} */ players) => Object.assign(form, { players: Number(players), docks: null });
  const setEdition = (/** @type {Edition} */ edition) => Object.assign(form, { edition, docks: null, failure: null });
  return h(
    "form",
    { novalidate: true, onsubmit: (/** @type {Event} */ event) => (event.preventDefault(), begin(form)) },
    segments(
      "players",
      t("players"),
      form.players,
      [2, 3, 4].map((n) => [n, `${n}`]),
      setPlayers,
    ),
    h(
      "div.seating",
      null,
      h(
        "ol.seats",
        null,
        seated(form).map((_, seat) => seatRow(form, seat)),
      ),
      dockMap(docksOf(form)),
    ),
    here > 1 &&
      segments(
        "hands",
        t("new.hands"),
        form.hands,
        ["open", "secret"].map((name) => [name, t(`new.hands.${name}`)]),
        (hands) => (form.hands = hands === "open" ? hands : "secret"),
      ),
    online &&
      field(
        t("new.limit"),
        select(
          "limit",
          form.seconds,
          [[0, t("new.no_limit")], ...TIME_LIMITS.map(timeLimit)],
          (seconds) => (form.seconds = Number(seconds)),
        ),
      ),
    field(
      t("new.edition"),
      select("edition", name, editions, (chosen) => setEdition(editionNamed(chosen))),
    ),
    has(`edition.${name}.about`) && h("p.quiet", null, t(`edition.${name}.about`)),
    segments(
      "tokens",
      t("new.tokens"),
      tokens.win,
      goals.map((n) => [n, `${n}`]),
      (n) => (tokens.win = Number(n)),
    ),
    houseRules(form, setEdition),
    h(
      "div.submit",
      null,
      h("p.failure", { role: "alert" }, form.failure?.words),
      h("button.main", { type: "submit", "data-id": "start" }, online ? t("new.invite") : t("new.start")),
    ),
  );
}

/** @param {[number, string]} limit @returns {[number, string]} */
function timeLimit([count, unit]) {
  return [
    count * SECONDS[unit],
    new Intl.NumberFormat(language, { style: "unit", unit, unitDisplay: "long" }).format(count),
  ];
}

/** @param {Form} form @param {number} number */
function seatRow(form, number) {
  const seat = form.seats[number];
  const n = number + 1;
  /** @type {[string, string][]} */
  const whos = [
    ["here", t("new.who.here")],
    ["open", t("new.who.open")],
    ...about.bots.map((bot) => /** @type {[string, string]} */ ([bot, botName(bot)])),
  ];
  // A dock that another seat has is exchanged with it, so that the form is never wrong.
  const park = (/** @type {string} */ cell) => {
    const docks = docksOf(form);
    form.docks = docks.map((dock, other) => (other === number ? cell : dock === cell ? docks[number] : dock));
  };
  const nameField = {
    name: `name-${number}`,
    value: seat.name,
    placeholder: t("seat.default", { n }),
    "aria-label": t("new.name", { n }),
    autocomplete: "off",
    oninput: (/** @type {Event} */ event) => (seat.name = input(event).value),
  };
  return h(
    "li",
    null,
    emblem(number),
    select(`who-${number}`, seat.who, whos, (who) => (seat.who = who), t("new.who", { n })),
    select(
      `dock-${number}`,
      docksOf(form)[number],
      EDGE.map((cell) => [cell, t("new.dock_at", { cell })]),
      park,
      t("new.dock", { n }),
    ),
    seat.who === "here" && h("input", nameField),
    isPerson(seat) && toggle(`hints-${number}`, t("new.hints"), hasHints(form, number), (on) => (seat.hints = on)),
  );
}

/** @param {string[]} docks */
function dockMap(docks) {
  const cell = (/** @type {string} */ name) => {
    const { x, y } = centre(name);
    const seat = docks.indexOf(name);
    const mark =
      seat >= 0
        ? use(`shape-${SHAPES[seat]}`, { fill: "currentColor", transform: "scale(2)" })
        : name === HUB
          ? use("artifact", { transform: "scale(2)" })
          : EDGE.includes(name) && h("text", { y: 16 }, name);
    return h(
      "g",
      { transform: `translate(${x} ${y})` },
      h("rect", { x: -54, y: -54, width: 108, height: 108, rx: 20 }),
      mark,
    );
  };
  return h("svg.dock-map", { viewBox: "-60 -60 600 600", "aria-hidden": true }, CELLS.map(cell));
}

/** @param {Form} form */
async function begin(form) {
  if (form.sending) return;
  form.sending = true;
  const seats = seated(form).map(({ who, name }, seat) => {
    if (who === "here") return { name: name.trim() || t("seat.default", { n: seat + 1 }) };
    return who === "open" ? { open: true } : { bot: who };
  });
  const edition = trulyNamed(form.edition);
  /** @type {TableRequest} */
  const table = {
    edition: { ...edition },
    seats,
    docks: docksOf(form),
    hands: form.hands,
    hints: seats.flatMap((_, seat) => (hasHints(form, seat) ? seat : [])),
    turn_seconds: (seats.some((seat) => seat.open) && form.seconds) || null,
  };
  try {
    enter(await ask("make_table", { table }));
    keepEdition(edition);
    if (form.seats[0].who === "here") change({ name: form.seats[0].name.trim() });
  } catch (error) {
    showFault(form, error);
  }
  form.sending = false;
}
