// A strategy card: made to a length, or edited by hand and priced. Printing leaves out the advice on choosing one.

import * as address from "../address.js";
import { Answer, FILES } from "../answer.js";
import { blocks, understood } from "../blocks.js";
import { button, h } from "../dom.js";
import { form, values } from "../fields.js";
import { BET } from "../plain-view.js";
import { machineOf } from "./panel.js";

const LENGTH = [
  { name: "lines", key: "length", label: "Most lines", kind: "number", placeholder: "20" },
  { name: "per_line", label: "Holds in a line", kind: "number", placeholder: "3" },
];
const TEXT = {
  name: "read",
  label: "Your card",
  kind: "area",
  hint: "Cut, add or reorder lines. It is priced at once.",
};

export function mountCard(root, lifetime) {
  const [length, bet, box] = [form(LENGTH), form([BET]), form([TEXT])];
  let text = "";
  const draw = ({ view, text: written }) => {
    text = written;
    const end = 1 + view.blocks.findLastIndex((block) => block.type === "facts");
    const [pocket, advice] = [blocks(view.blocks.slice(0, end)), blocks(view.blocks.slice(end))];
    pocket.classList.add("pocket");
    advice.classList.add("advice");
    edit.disabled = false;
    return [understood(view), pocket, advice];
  };
  const answer = new Answer("vp/card", lifetime, { draw, files: { ...FILES, txt: "Text" } });
  const edit = button("Edit by hand", () => address.set({ read: text }), { disabled: true });
  const discard = button("Discard my edits", () => confirm("Discard your edited card?") && address.set({ read: null }));
  const editing = h("div", { class: "form" }, box.elements);
  root.append(h("div", { class: "form" }, length.elements, bet.elements, edit, discard), editing, answer.element);
  return (state) => {
    for (const each of [length, bet, box]) each.show(state);
    const own = Boolean(state.read);
    for (const element of [...length.elements, edit]) element.hidden = own;
    for (const element of [editing, discard]) element.hidden = !own;
    answer.ask(() => {
      const source = own ? { read: { name: "your card", text: state.read } } : values(LENGTH, state);
      // Without a game, an edited card would be priced on its own and not on the one in the panel.
      return {
        ...machineOf(state),
        game: state.game || (own ? "jacks-9-6" : null),
        ...values([BET], state),
        ...source,
      };
    });
  };
}
