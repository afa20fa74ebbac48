// Video poker's views, in the order of their tabs.

import * as address from "../address.js";
import { report, table } from "../blocks.js";
import { h } from "../dom.js";
import { plainView, VISITS } from "../plain-view.js";
import { trainer } from "../trainer/session.js";
import { mountAudit } from "./audit.js";
import { mountCard } from "./card.js";
import { drill } from "./drill.js";
import { mountHand } from "./hand.js";
import { machineOf, mountPanel } from "./panel.js";

const MACHINE = ["game", "coins", "royal"];

/** The list of games, in which each name leads to its payback. */
function linked({ view }) {
  const link = (cell, game, column) =>
    column === "Game" ? h("td", {}, h("a", { href: address.link(views[0], { game }) }, cell.text)) : null;
  return report(view, (block) => (block.type === "table" ? table(block, link) : null));
}

const views = [
  {
    path: "vp/payback",
    tab: "Payback",
    title: "What the machine pays back",
    lead: "Under the best play of every deal. Change a pay, and every figure follows.",
    ...plainView({ route: "vp/payback", keys: MACHINE, request: (_, state) => machineOf(state) }),
  },
  {
    path: "vp/hand",
    tab: "Hand",
    title: "What to hold",
    lead: "Pick five cards to see every hold ranked, and whether the machine’s hint is honest.",
    keys: [...MACHINE, "hand", "hold", "bet", "all"],
    mount: mountHand,
  },
  {
    path: "vp/card",
    tab: "Strategy card",
    title: "Strategy card",
    lead: "As short as you like, with exactly what it gives up against optimal play.",
    keys: [...MACHINE, "length", "per_line", "bet", "read"],
    mount: mountCard,
  },
  {
    path: "vp/games",
    tab: "Games",
    title: "Games, by payback",
    lead: "Choose one to see where its payback comes from.",
    ...plainView({ route: "vp/games", keys: MACHINE, request: () => ({}), draw: linked }),
  },
  {
    path: "vp/visits",
    tab: "Risk",
    title: "A year at the machine",
    lead: "Days won and lost, the biggest swings and the risk of ruin: as expected, and as dealt.",
    ...plainView({
      route: "vp/visits",
      keys: MACHINE,
      fields: [{ name: "lines", label: "Lines a deal", kind: "number", placeholder: "1" }, ...VISITS],
      request: (given, state) => ({ ...machineOf(state), ...given }),
    }),
  },
  {
    path: "vp/audit",
    tab: "Audit",
    title: "Audit a log",
    lead: "What your errors cost, whether the hints were honest, and whether the deck looks fair.",
    keys: [...MACHINE, "columns", "bet"],
    mount: mountAudit,
  },
  {
    path: "vp/trainer",
    tab: "Trainer",
    title: "Video poker trainer",
    lead: "Every mistake is priced exactly, and the hands that cost you most come back more often.",
    keys: MACHINE,
    mount: trainer(drill),
  },
];

export const videoPoker = { name: "Video poker", views, mountPanel };
