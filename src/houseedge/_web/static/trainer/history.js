// What the trainer remembers, in this browser alone.
//
// A history is a list of records, one for each spot (a chart's cell, or a kind of hold) at each table:
// { game, table, spot, hands, mistakes, cost, recent, missed }. `cost` is of all its mistakes, in bets; `recent` is
// the cost of a hand there of late; `missed` are the last hands that went wrong.

import { Problem } from "../api.js";

const KEY = "houseedge-trainer";
const [FORMAT, VERSION] = ["houseedge-trainer", 1];
const NEWEST_WEIGHT = 0.35;
const MISSED_KEPT = 6;
const MOST_RECORDS = 20_000;
export const LARGEST_FILE = 5_000_000;

const HANDS = new Map([
  ["blackjack", /^[2-9TA]( [2-9TA]){1,2}$/],
  ["videopoker", /^(?!.*(\w\w) .*\1)([2-9TJQKA][cdhs]|Jk)( ([2-9TJQKA][cdhs]|Jk)){4}$/],
]);
const isText = (most) => (value) => typeof value === "string" && value.length > 0 && value.length <= most;
const isCount = (value) => Number.isSafeInteger(value) && value >= 0;
const isAmount = (value) => typeof value === "number" && value >= 0 && value < 1e15;
const CHECKS = {
  game: (value) => HANDS.has(value),
  table: isText(50_000),
  spot: isText(200),
  hands: (value) => isCount(value) && value > 0,
  mistakes: (value, { hands }) => isCount(value) && value <= hands,
  cost: isAmount,
  recent: isAmount,
  missed: (value, { game }) =>
    Array.isArray(value) && value.length <= MISSED_KEPT && value.every((h) => isText(14)(h) && HANDS.get(game).test(h)),
};

const refusal = (message) => new Problem("history", message);
const idOf = ({ game, table, spot }) => JSON.stringify([game, table, spot]);

/** The records in a history's text, if every part of it is sound. */
export function parse(text) {
  let found;
  try {
    found = JSON.parse(text.trim());
  } catch {
    throw refusal("It is not JSON, or it is cut short.");
  }
  if (found?.format !== FORMAT) throw refusal("It is not a history from the houseedge trainer.");
  if (found.version !== VERSION) {
    const newer = isCount(found.version) && found.version > VERSION;
    throw refusal(newer ? `It is of version ${found.version}, from a newer houseedge.` : "It has no known version.");
  }
  if (!Array.isArray(found.records) || found.records.length > MOST_RECORDS) {
    throw refusal(`It must have a list of at most ${MOST_RECORDS.toLocaleString("en-US")} records.`);
  }
  const checked = (record, index) => {
    const wrong = Object.keys(CHECKS).find((name) => !CHECKS[name](record?.[name], record));
    if (wrong) throw refusal(`Record ${index + 1} has no sound “${wrong}”.`);
    return Object.fromEntries(Object.keys(CHECKS).map((name) => [name, record[name]]));
  };
  return merged([], found.records.map(checked));
}

/** Both histories. Where they have the same spot the longer record is kept, so importing twice changes nothing. */
export function merged(ours, theirs) {
  const records = new Map(ours.map((record) => [idOf(record), record]));
  for (const record of theirs) {
    if (record.hands > (records.get(idOf(record))?.hands ?? 0)) records.set(idOf(record), record);
  }
  return [...records.values()];
}

/** The records after one more hand, which cost this much. */
export function withHand(records, { game, table, spot, cards, cost }) {
  const place = { game, table, spot };
  const blank = { ...place, hands: 0, mistakes: 0, cost: 0, recent: 0, missed: [] };
  const old = records.find((each) => each.spot === spot && each.table === table && each.game === game) ?? blank;
  const record = {
    ...place,
    hands: old.hands + 1,
    mistakes: old.mistakes + (cost > 0 ? 1 : 0),
    cost: old.cost + cost,
    recent: old.recent + (cost - old.recent) * Math.max(NEWEST_WEIGHT, 1 / (old.hands + 1)),
    missed: cost > 0 ? [...old.missed.filter((each) => each !== cards), cards].slice(-MISSED_KEPT) : old.missed,
  };
  return [...records.filter((each) => each !== old), record];
}

const written = (records) => JSON.stringify({ format: FORMAT, version: VERSION, records });

/** The history in the browser's storage. What is there is never overwritten unless it could be read. */
class Store {
  /** Why new hands are not being saved, if they are not. */
  trouble = "";
  /** The stored text, if it could not be read. */
  unread = null;
  #records = [];

  /** Read afresh each time, since another tab may have added to it. */
  get records() {
    if (this.trouble) return this.#records;
    let text = null;
    try {
      text = localStorage.getItem(KEY);
      this.#records = text === null ? [] : parse(text);
    } catch (error) {
      this.unread = text;
      this.trouble =
        text === null
          ? "This browser keeps nothing for the page. Export your history before you leave."
          : `The saved history is left as it is, and new hands are not saved. ${error.message}`;
    }
    return this.#records;
  }

  change(edit) {
    const records = edit(this.records);
    this.#records = records;
    if (this.unread !== null) return;
    try {
      if (records.length > MOST_RECORDS) throw new RangeError("too many records");
      localStorage.setItem(KEY, written(records));
      this.trouble = "";
    } catch {
      this.trouble = "This browser will keep no more for the page. Export your history before you leave.";
    }
  }

  /** Give up the stored text that could not be read. */
  discardUnread() {
    this.unread = null;
    this.change((records) => records);
  }

  get text() {
    return written(this.records);
  }
}

export const store = new Store();
