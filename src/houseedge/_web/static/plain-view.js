// A view that is some fields above one route's report, and the fields that several views have.

import * as address from "./address.js";
import { Answer } from "./answer.js";
import { button, h } from "./dom.js";
import { form, keyOf, values } from "./fields.js";

export const EVERY = 100_000;
export const BET = { name: "bet", label: "Bet, in money", kind: "number", placeholder: "optional" };
export const PACE = { name: "rounds_per_hour", label: "Rounds an hour", kind: "number", placeholder: "100" };
export const SEED = { name: "seed", label: "Seed", kind: "number" };
export const VISITS = [
  { name: "rounds", label: "Rounds a visit", kind: "number", placeholder: "50" },
  { name: "visits", label: "Visits a year", kind: "number", placeholder: "365" },
  { ...BET, placeholder: "1" },
  { name: "bankroll", label: "Bankroll, in money", kind: "number", placeholder: "optional" },
  { name: "rebate", label: "Cashback, %", kind: "percent", placeholder: "0" },
  { name: "risk", label: "Risk of ruin, %", kind: "percent", placeholder: "5" },
  { name: "years", label: "Years to simulate", kind: "number", initial: "10", placeholder: "none" },
  SEED,
];

const newSeed = () => String(Math.floor(Math.random() * 1e9));

/**
 * A view's `keys` and `mount`. `request(values, state)` gives the route's fields. A view that has a seed puts one in
 * the address as it opens, so that a bookmark deals the same cards.
 */
export function plainView({ route, keys, fields = [], request, draw }) {
  const mount = (root, lifetime) => {
    const [inputs, answer] = [form(fields), new Answer(route, lifetime, { draw })];
    const deals = fields.includes(SEED);
    const dealer = deals && button("Deal again", () => address.set({ seed: newSeed() }));
    if (fields.length) root.append(h("div", { class: "form" }, inputs.elements, dealer));
    root.append(answer.element);
    if (deals && !address.state().seed) address.set({ seed: newSeed() });
    return (state) => {
      inputs.show(state);
      answer.ask(() => {
        const given = values(fields, state);
        return request(given.years === "" ? { ...given, seed: null } : given, state); // With no years nothing is dealt.
      });
    };
  };
  return { keys: [...new Set([...keys, ...fields.map(keyOf)])], mount };
}
