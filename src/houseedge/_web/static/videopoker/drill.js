// The video poker trainer's hands. A spot is the kind of hold that is best, such as "low pair".

import { ask } from "../api.js";
import { textTable } from "../blocks.js";
import { anyOf, fiveCards, holdable, JOKER, SUITS, shuffled } from "../cards.js";
import { button, h, put } from "../dom.js";
import { fixed } from "../numbers.js";
import { paybackOf } from "./panel.js";

const HOLDS_SHOWN = 4;

async function prepare(state, signal) {
  const { inputs, classes } = await paybackOf(state, signal);
  const frequencies = new Map(classes.map(({ name, probability }) => [name, probability]));
  return { name: inputs.game, frequencies, wild: inputs.pay_table.wild };
}

/** The same problem in other suits and another order, so that it is not known by sight. */
function disguised(cards) {
  const suits = shuffled(SUITS);
  return shuffled(cards.map((card) => (card === JOKER ? card : card[0] + suits[SUITS.indexOf(card[1])])));
}

async function deal(table, weak, signal) {
  const dealt = weak?.missed.length ? disguised(anyOf(weak.missed).split(" ")) : fiveCards(table.wild);
  const cards = dealt.join(" ");
  const { best, holds } = await ask("vp/hand", { game: table.name, hand: cards }, { signal });
  return { spot: best.name, cards, dealt, holds };
}

const play = ({ cards, name }) => (cards.length ? `hold ${cards.join(" ")} (${name})` : "discard all five");

function judged(holds, mask) {
  const chosen = holds.find((hold) => hold.mask === mask);
  const line = (hold) => [
    String(hold.rank),
    { text: hold.cards.join(" ") || "none", marked: hold === chosen },
    hold.name,
    fixed(hold.ev, 6),
    fixed(hold.cost, 6),
  ];
  const rows = holds.filter((hold, place) => place < HOLDS_SHOWN || hold === chosen).map(line);
  const sides = ["right", "left", "left", "right", "right"];
  const details = textTable("", ["#", "Hold", "Kind", "Value", "Cost"], sides, rows, "In bets. * Your hold.");
  const words = chosen.cost
    ? `The best play is to ${play(holds[0])}. Yours costs ${fixed(chosen.cost, 6)} bets.`
    : `To ${play(chosen)} is ${holds[1].cost ? "the best play" : "one of the best plays"}.`;
  return { cost: chosen.cost, words, details };
}

function lay({ cards, dealt, holds }, onAnswer) {
  const hand = h("div", { class: "hand", role: "group", "aria-label": "Your cards", "data-cards": cards });
  let mask = 0;
  const toggle = (place) => {
    const focused = [...hand.children].indexOf(document.activeElement);
    mask ^= 1 << place;
    show();
    hand.children[focused]?.focus();
  };
  const show = () =>
    put(
      hand,
      dealt.map((card, place) => holdable(card, Boolean(mask & (1 << place)), () => toggle(place), String(place + 1))),
    );
  const answer = () => {
    for (const each of [...hand.children, draw]) each.disabled = true;
    onAnswer(judged(holds, mask));
  };
  const draw = button(["Draw ", h("kbd", {}, "Enter")], answer);
  const press = (key) => {
    if (key === "enter") answer();
    else if (/^[1-5]$/.test(key)) {
      toggle(Number(key) - 1);
      draw.focus({ preventScroll: true });
    } else return false;
    return true;
  };
  show();
  const hint = h("p", {}, "Tap the cards to hold, or press 1 to 5.");
  return { element: [hint, hand, h("div", { class: "buttons" }, draw)], press };
}

export const drill = { game: "videopoker", prepare, deal, lay };
