// A log of play, uploaded and judged. It is too long for the address, and so is not bookmarked.

import * as address from "../address.js";
import { Answer } from "../answer.js";
import { uploads } from "../api.js";
import { fileButton, h } from "../dom.js";
import { form, grouped, values } from "../fields.js";
import { Latest } from "../latest.js";
import { BET } from "../plain-view.js";
import { machineOf } from "./panel.js";

const FIELDS = [{ name: "columns", label: "Columns, if unnamed", placeholder: "-,deal,hold" }, BET];

export function mountAudit(root, lifetime) {
  const [inputs, answer, reading] = [form(FIELDS), new Answer("vp/audit", lifetime), new Latest(lifetime)];
  let log = null;
  const upload = (chosen) =>
    reading.run({
      work: () => uploads(chosen, "log"),
      done: (files) => {
        log = files[0];
        address.set({});
      },
    });
  const chooser = grouped("log", "Upload a log", fileButton("Upload a log", upload));
  root.append(h("div", { class: "form" }, inputs.elements, chooser), answer.element);
  return (state) => {
    inputs.show(state);
    if (log) answer.ask(() => ({ ...machineOf(state), ...values(FIELDS, state), log }));
    else
      answer.say("Upload CSV, text or xlsx, with a hand to a line: columns deal and hold, and perhaps hint and final.");
  };
}
