// The place on the page for one route's answer: progress, the report or what is wrong, and ways to keep it.

import { ask, download } from "./api.js";
import { report } from "./blocks.js";
import { button, h, put } from "./dom.js";
import { Latest } from "./latest.js";
import { capital } from "./numbers.js";

export const FILES = { pdf: "PDF", xlsx: "Excel", csv: "CSV", html: "HTML", json: "JSON" };

export class Answer {
  #status = h("div", { class: "status", role: "status" });
  #result = h("div", { class: "result" });
  element = h("div", { class: "answer" }, this.#status, this.#result);
  #route;
  #draw;
  #files;
  #latest;

  /** `draw(document)` gives the answer's elements. `files` are the endings to offer; with null it is not for keeping. */
  constructor(route, lifetime, { draw = (found) => report(found.view), files = FILES } = {}) {
    this.#route = route;
    this.#draw = draw;
    this.#files = files;
    this.#latest = new Latest(lifetime);
  }

  /** Ask with the fields that `read()` gives; it may throw a Problem. The same fields are not asked about twice. */
  ask(read) {
    let fields;
    let unreadable;
    try {
      fields = read();
    } catch (error) {
      unreadable = error;
    }
    const again = () => this.ask(read);
    const onProgress = (progress) => this.#showProgress(progress, again);
    this.#latest.run({
      key: fields,
      work: (signal) => {
        if (unreadable) throw unreadable;
        this.#settle("busy");
        return ask(this.#route, { ...fields, view: true }, { signal, onProgress });
      },
      done: (found) => {
        put(this.#result, this.#draw(found), this.#files && this.#buttons(fields));
        this.#settle("done");
      },
      failed: (problem, label) => {
        const words = label ? `No answer yet: see “${label}”.` : capital(problem.message);
        this.#settle("failed", h("p", { class: "problem" }, words), !label && button("Try again", again));
      },
    });
  }

  /** Show words in place of an answer. */
  say(words) {
    this.#latest.run({
      work: () => null,
      done: () => {
        put(this.#result, h("p", { class: "empty" }, words));
        this.#settle("done");
      },
    });
  }

  #settle(state, ...status) {
    this.element.dataset.state = state;
    this.#result.setAttribute("aria-busy", String(state === "busy"));
    this.#result.inert = state === "failed" || state === "stopped"; // It answers an earlier question.
    put(this.#status, status);
  }

  #showProgress({ label, share }, again) {
    const stop = () => {
      this.#latest.cancel();
      this.#settle("stopped", h("p", {}, "Stopped."), button("Start again", again));
    };
    if (!this.#status.firstChild) put(this.#status, h("progress"), h("p"), button("Stop", stop));
    const [bar, words] = this.#status.children;
    words.textContent = label || "Working";
    bar.setAttribute("aria-label", words.textContent);
    if (share === null) bar.removeAttribute("value");
    else bar.value = share;
  }

  #buttons(fields) {
    const said = h("p", { class: "problem", role: "alert" });
    const saver = ([ending, name]) =>
      button(name, async ({ currentTarget }) => {
        if (currentTarget.ariaBusy) return;
        currentTarget.ariaBusy = "true";
        put(said);
        await download(this.#route, fields, ending).catch((problem) => put(said, capital(problem.message)));
        currentTarget.ariaBusy = null;
      });
    const printer = button("Print", () => print());
    return h(
      "div",
      { class: "keep" },
      printer,
      h("span", {}, "or save as"),
      Object.entries(this.#files).map(saver),
      said,
    );
  }
}
