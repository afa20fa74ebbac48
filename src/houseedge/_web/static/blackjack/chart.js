// The chart: cells that moved light up, and any cell opens.

import * as address from "../address.js";
import { Answer } from "../answer.js";
import { blocks, cellText, table, understood } from "../blocks.js";
import { arrowKeys, button, classes, h } from "../dom.js";
import { counted } from "../numbers.js";
import { tableOf } from "./panel.js";

const LATER = "Three or more cards";
const UPCARDS = 10;
const MOST_LISTED = 12;

/** The rows of a document's chart that a drawn row stands for: "8 or less" is 5 to 8, and "soft 18" is A,7. */
function rowsOf(label) {
  const [, kind, number, end] = label.match(/^(hard |soft )?(\d+)(?: or (less|more))?$/) ?? [];
  if (!number) return [label];
  const [total, soft] = [Number(number), kind === "soft "];
  const [first, last] = [end === "less" ? Math.min(soft ? 13 : 5, total) : total, end === "more" ? 21 : total];
  const name = (each) => (soft ? ({ 12: "soft 12", 21: "A,T" }[each] ?? `A,${each - 11}`) : String(each));
  return Array.from({ length: last - first + 1 }, (_, index) => name(first + index));
}

const movedRows = (label, upcard, now, before) =>
  before ? rowsOf(label).filter((row) => before[row][upcard] !== now[row][upcard]) : [];

/** The chart's cells, as buttons. Those that differ from the chart `before` are added to `moves`. */
function openable(block, now, before, moves) {
  const cell = (shown, label, upcard) => {
    const moved = movedRows(label, upcard, now, before);
    moves.push(...moved.map((row) => `${row} v ${upcard} (${before[row][upcard]} to ${shown.text})`));
    const name = `${label.replace(/ or .*/, "")} v ${upcard}`;
    const opener = button(cellText(shown), () => address.set({ cell: name }), {
      "data-cell": name,
      "aria-label": `${label} v ${upcard}: ${shown.text}${moved.length ? ", moved" : ""}`,
    });
    return h("td", { class: classes(shown.tone, moved.length && "moved") }, opener);
  };
  return arrowKeys(table(block, cell), UPCARDS);
}

const laterCards = (block, now, before) =>
  table(block, (shown, label, upcard) => {
    const moved = movedRows(label, upcard, now, before).length > 0;
    return moved ? h("td", { class: classes("center moved", shown.tone) }, cellText(shown)) : null;
  });

function movesInWords(moves, before, now) {
  const since = before.inputs.rules === now.inputs.rules ? "with the shoe" : `from ${before.inputs.rules}`;
  if (!moves.length) return `No cell moved ${since}.`;
  const more = moves.length > MOST_LISTED ? `; and ${moves.length - MOST_LISTED} more` : "";
  return `${counted(moves.length, "cell")} moved ${since}: ${moves.slice(0, MOST_LISTED).join("; ")}${more}.`;
}

/** The sheet that a cell opens. It leaves the chart in reach, so that one cell can follow another. */
function cellSheet(root, lifetime) {
  const title = h("h2", { id: "sheet-title" });
  const draw = ({ view }) => [
    blocks(view.blocks),
    h("p", { class: "note" }, `The table is for the first two cards alone. ${view.method}`),
  ];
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
  let [before, now, lastOpened] = [null, null, null];
  const pointOut = () => {
    for (const each of root.querySelectorAll("[data-cell]")) {
      each.ariaCurrent = each.dataset.cell === address.state().cell ? "true" : null;
    }
    // A cell's scroll margin is the room that the sheet takes, so this brings it out from under.
    if (address.state().cell !== lastOpened) {
      const open = root.querySelector("[data-cell][aria-current]");
      const covered = open?.getBoundingClientRect().right > root.querySelector(".sheet").getBoundingClientRect().left;
      if (covered) open.scrollIntoView({ block: "nearest" });
      lastOpened = open?.dataset.cell;
    }
  };
  const draw = (found) => {
    const tableIn = ({ inputs }) => `${inputs.rules} ${inputs.shoe}`;
    if (now && tableIn(now) !== tableIn(found)) before = now;
    now = found;
    const moves = [];
    const grids = found.view.blocks
      .filter((block) => block.grid)
      .map((block) =>
        block.title === LATER
          ? laterCards(block, now.later, before?.later)
          : openable(block, now.chart, before?.chart, moves),
      );
    const words = before ? movesInWords(moves, before, now) : "Change the rules, and the cells that move are ringed.";
    const beside = blocks(found.view.blocks.filter((block) => !block.grid));
    beside.prepend(h("p", { class: "said moves", role: "status" }, words));
    queueMicrotask(pointOut);
    return [understood(found.view), h("div", { class: "charts" }, grids, beside)];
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
