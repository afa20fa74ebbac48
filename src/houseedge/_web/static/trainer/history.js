// What the trainer remembers, and how two histories are joined.
//
// A history has two lists. Each entry names its `source`: the browser that played it, which alone ever adds to it. So
// of two entries with one name the longer holds all of the shorter, and joining loses nothing and counts nothing twice.
//
//   records     one for each spot (a chart's cell, a kind of hold, a part of the count) at each table:
//               { source, game, table, spot, at, hands, mistakes, cost, recent, missed }
//   stretches   runs of decisions in order of time, for progress: { source, game, table, at, hands, mistakes, cost }
//
// `hands` counts decisions. `cost` is of all the mistakes, in bets, and `recent` is the cost of a decision there of
// late. `missed` are the last deals that went wrong. `at` is in milliseconds since 1970: when a record was last added
// to, or when a stretch began.

import { Problem } from "../api.js";
import { fixed } from "../numbers.js";

const FORMAT = "houseedge-trainer";
const VERSION = 2;
const NEWEST_WEIGHT = 0.35;
const MISSED_KEPT = 6;
const STRETCH = 25;
const LATEST_TIME = 8.64e15; // The end of JavaScript's calendar.
export const MOST_ENTRIES = 20_000;
export const LARGEST_FILE = 20_000_000; // More than a browser stores, so that any export can be imported.
export const EMPTY = { records: [], stretches: [] };

const BLACKJACK_DEAL = /^([2-9TJQKA][cdhs]? ){2,}v( [2-9TJQKA][cdhs]?){1,2}$/;
const DEALS = new Map([
  ["blackjack", BLACKJACK_DEAL],
  ["counting", BLACKJACK_DEAL],
  ["videopoker", /^(?!.*(\w[cdhs]) .*\1)([2-9TJQKA][cdhs]|Jk)( ([2-9TJQKA][cdhs]|Jk)){4}$/],
]);
const isText = (most) => (value) => typeof value === "string" && value.length > 0 && value.length <= most;
const isCount = (value) => Number.isSafeInteger(value) && value >= 0;
const isAmount = (value) => typeof value === "number" && value >= 0 && value < 1e15;
const isDeal = (game) => (value) => isText(300)(value) && DEALS.get(game).test(value);
const STRETCH_CHECKS = {
  game: (value) => DEALS.has(value),
  source: isText(40),
  table: isText(50_000),
  at: (value) => isCount(value) && value <= LATEST_TIME,
  hands: (value) => isCount(value) && value > 0,
  mistakes: (value, { hands }) => isCount(value) && value <= hands,
  cost: isAmount,
};
const RECORD_CHECKS = {
  ...STRETCH_CHECKS,
  spot: isText(200),
  recent: isAmount,
  missed: (value, { game }) => Array.isArray(value) && value.length <= MISSED_KEPT && value.every(isDeal(game)),
};

const refusal = (message) => new Problem("history", message);
const recordName = ({ source, game, table, spot }) => JSON.stringify([source, game, table, spot]);
const stretchName = ({ source, game, table, at }) => JSON.stringify([source, game, table, at]);

export const total = (entries, name) => entries.reduce((sum, entry) => sum + entry[name], 0);

function checked(entries, noun, checks) {
  if (!Array.isArray(entries) || entries.length > MOST_ENTRIES) {
    throw refusal(`Its ${noun.toLowerCase()} list is missing, or is longer than ${fixed(MOST_ENTRIES)}.`);
  }
  return entries.map((entry, index) => {
    const wrong = Object.keys(checks).find((name) => !checks[name](entry?.[name], entry));
    if (wrong) throw refusal(`${noun} ${index + 1} has no sound “${wrong}”.`);
    return Object.fromEntries(Object.keys(checks).map((name) => [name, entry[name]]));
  });
}

/** The 64-bit FNV-1a hash of a text. */
function fingerprint(text) {
  let hash = 0xcbf29ce484222325n;
  for (const byte of new TextEncoder().encode(text)) hash = BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n);
  return hash.toString(36);
}

/**
 * Version 1 had records alone, with no source and no time, and its blackjack deals left the upcard to the spot. Its
 * source is made from its contents, so that the same history is known again whether it was stored or exported.
 */
function fromVersion1({ records }) {
  const upgraded = (record) => {
    const needsUpcard = record?.game === "blackjack" && Array.isArray(record.missed);
    const upcard = String(record?.spot).split(" v ")[1];
    const missed = needsUpcard ? record.missed.map((cards) => `${cards} v ${upcard}`) : record?.missed;
    return { ...record, source: "unknown", at: 0, missed };
  };
  const sound = checked(Array.isArray(records) && records.map(upgraded), "Record", RECORD_CHECKS);
  const contents = sound.map((record) => JSON.stringify(record)).sort();
  const source = `v1-${fingerprint(contents.join())}`;
  return { records: sound.map((record) => ({ ...record, source })), stretches: [] };
}

/** The history in a text, if every part of it is sound. */
export function parse(text) {
  let found;
  try {
    found = JSON.parse(text.trim());
  } catch {
    throw refusal("It is not JSON, or it is cut short.");
  }
  if (found?.format !== FORMAT) throw refusal("It is not a history from the houseedge trainer.");
  if (found.version === 1) return merged(EMPTY, fromVersion1(found));
  if (found.version !== VERSION) {
    const newer = isCount(found.version) && found.version > VERSION;
    throw refusal(newer ? `It is of version ${found.version}, from a newer houseedge.` : "It has no known version.");
  }
  const records = checked(found.records, "Record", RECORD_CHECKS);
  const stretches = checked(found.stretches, "Stretch", STRETCH_CHECKS);
  return merged(EMPTY, { records, stretches });
}

export const written = ({ records, stretches }, more = {}) =>
  JSON.stringify({ format: FORMAT, version: VERSION, ...more, records, stretches });

function longest(entries, nameOf) {
  const kept = new Map();
  for (const entry of entries) {
    if (entry.hands > (kept.get(nameOf(entry))?.hands ?? 0)) kept.set(nameOf(entry), entry);
  }
  return [...kept.values()];
}

/** All that is in either history. */
export const merged = (ours, theirs) => ({
  records: longest([...ours.records, ...theirs.records], recordName),
  stretches: longest([...ours.stretches, ...theirs.stretches], stretchName),
});

const isAt = (place) => (entry) => entry.game === place.game && entry.table === place.table;

/** One record for each spot at a table, { game, table }, with every source's added up. The latest says what is recent. */
export function spotsAt(history, place) {
  const inOrder = history.records
    .filter(isAt(place))
    .sort((one, other) => one.at - other.at || one.hands - other.hands);
  return [...Map.groupBy(inOrder, (record) => record.spot)].map(([spot, records]) => ({
    spot,
    hands: total(records, "hands"),
    mistakes: total(records, "mistakes"),
    cost: total(records, "cost"),
    recent: records.at(-1).recent,
    missed: [...new Set(records.flatMap((record) => record.missed))].slice(-MISSED_KEPT),
  }));
}

/** A table's stretches, oldest first. */
export const stretchesAt = (history, place) =>
  history.stretches.filter(isAt(place)).sort((one, other) => one.at - other.at);

/** The history with nothing of one table. */
export const without = (history, place) => ({
  records: history.records.filter((entry) => !isAt(place)(entry)),
  stretches: history.stretches.filter((entry) => !isAt(place)(entry)),
});

/** The weight that `recent` gives to the newest of so many decisions. */
const newestWeight = (hands) => Math.max(NEWEST_WEIGHT, 1 / hands);

/** The sum of the squares of the weights in `recent`: its variance as a share of one decision's. */
export const recentVariance = (hands) => Math.max(NEWEST_WEIGHT / (2 - NEWEST_WEIGHT), 1 / hands);

const sameDay = (one, other) => new Date(one).toDateString() === new Date(other).toDateString();

/** The history after one more decision, at the time `at`. `deal` is how to meet it again, if it can be. */
export function withDecision(history, { source, game, table, at, spot, right, cost, deal }) {
  const place = { source, game, table };
  const tallied = (old) => ({
    ...old,
    hands: old.hands + 1,
    mistakes: old.mistakes + (right ? 0 : 1),
    cost: old.cost + cost,
  });
  const blank = { ...place, at, hands: 0, mistakes: 0, cost: 0 };

  const own = history.records.find((each) => each.spot === spot && each.source === source && isAt(place)(each));
  const before = spotsAt(history, place).find((each) => each.spot === spot) ?? { hands: 0, recent: 0 };
  const missed = own?.missed ?? [];
  const record = {
    ...tallied(own ?? blank),
    spot,
    at,
    recent: before.recent + (cost - before.recent) * newestWeight(before.hands + 1),
    missed: right || !deal ? missed : [...missed.filter((each) => each !== deal), deal].slice(-MISSED_KEPT),
  };

  const last = stretchesAt(history, place).findLast((each) => each.source === source);
  const goesOn = last && (last.at === at || (last.hands < STRETCH && sameDay(last.at, at)));
  return merged(history, { records: [record], stretches: [tallied(goesOn ? last : blank)] });
}
