// Drawing a report's view: its inputs as understood, and its paragraphs, tables, plots and heat maps.

import { classes, h } from "./dom.js";
import { plot } from "./plot.js";

const LONGEST_UNBROKEN = 14;
const CARDS = /^([2-9TJQKA][cdhsk][ ()]*)+$/;
const LONGEST_CODE = 2;
const HEAT_STEPS = [0.001, 0.01, 0.03, 0.1, 0.3];

export const cellText = (cell) => cell.text + (cell.marked ? "*" : "");

const section = (title, kind, ...contents) => h("section", { class: kind }, title && h("h2", {}, title), contents);

const note = (text) => text && h("p", { class: "note" }, text);

function plainCell(cell, side, tag = "td") {
  const unbroken = side === "right" || cell.text.length <= LONGEST_UNBROKEN || CARDS.test(cell.text);
  const kind = classes(side, cell.tone, cell.marked && "marked", unbroken && "unbroken");
  return h(tag, { class: kind, scope: tag === "th" && "row" }, h("span", {}, cellText(cell)));
}

/** A table. `draw(cell, row label, column heading)` may give its own element for any cell after a row's first. */
export function table(block, draw = () => null) {
  const row = ([label, ...cells]) =>
    h(
      "tr",
      {},
      plainCell(label, block.align[0], "th"),
      cells.map((cell, at) => draw(cell, label.text, block.columns[at + 1]) ?? plainCell(cell, block.align[at + 1])),
    );
  const heading = (text, at) =>
    text ? h("th", { scope: "col", class: classes(block.align[at], CARDS.test(text) && "unbroken") }, text) : h("td");
  const head = block.columns.some(Boolean) && h("thead", {}, h("tr", {}, block.columns.map(heading)));
  const element = h("table", { "aria-label": block.title || null }, head, h("tbody", {}, block.rows.map(row)));
  const codes = block.grid && block.rows.every((cells) => cells.slice(1).every((c) => c.text.length <= LONGEST_CODE));
  const kind = codes ? "grid chart" : block.grid ? "grid" : "list";
  return section(block.title, kind, h("div", { class: "scroll" }, element), note(block.note));
}

/** Columns of text as a table, like a report's own. `sides` says where each column is aligned. */
export function textTable(title, columns, sides, rows, footnote = "") {
  const cells = rows.map((row) => row.map((cell) => (typeof cell === "string" ? { text: cell } : cell)));
  return table({ title, columns, align: sides, rows: cells, note: footnote });
}

function heatMap(block) {
  const shaded = (cell) => {
    if (cell.value === null) return h("td", { class: "center muted" }, cell.text);
    const step = HEAT_STEPS.filter((bound) => cell.value >= bound).length;
    const figure = cell.value.toFixed(cell.value < 0.001 ? 4 : cell.value < 0.1 ? 3 : 2).replace(/^0/, "");
    return h("td", { class: `center heat-${step}` }, cell.text, h("small", {}, figure));
  };
  const bounds = [`under ${HEAT_STEPS[0]}`, ...HEAT_STEPS.map((bound) => `from ${bound}`)];
  const keys = bounds.map((text, step) => h("li", {}, h("i", { class: `heat-${step}` }), text));
  const grids = block.grids.map((grid) => table(grid, shaded));
  const key = h("ul", { class: "key" }, h("li", {}, `${block.scale_label}:`), keys);
  return section(block.title, "heat", key, h("div", { class: "charts" }, grids));
}

function drawn(block) {
  if (block.type === "text") return h("p", { class: classes("said", block.tone) }, block.text);
  if (block.type === "table") return table(block);
  if (block.type === "plot") return section(block.title, "figure", plot(block));
  if (block.type === "heatmap") return heatMap(block);
  const rows = block.items.map(([text, cell]) => [{ text }, cell]);
  const align = ["left", rows.every(([, cell]) => cell.value !== null) ? "right" : "left"];
  return table({ title: block.title, columns: [], align, rows });
}

/** Blocks in order, with charts or plots that follow each other side by side. `draw` may give its own element for a block. */
export function blocks(list, draw = () => null) {
  const all = h("div", { class: "blocks" });
  for (const element of list.map((block) => draw(block) ?? drawn(block))) {
    const kind = ["chart", "figure"].find((name) => element.classList.contains(name));
    if (!kind) all.append(element);
    else if (all.lastChild?.classList.contains(`${kind}s`)) all.lastChild.append(element);
    else all.append(h("div", { class: `${kind}s` }, element));
  }
  return all;
}

/** What every result opens with: the inputs as they were read, how exact it is, and any warnings. */
export function understood(view) {
  const lines = view.understood.map(([name, text]) => h("div", {}, h("dt", {}, name), " ", h("dd", {}, text)));
  const [, word = "", rest = view.method] = view.method.match(/^(Exact|Estimated)(.*)$/s) ?? [];
  return h(
    "div",
    { class: "understood" },
    h("dl", {}, lines),
    h("p", { class: "method" }, h("strong", {}, word), rest),
    view.warnings.map((warning) => h("p", { class: "problem" }, `Warning: ${warning}`)),
  );
}

export const report = (view, draw) => [understood(view), blocks(view.blocks, draw)];
