// Five cards, picked or typed; their holds, ranked; and the verdict on a hint.

import * as address from "../address.js";
import { Answer } from "../answer.js";
import { report } from "../blocks.js";
import { DECK, face, fiveCards, holdable, JOKER, RANKS, spoken } from "../cards.js";
import { arrowKeys, button, h, put } from "../dom.js";
import { form, textOf, values } from "../fields.js";
import { Latest } from "../latest.js";
import { BET } from "../plain-view.js";
import { machineOf, paybackOf } from "./panel.js";

const HAND = { name: "hand", label: "Cards dealt", initial: "2h 2d 5c 8s Tc", wide: true };
const HOLD = { name: "hold", label: "Hint to check", placeholder: "2h 2d, or none" };
const FIELDS = [HAND, HOLD, BET, { name: "all", label: "Show all 32 holds", kind: "check" }];
const PLACES = [0, 1, 2, 3, 4];

/** The cards, if the text is written as the picker writes it. Other spellings are left to the server. */
function picked(text) {
  const cards = text.split(" ").filter(Boolean);
  return cards.length <= 5 && cards.every((card) => card === JOKER || DECK.includes(card)) ? cards : null;
}

function picker(onPick) {
  const key = (card) => button(face(card), () => onPick(card), { "data-card": card, "aria-label": spoken(card) });
  const keys = [...DECK, JOKER].map(key);
  const element = arrowKeys(h("div", { class: "deck", role: "group", "aria-label": "Pick cards" }, keys), RANKS.length);
  return { element, keys };
}

export function mountHand(root, lifetime) {
  const [inputs, dealt] = [form(FIELDS), h("div", { class: "hand", role: "group", "aria-label": "Cards dealt" })];
  let [cards, held, best, wild] = [[], [], [], "none"];

  const deal = (hand) => {
    cards = hand;
    address.set({ hand: hand.join(" "), hold: null });
  };
  const deck = picker((card) => {
    if (cards.includes(card)) deal(cards.filter((each) => each !== card));
    else deal(cards.length < 5 ? [...cards, card] : [card]);
  });
  const toggle = (card) => {
    held = cards.filter((each) => held.includes(each) !== (each === card));
    address.set({ hold: held.join(" ") || null });
  };
  const lay = () => {
    const focused = [...dealt.children].indexOf(document.activeElement);
    const at = (card) => {
      if (cards.length < 5) return h("span", { class: "holdable" }, face(card), h("span", { class: "tag" }));
      return holdable(card, held.includes(card), () => toggle(card), best.includes(card) ? "Best" : "");
    };
    put(
      dealt,
      PLACES.map((place) => at(cards[place])),
    );
    dealt.children[focused]?.focus();
    for (const key of deck.keys) key.ariaPressed = String(cards.includes(key.dataset.card));
  };
  const draw = (found) => {
    cards = found.inputs.hand;
    [held, best] = [cards.filter((_, place) => found.inputs.hold & (1 << place)), found.best.cards];
    lay();
    return report(found.view);
  };

  const [answer, machine] = [new Answer("vp/hand", lifetime, { draw }), new Latest(lifetime)];
  const buttons = [button("Deal at random", () => deal(fiveCards(wild))), button("Clear", () => deal([]))];
  const hint = h("p", { class: "hint" }, "Tap the cards that the machine holds, to check its hint.");
  const left = h("div", {}, dealt, hint, h("div", { class: "buttons" }, buttons));
  root.append(h("div", { class: "picking" }, left, deck.element), h("div", { class: "form" }, inputs.elements));
  root.append(answer.element);

  let lastText = null;
  return (state) => {
    const text = textOf(HAND, state);
    inputs.show(state);
    if (text !== lastText) [lastText, cards, held, best] = [text, picked(text) ?? [], [], []];
    lay();
    machine.run({
      key: machineOf(state),
      work: (signal) => paybackOf(state, signal),
      done: ({ inputs: { pay_table: table } }) => {
        wild = table.wild;
        deck.keys.at(-1).hidden = wild !== "joker";
      },
    });
    if (picked(text)?.length < 5) {
      answer.say(`Pick ${5 - cards.length} more.`);
      return;
    }
    answer.ask(() => {
      const { all, ...given } = values(FIELDS, state);
      return { ...machineOf(state), ...given, top: all ? 32 : null };
    });
  };
}
