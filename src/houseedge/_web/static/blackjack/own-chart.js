// The user's own chart, pasted or uploaded, with its mistakes marked and priced.

import * as address from "../address.js";
import { Answer } from "../answer.js";
import { ask, uploads } from "../api.js";
import { report } from "../blocks.js";
import { button, fileButton, h } from "../dom.js";
import { form, grouped, values } from "../fields.js";
import { Latest } from "../latest.js";
import { BET, PACE } from "../plain-view.js";
import { tableOf } from "./panel.js";

const TEXT = {
  name: "files",
  key: "chart",
  label: "Your chart",
  kind: "area",
  placeholder: "Paste a chart from a web page or a spreadsheet, with its row and column labels.",
};
const LEGEND = { name: "legend", label: "Legend, for odd codes", placeholder: "B=Ds, X=Rh" };
const UPCARDS = [..."23456789TA"];

/** The chart in the state, as the API takes it. */
export const pastedChart = ({ chart, legend }) => ({ files: [{ name: "pasted chart", text: chart }], legend });

/** A document's chart as text that reads back. */
function asText(chart) {
  const kindOf = (row) => (/^(.),\1$/.test(row) ? "Pairs" : /^\d+$/.test(row) ? "Hard" : "Soft");
  const line = (label, cells) => [label, ...cells].join("\t");
  const codes = (row) => UPCARDS.map((upcard) => chart[row][upcard]);
  const section = (kind) => {
    const rows = Object.keys(chart).filter((row) => kindOf(row) === kind);
    return [line(kind, UPCARDS), ...rows.map((row) => line(row, codes(row)))].join("\n");
  };
  return ["Hard", "Soft", "Pairs"].map(section).join("\n\n");
}

export function mountOwnChart(root, lifetime) {
  const [box, others, latest] = [form([TEXT]), form([LEGEND, BET, PACE]), new Latest(lifetime)];
  // Uploaded files stand in for the text until that is edited. Once read they become the text, which can be bookmarked.
  let uploaded = null;
  const draw = (found) => {
    if (uploaded && !uploaded.read) {
      Object.assign(uploaded, { read: true, text: asText(found.chart) });
      address.set({ chart: uploaded.text });
    }
    return report(found.view);
  };
  const answer = new Answer("bj/price", lifetime, { draw });
  const upload = (chosen) =>
    latest.run({
      work: () => uploads(chosen, "upload"),
      done: (files) => {
        uploaded = { files, read: false, text: address.state().chart };
        address.set({});
      },
    });
  const start = () =>
    latest.run({
      work: (signal) => ask("bj/chart", { ...tableOf(address.state()), view: true }, { signal }),
      done: (found) => address.set({ chart: asText(found.chart) }),
    });
  const starter = button("Start from basic strategy", start);
  const buttons = h("div", { class: "buttons" }, fileButton("Upload files", upload, { multiple: true }), starter);
  const row = h("div", { class: "form" }, others.elements, grouped("upload", "Upload files", buttons));
  root.append(h("div", { class: "form" }, box.elements), row, answer.element);
  return (state) => {
    box.show(state);
    others.show(state);
    if (uploaded && uploaded.text !== state.chart) uploaded = null;
    starter.hidden = Boolean(state.chart?.trim()); // It would overwrite the user's own.
    if (!uploaded && !state.chart?.trim()) {
      answer.say("Paste a chart, or upload it as CSV, text, JSON or xlsx. One chart may be in several files.");
      return;
    }
    const files = uploaded ? { files: uploaded.files, legend: state.legend } : pastedChart(state);
    answer.ask(() => ({ ...tableOf(state), ...values([BET, PACE], state), ...files }));
  };
}
