// The side panel for blackjack: the rules, typed or chosen, and the edge that they give.

import * as address from "../address.js";
import { ask } from "../api.js";
import { h } from "../dom.js";
import { choose, form, labelled, select } from "../fields.js";
import { headline } from "../headline.js";
import { Latest } from "../latest.js";
import { counted, percent } from "../numbers.js";

export const SEEN = { name: "seen", label: "Cards already seen", placeholder: "5 4 T T", wide: true };
const SHOE = { name: "shoe", label: "Ten counts, ace first", placeholder: "4 4 4 4 4 4 4 4 4 16" };
const RULES = { name: "rules", label: "Rules", placeholder: "6D S17 DAS", hint: "Type them, or choose below." };

const numbered = (numbers, token, label) => numbers.map((number) => [token(number), label(number)]);
const ratios = ["3:2", "7:5", "6:5", "1:1", "2:1"].map((ratio) => [ratio, ratio]);
const decks = numbered(
  [1, 2, 4, 6, 8],
  (number) => `${number}D`,
  (number) => `${number}`,
);
const hands = numbered(
  [4, 3, 2],
  (number) => `SP${number}`,
  (number) => counted(number, "hand"),
);
const charlies = numbered(
  [5, 6, 7, 8],
  (number) => `CHARLIE${number}`,
  (number) => counted(number, "card"),
);

/** Each list: its label, the tokens that it stands for, and its options as token and words. */
const LISTS = [
  ["Decks", /^(\d+D|INF)$/, [...decks, ["INF", "Infinite"]]],
  ["Soft 17", /^[SH]17$/, Object.entries({ S17: "Dealer stands", H17: "Dealer hits" })],
  ["Double on", /^D(OA|9|10)$/, Object.entries({ DOA: "Any two cards", D9: "9 to 11", D10: "10 and 11" })],
  ["Split to", /^SP\d$/, [...hands, ["SP1", "No splitting"]]],
  ["Surrender", /^(NS|LS|ES|ES10)$/, Object.entries({ NS: "None", LS: "Late", ES: "Early", ES10: "Early, not v ace" })],
  [
    "Hole card",
    /^(PEEK|ENHC|OBO)$/,
    Object.entries({ PEEK: "Dealer peeks", ENHC: "None: all bets lost", OBO: "None: one bet lost" }),
  ],
  ["Blackjack pays", /^\d+:\d+$/, ratios],
  ["Charlie", /^CHARLIE/, [["", "None"], ...charlies]],
];
const SWITCHES = {
  DAS: "Double after split",
  RSA: "Resplit aces",
  HSA: "Hit split aces",
  DSA: "Double split aces",
  SPLITBJ: "A split 21 is a blackjack",
};

/** The lists and switches. They write the rules as text, and are set from the server's reading of any text. */
function chooser() {
  const lists = LISTS.map(([, , options]) => select(options));
  const boxes = Object.fromEntries(Object.keys(SWITCHES).map((token) => [token, h("input", { type: "checkbox" })]));
  const write = ({ target }) => {
    if (target === boxes.DSA && target.checked) [boxes.HSA.checked, boxes.DAS.checked] = [true, true];
    boxes.DSA.checked &&= boxes.HSA.checked && boxes.DAS.checked;
    const switches = Object.entries(boxes).map(([token, box]) => (box.checked ? token : token === "DAS" && "NDAS"));
    const [shoe, soft17, ...others] = lists.map((list) => list.value);
    const unusual = others.filter((_, index) => lists[index + 2].selectedIndex > 0);
    address.set({ rules: [shoe, soft17, ...switches, ...unusual].filter(Boolean).join(" ") });
  };
  const element = h(
    "fieldset",
    { class: "choices", "aria-label": "Choose the rules", disabled: true, onchange: write },
    lists.map((list, index) => labelled({ label: LISTS[index][0] }, list)),
    Object.entries(boxes).map(([token, box]) => labelled({ label: SWITCHES[token], kind: "check", wide: true }, box)),
  );
  const show = (rules) => {
    const tokens = rules.split(" ");
    lists.forEach((list, index) => {
      const token = tokens.find((each) => LISTS[index][1].test(each)) ?? list.options[0].value;
      choose(list, token, token.replace(/D$/, ""));
    });
    for (const [token, box] of Object.entries(boxes)) box.checked = tokens.includes(token);
    element.disabled = false;
  };
  return { element, show };
}

function verdict(table, state) {
  if (table.ev > 0) return "Of each bet, played by the chart.";
  if (table.beatable) return "Only optimal play turns it your way.";
  const countable = table.inputs.shoe && !state.seen && !state.shoe;
  return countable ? "Without counting, optimal play loses." : "Even perfect play loses, on average.";
}

/** The fields that say what table and shoe a view is about. */
export const tableOf = ({ rules, seen, shoe }) => ({ rules, seen, shoe });

export function mountPanel(root, lifetime) {
  const [typed, cards, chosen, figure] = [form([RULES]), form([SEEN, SHOE]), chooser(), headline("House edge")];
  const roomy = matchMedia("(min-width: 60rem)").matches;
  const shoe = h("details", {}, h("summary", {}, "A part-dealt shoe"), cards.elements);
  const choices = h("details", { open: roomy }, h("summary", {}, "Choose the rules"), chosen.element);
  root.append(figure.element, ...typed.elements, choices, shoe);
  const latest = new Latest(lifetime);
  return (view, state) => {
    typed.show(state);
    cards.show(state);
    shoe.hidden = !view.keys.includes("shoe");
    shoe.open ||= Boolean(state.shoe || (state.seen && !view.asksSeen));
    latest.run({
      key: tableOf(state),
      // The chart's own request, so that one reply serves both.
      work: (signal) => ask("bj/chart", { ...tableOf(state), view: true }, { signal }),
      done: (table) => {
        figure.show(table.ev > 0 ? "Your edge" : "House edge", percent(Math.abs(table.ev)), verdict(table, state));
        chosen.show(table.inputs.rules);
      },
      failed: () => {
        figure.fade();
        if (chosen.element.disabled) chosen.show(RULES.placeholder); // A way out of rules that cannot be read.
      },
    });
  };
}
