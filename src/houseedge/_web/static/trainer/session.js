// The trainer's round, for either game: deal, take an answer, price it, remember it.
//
// A game's drill has:
//   game                          its name in the history
//   prepare(state, signal)        a table: its `name`, and the `frequencies` of its spots in a round of play
//   deal(table, weak, signal)     a hand, already solved, with its `spot` and `cards`; from the weak spot if one is given
//   lay(hand, onAnswer)           its `element`, and `press(key)`, which says whether the key meant anything
// `onAnswer` gets { cost, words, details }.

import { button, h, put } from "../dom.js";
import { Latest } from "../latest.js";
import { capital } from "../numbers.js";
import { spotToReview } from "./choosing.js";
import { store, withHand } from "./history.js";
import { record } from "./record.js";

/** Whether a key press is the trainer's, and not typing, a shortcut or the working of some other control. */
function isOurs(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || event.target.closest("input, select, textarea")) return false;
  return !(["Enter", " "].includes(event.key) && event.target.closest("button, a, summary"));
}

function mount(drill, root, lifetime) {
  const felt = h("div", { class: "felt", tabindex: -1 });
  const [verdict, details] = [h("div", { class: "verdict", role: "status" }), h("div", { class: "details" })];
  const [latest, dealing, standing] = [new Latest(lifetime), new Latest(lifetime), record(lifetime)];
  let [table, last, press] = [null, null, () => false];

  const waiting = () => {
    press = () => false;
    felt.inert = true;
    put(verdict);
    put(details);
  };
  const offerNext = (kind, words, onNext) => {
    const next = button(["Next hand ", h("kbd", {}, "Enter")], onNext, { class: "primary" });
    put(verdict, h("p", { class: kind }, words), next);
    press = (key) => {
      if (key === "enter" || key === " ") onNext();
      return key === "enter" || key === " ";
    };
    return next;
  };
  const answered = (hand, { cost, words, details: more }) => {
    store.change((records) => withHand(records, { ...hand, game: drill.game, table: table.name, cost }));
    standing.show();
    const opening = h("strong", {}, cost > 0 ? "✗ Wrong. " : "✓ Right. ");
    offerNext(cost > 0 ? "bad" : "good", [opening, words], () => deal(true)).focus({ preventScroll: true });
    verdict.scrollIntoView({ block: "nearest" });
    put(details, more);
  };
  const deal = (takeFocus) => {
    waiting();
    const weak = spotToReview(store.records.filter(table.holds), table.frequencies, last);
    last = weak?.spot;
    dealing.run({
      work: (signal) => drill.deal(table, weak, signal),
      done: (hand) => {
        const laid = drill.lay(hand, (result) => answered(hand, result));
        [last, press, felt.inert] = [hand.spot, laid.press, false];
        put(felt, laid.element);
        if (takeFocus) felt.focus({ preventScroll: true });
      },
      failed: (problem) => offerNext("problem", capital(problem.message), () => deal(true)),
    });
  };
  const onKey = (event) => {
    if (!isOurs(event)) {
      if (event.repeat && event.target.closest(".trainer")) event.preventDefault(); // A held key must not play on.
    } else if (!event.repeat && press(event.key.toLowerCase())) event.preventDefault();
  };
  addEventListener("keydown", onKey, { signal: lifetime });
  root.append(h("div", { class: "trainer" }, h("div", {}, felt, verdict, details), standing.element));

  const update = (state) =>
    latest.run({
      key: state,
      work: (signal) => {
        dealing.cancel();
        waiting();
        return drill.prepare(state, signal);
      },
      done: (prepared) => {
        table = { ...prepared, holds: (each) => each.game === drill.game && each.table === prepared.name };
        standing.show(table);
        deal(false);
      },
      failed: (problem, label) => {
        if (label) put(verdict, h("p", { class: "problem" }, `No deal yet: see “${label}”.`));
        else offerNext("problem", capital(problem.message), () => update(state));
      },
    });
  return update;
}

/** A view's `mount`, for a game's drill. */
export const trainer = (drill) => (root, lifetime) => mount(drill, root, lifetime);
