// Blackjack's views, in the order of their tabs.

import { Problem } from "../api.js";
import { report } from "../blocks.js";
import { BET, EVERY, PACE, plainView, SEED, VISITS } from "../plain-view.js";
import { trainer } from "../trainer/session.js";
import { mountChart } from "./chart.js";
import { drill } from "./drill.js";
import { mountHand } from "./hand.js";
import { mountOwnChart, pastedChart } from "./own-chart.js";
import { mountPanel, tableOf } from "./panel.js";

const TABLE = ["rules", "seen", "shoe"];
const PLAYER = ["rules", "chart", "legend"];
const ALL = { name: "all", label: "Show every line", kind: "check" };
const STRATEGY = {
  name: "strategy",
  label: "Strategy",
  kind: "select",
  initial: "basic",
  options: Object.entries({
    basic: "Basic",
    optimal: "Optimal",
    "no-double-split": "No double or split",
    "mimic-dealer": "Mimic the dealer",
    "never-bust": "Never bust",
    chart: "Your chart",
  }),
};
const BEHIND = {
  name: "show",
  label: "Show",
  kind: "select",
  initial: "values",
  wide: true,
  options: Object.entries({
    values: "Each action’s value",
    chances: "Each action’s chances to win and lose",
    exceptions: "Hands whose exact cards overrule the chart",
  }),
};

const SEATS = { name: "seats", label: "Seats in play", kind: "number", placeholder: "1" };
const COUNTING = [
  {
    name: "part",
    label: "Show",
    kind: "select",
    options: Object.entries({ "": "What it wins", indices: "Index plays", systems: "All systems" }),
  },
  { name: "system", label: "System, or ten tags", placeholder: "hi-lo" },
  { name: "penetration", label: "Penetration", placeholder: "75%" },
  { name: "bets", label: "Spread", placeholder: "1-12" },
  { name: "bankroll", label: "Bankroll, in money", kind: "number", placeholder: "optional" },
  { ...BET, label: "Least bet" },
  { name: "top", key: "plays", label: "Index plays", kind: "number", placeholder: "18" },
  SEATS,
  { name: "rounds", key: "total", label: "Rounds", kind: "number", placeholder: "automatic" },
  PACE,
  SEED,
];

const ofTable = (route, fields, more = {}) =>
  plainView({
    route,
    keys: TABLE,
    fields,
    request: ({ all, ...given }, state) => ({ ...tableOf(state), ...given, ...more, top: all ? EVERY : null }),
  });

function played(given, state) {
  if (given.strategy !== "chart") return { rules: state.rules, ...given };
  if (!state.chart?.trim()) throw new Problem("strategy", "First paste or upload one, under “Your chart”.");
  return { rules: state.rules, ...given, strategy: null, ...pastedChart(state) };
}

/** What a chart's report has after the chart itself, which ends with the edge and a verdict. */
function behindTheChart({ view }) {
  const edge = view.blocks.findIndex((block) => block.type === "facts");
  return report({ ...view, blocks: view.blocks.slice(edge + 2) });
}

const views = [
  {
    path: "bj/chart",
    tab: "Chart",
    title: "Basic strategy",
    lead: "Your hand is down the side, and the dealer’s card is along the top. Open a cell to see why.",
    keys: [...TABLE, "cell"],
    mount: mountChart,
  },
  {
    path: "bj/hand",
    tab: "Hand",
    title: "One hand",
    lead: "The best play for your exact cards, given any others that have left the shoe.",
    keys: [...TABLE, "cards", "upcard", "bet"],
    asksSeen: true,
    mount: mountHand,
  },
  {
    path: "bj/values",
    tab: "Values",
    title: "Behind the chart",
    lead: "What every action is worth, and how often it wins, for each hand and upcard. The best value is in bold.",
    ...plainView({
      route: "bj/chart",
      keys: TABLE,
      fields: [BEHIND],
      request: ({ show }, state) => ({ ...tableOf(state), [show]: true, top: 100 }),
      draw: behindTheChart,
    }),
  },
  {
    path: "bj/dealer",
    tab: "Dealer",
    title: "How the dealer ends",
    lead: "The chance of each final total, from each upcard.",
    ...ofTable("bj/dealer", []),
  },
  {
    path: "bj/calls",
    tab: "Close calls",
    title: "Close calls and costly mistakes",
    lead: "Where the runner-up is nearly as good, and where taking it costs most.",
    ...ofTable("bj/calls", [BET, PACE, ALL]),
  },
  {
    path: "bj/strategies",
    tab: "Strategies",
    title: "What a strategy is worth",
    lead: "The chart, beside optimal play and the ways that people play by feel.",
    ...ofTable("bj/price", [BET, PACE]),
  },
  {
    path: "bj/price",
    tab: "Your chart",
    title: "Check your own chart",
    lead: "Each cell that differs from basic strategy is marked, and priced exactly.",
    keys: [...TABLE, "chart", "legend", "bet", "rounds_per_hour"],
    mount: mountOwnChart,
  },
  {
    path: "bj/effects",
    tab: "Rule effects",
    title: "What each rule does",
    lead: "One rule changed at a time: what it gives or takes, and which cells it moves.",
    ...ofTable("bj/edge", [BET, PACE], { effects: true }),
  },
  {
    path: "bj/compare",
    tab: "Compare",
    title: "Two tables",
    lead: "Which is better, and what it costs to bring one table’s chart to the other. Table A has your rules.",
    ...plainView({
      route: "bj/compare",
      keys: ["rules"],
      fields: [{ name: "b", label: "Rules of table B", initial: "2D H17 NDAS", wide: true }, BET, PACE],
      request: (given, { rules }) => ({ ...given, a: rules || " ", b: given.b || " " }),
    }),
  },
  {
    path: "bj/visits",
    tab: "Risk",
    title: "A year at the table",
    lead: "Days won and lost, the biggest swings and the risk of ruin: as expected, and as dealt.",
    ...plainView({ route: "bj/visits", keys: PLAYER, fields: [STRATEGY, ...VISITS], request: played }),
  },
  {
    path: "bj/simulate",
    tab: "Simulate",
    title: "Deal real shoes",
    lead: "The edge with a cut card and other players, which the exact figures leave out.",
    ...plainView({
      route: "bj/simulate",
      keys: PLAYER,
      fields: [
        STRATEGY,
        { name: "rounds", key: "total", label: "Rounds", kind: "number", placeholder: "20,000,000" },
        { name: "penetration", label: "Penetration", placeholder: "none, or 75%" },
        SEATS,
        BET,
        SEED,
      ],
      request: played,
    }),
  },
  {
    path: "bj/count",
    tab: "Counting",
    title: "Counting cards",
    lead: "What a count and a spread of bets win at this table, and the plays that change with the count.",
    ...plainView({
      route: "bj/count",
      keys: ["rules"],
      fields: COUNTING,
      request: ({ part, ...given }, { rules }) => ({ rules, ...given, ...(part && { [part]: true }) }),
    }),
  },
  {
    path: "bj/trainer",
    tab: "Trainer",
    title: "Blackjack trainer",
    lead: "Every mistake is priced exactly, and the hands that cost you most come back more often.",
    keys: ["rules"],
    mount: trainer(drill),
  },
];

export const blackjack = { name: "Blackjack", views, mountPanel };
