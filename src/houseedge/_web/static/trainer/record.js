// The player's record at one table, and the buttons that export, import and clear the history.

import { Problem } from "../api.js";
import { textTable } from "../blocks.js";
import { button, fileButton, h, put, save } from "../dom.js";
import { grouped } from "../fields.js";
import { Latest } from "../latest.js";
import { counted, fixed, percent } from "../numbers.js";
import { weakSpots } from "./choosing.js";
import { LARGEST_FILE, merged, parse, store } from "./history.js";

const SPOTS_SHOWN = 8;

const saveText = (text, name) => save(new Blob([text], { type: "application/json" }), name);

function totals(records) {
  const sum = (name) => records.reduce((total, record) => total + record[name], 0);
  const hands = sum("hands");
  const figures = {
    Hands: fixed(hands),
    Right: hands ? percent(1 - sum("mistakes") / hands, 0) : "–",
    "Bets lost to mistakes": fixed(sum("cost"), 4),
  };
  const tile = ([name, figure]) => h("div", {}, h("dt", {}, name), h("dd", {}, figure));
  return h("dl", { class: "totals" }, Object.entries(figures).map(tile));
}

function leaks(records, frequencies) {
  const oneIn = (spot) => `1 in ${fixed(1 / frequencies.get(spot), frequencies.get(spot) > 0.1 ? 1 : 0)}`;
  const rows = weakSpots(records, frequencies)
    .slice(0, SPOTS_SHOWN)
    .map(({ spot, mistakes, hands, cost }) => [spot, `${mistakes} of ${hands}`, fixed(cost, 4), oneIn(spot)]);
  const note = "Ranked by what a hand has cost you of late, and how often it comes in real play.";
  const columns = ["Hand", "Wrong", "Bets lost", "Comes"];
  return rows.length > 0 && textTable("What costs you most", columns, ["left", "right", "right", "right"], rows, note);
}

async function read(file) {
  try {
    if (file.size > LARGEST_FILE) throw new Error(`It is larger than the limit of ${fixed(LARGEST_FILE)} bytes.`);
    return parse(await file.text());
  } catch (error) {
    throw new Problem("history", `Nothing was imported from ${file.name}. ${error.message}`);
  }
}

/** The element, and `show(table)` for a table as a drill prepares it. */
export function record(lifetime) {
  const [figures, said, trouble] = [
    h("div"),
    h("p", { class: "hint", role: "status" }),
    h("div", { class: "buttons" }),
  ];
  const importing = new Latest(lifetime);
  let table = null;

  const show = (shown = table) => {
    table = shown;
    const records = table ? store.records.filter(table.holds) : [];
    put(figures, totals(records), table && leaks(records, table.frequencies));
    const discard = () => {
      if (confirm("Discard the saved history that cannot be read?")) store.discardUnread();
      show();
    };
    const rescue = [
      button("Export the unread history", () => saveText(store.unread, "houseedge-trainer-unread.json")),
      button("Discard it", discard),
    ];
    put(trouble, store.trouble && h("p", { class: "problem" }, store.trouble), store.unread !== null && rescue);
  };
  const bringIn = ([file]) =>
    importing.run({
      work: () => read(file),
      done: (theirs) => {
        store.change((ours) => merged(ours, theirs));
        const hands = theirs.reduce((total, each) => total + each.hands, 0);
        put(said, `Imported a history of ${counted(hands, "hand")}.`);
        show();
      },
      failed: () => put(said),
    });
  const clear = () => {
    if (!table || !confirm("Clear your record at this table? Those at other tables stay.")) return;
    store.change((records) => records.filter((each) => !table.holds(each)));
    put(said);
    show();
  };
  const buttons = h(
    "div",
    { class: "buttons" },
    button("Export", () => saveText(store.text, "houseedge-trainer.json")),
    fileButton("Import", bringIn, { accept: ".json,application/json" }),
    button("Clear", clear),
  );
  const where = h("p", { class: "hint" }, "Your history stays in this browser. An export holds every table’s.");
  const history = grouped("history", "Import", where, buttons, said);
  const element = h(
    "section",
    { class: "record" },
    h("h2", {}, "Your record at this table"),
    figures,
    trouble,
    history,
  );
  addEventListener("storage", () => show(), { signal: lifetime });
  return { element, show };
}
