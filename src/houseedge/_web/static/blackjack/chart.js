// The chart: cells that moved light up, and any cell opens.

import * as address from "../address.js";
import { Answer } from "../answer.js";
import { blocks, cellText, report, table } from "../blocks.js";
import { arrowKeys, button, classes, h } from "../dom.js";
import { counted } from "../numbers.js";
import { tableOf } from "./panel.js";

const LATER = "Three or more cards";
const UPCARDS = 10;
const MOST_LISTED = 12;

/** The rows of the document's chart that a drawn row stands for: "8 or less" is 4 to 8. */
function rowsOf(label) {
  const [, total, end] = label.match(/^(\d+) or (less|more)$/) ?? [];
  if (!total) return [label];
  const [first, last] = end === "less" ? [5, Number(total)] : [Number(total), 21];
  return Array.from({ length: Math.max(last - first + 1, 1) }, (_, index) => String(last - index));
}

/** The chart's cells, as buttons. Those that differ from the chart `before` are added to `moves`. */
function openable(block, now, before, moves) {
  const cell = (shown, label, upcard) => {
    const row = label.replace(/ or .*/, "");
    const moved = before ? rowsOf(label).filter((each) => before[each][upcard] !== now[each][upcard]) : [];
    moves.push(...moved.map((each) => `${each} v ${upcard} (${before[each][upcard]} to ${shown.text})`));
    const name = `${row} v ${upcard}`;
    const opener = button(cellText(shown), () => address.set({ cell: name }), {
      "data-cell": name,
      "aria-label": `${label} v ${upcard}: ${shown.text}${moved.length ? ", moved" : ""}`,
    });
    return h("td", { class: classes(shown.tone, moved.length && "moved") }, opener);
  };
  return arrowKeys(table(block, cell), UPCARDS);
}

function movesInWords(moves, before, now) {
  const since = before.inputs.rules === now.inputs.rules ? "with the shoe" : `from ${before.inputs.rules}`;
  if (!moves.length) return `No cell moved ${since}.`;
  const more = moves.length > MOST_LISTED ? `; and ${moves.length - MOST_LISTED} more` : "";
  return `${counted(moves.length, "ringed cell")} moved ${since}: ${moves.slice(0, MOST_LISTED).join("; ")}${more}.`;
}

/** The sheet that a cell opens. It leaves the chart in reach, so that one cell can follow another. */
function cellSheet(root, lifetime) {
  const title = h("h2", { id: "sheet-title" });
  const draw = ({ view }) => [blocks(view.blocks), h("p", { class: "note" }, view.method)];
  const answer = new Answer("bj/cell", lifetime, { draw, files: null });
  const close = () => {
    root.querySelector("[data-cell][aria-current]")?.focus();
    address.set({ cell: null });
  };
  const head = h("header", {}, title, button("Close", close, { class: "quiet" }));
  const sheet = h("section", { class: "sheet", hidden: true, "aria-labelledby": "sheet-title" }, head, answer.element);
  root.append(sheet);
  addEventListener("keydown", (event) => event.key === "Escape" && !sheet.hidden && close(), { signal: lifetime });
  return (state) => {
    sheet.hidden = !state.cell;
    if (!state.cell) return;
    const [row, upcard] = state.cell.split(" v ");
    title.textContent = `${row} against ${upcard}`;
    answer.ask(() => ({ ...tableOf(state), row, upcard }));
  };
}

export function mountChart(root, lifetime) {
  let [before, now] = [null, null];
  const pointOut = () => {
    for (const each of root.querySelectorAll("[data-cell]")) {
      each.ariaCurrent = each.dataset.cell === address.state().cell ? "true" : null;
    }
  };
  const draw = (found) => {
    const tableIn = ({ inputs }) => `${inputs.rules} ${inputs.shoe}`;
    if (now && tableIn(now) !== tableIn(found)) before = now;
    now = found;
    const moves = [];
    const [head, body] = report(found.view, (block) =>
      block.grid && block.title !== LATER ? openable(block, now.chart, before?.chart, moves) : null,
    );
    const words = before ? movesInWords(moves, before, now) : "Change the rules, and the cells that move are ringed.";
    body.querySelector(".charts").after(h("p", { class: "said moves", role: "status" }, words));
    queueMicrotask(pointOut);
    return [head, body];
  };
  const answer = new Answer("bj/chart", lifetime, { draw });
  root.append(answer.element);
  const showCell = cellSheet(root, lifetime);
  return (state) => {
    answer.ask(() => tableOf(state));
    showCell(state);
    pointOut();
  };
}
