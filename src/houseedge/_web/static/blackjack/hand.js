// The hand calculator: cards are typed, or tapped in.

import * as address from "../address.js";
import { Answer } from "../answer.js";
import { arrowKeys, button, h } from "../dom.js";
import { form, textOf, values } from "../fields.js";
import { BET } from "../plain-view.js";
import { SEEN, tableOf } from "./panel.js";

const CARDS = { name: "cards", label: "Your cards", initial: "A 7", wide: true };
const UPCARD = { name: "upcard", label: "Dealer’s card", initial: "9", wide: true };
const FIELDS = [CARDS, UPCARD, SEEN, BET];

/** Buttons that add a card to a field, or for the dealer's replace it. */
function keypad(field) {
  const write = (change) => address.set({ [field.name]: change(textOf(field, address.state())).trim() });
  const add = (rank) => write((text) => (field === UPCARD ? rank : `${text} ${rank}`));
  const keys = [..."23456789TA"].map((rank) => button(rank, () => add(rank)));
  const clear = field !== UPCARD && button("Clear", () => write(() => ""), { class: "clear" });
  return arrowKeys(
    h("div", { class: "keypad", role: "group", "aria-label": `Tap in: ${field.label}` }, keys, clear),
    5,
  );
}

export function mountHand(root, lifetime) {
  const inputs = form(FIELDS);
  const answer = new Answer("bj/hand", lifetime);
  for (const [index, field] of [CARDS, UPCARD, SEEN].entries()) inputs.controls[index].after(keypad(field));
  root.append(h("div", { class: "form tapped" }, inputs.elements), answer.element);
  return (state) => {
    inputs.show(state);
    if (/^\s*(\w|10)?\s*$/.test(textOf(CARDS, state)) || !textOf(UPCARD, state).trim()) {
      answer.say("Give two cards or more, and the dealer’s card.");
    } else answer.ask(() => ({ ...tableOf(state), ...values(FIELDS, state) }));
  };
}
