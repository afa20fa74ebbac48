// The side panel for video poker: the game, chosen, typed, edited or uploaded, and what it pays back.

import * as address from "../address.js";
import { ask, Problem, uploads } from "../api.js";
import { fileButton, h, put } from "../dom.js";
import { choose, form, grouped, labelled, select } from "../fields.js";
import { headline } from "../headline.js";
import { Latest } from "../latest.js";
import { capital, percent } from "../numbers.js";

const TYPED = { name: "game", label: "Or type a name or pays", placeholder: "9/6 JoB" };
const BET = [
  {
    name: "coins",
    label: "Coins bet",
    kind: "select",
    options: [["", "5"], ...[..."4321"].map((coins) => [coins, coins])],
  },
  { name: "royal", label: "Jackpot, in coins", kind: "number", placeholder: "none" },
];

/** The fields that say what machine a view is about. */
export const machineOf = ({ game, coins, royal }) => ({ game, coins, royal });

/** A machine's payback, by the payback view's own request, so that one reply serves all who need it. */
export const paybackOf = (state, signal) => ask("vp/payback", { ...machineOf(state), view: true }, { signal });

/** The list of games that have ids. Any other is added to it under its own name. */
function catalogue(lifetime) {
  const list = select([]);
  let [games, current] = [[], null];
  const fill = () => {
    const families = [...new Set(games.map((game) => game.family_name))].sort();
    const options = (family) =>
      games.filter((game) => game.family_name === family).map((game) => h("option", { value: game.id }, game.name));
    put(
      list,
      families.map((label) => h("optgroup", { label }, options(label))),
    );
    if (current) choose(list, current.game, current.pay_table.name);
  };
  list.addEventListener("change", () => address.set({ game: list.value }));
  new Latest(lifetime).run({
    work: (signal) => ask("vp/games", { view: true }, { signal }),
    done: (found) => {
      games = found.games;
      fill();
    },
  });
  const show = (inputs) => {
    current = inputs;
    fill();
  };
  return { element: labelled({ label: "Game" }, list), show };
}

/** A box for each pay. `onEdit` gets the whole table as JSON, which unlike a list of pays can be read only one way. */
function editor(onEdit) {
  const element = h("div", { class: "pays" });
  let [timer, written] = [null, null];
  const show = ({ inputs, lines }) => {
    if (inputs.game === written && element.contains(document.activeElement)) return;
    const table = inputs.pay_table;
    const boxes = table.lines.map(({ pays }) => h("input", { value: pays, inputmode: "decimal", autocomplete: "off" }));
    const edited = (line, index) => {
      const pays = boxes[index].value.trim().replace(/,(?=\d{3}(?!\d))/g, "");
      if (!pays) throw new Problem("pays", `Give a pay for ${lines[index].title}. It may be 0.`);
      return pays === String(line.pays) ? line : { ...line, pays, short_pays: undefined };
    };
    // A table of a known family is named for its pays, so its old name must not go with it.
    const name = inputs.game.startsWith("{") ? table.name : undefined;
    element.oninput = () => {
      clearTimeout(timer);
      const text = () => JSON.stringify({ ...table, name, lines: table.lines.map(edited) });
      timer = setTimeout(() => onEdit(text), address.PAUSE_IN_TYPING);
    };
    put(
      element,
      boxes.map((box, index) => h("label", {}, capital(lines[index].title), box)),
    );
  };
  const wrote = (game) => {
    written = game;
  };
  return { element, show, wrote };
}

export function mountPanel(root, lifetime) {
  const [typed, bet, figure, list] = [form([TYPED]), form(BET), headline("Payback"), catalogue(lifetime)];
  const [reading, table, played] = [new Latest(lifetime), new Latest(lifetime), new Latest(lifetime)];
  const notes = h("p", { class: "hint", role: "status" });
  let adopted = null;

  /** Have the server read a table, and put its shortest text in the address. Any problem is blamed on `field`. */
  const adopt = (field, fields) =>
    reading.run({
      work: async (signal) => {
        try {
          return await ask("vp/payback", await fields(), { signal });
        } catch (error) {
          throw error instanceof Problem ? new Problem(field, error.message.replace(/^pays: /, "")) : error;
        }
      },
      done: ({ inputs }) => {
        adopted = inputs.game;
        pays.wrote(adopted);
        put(notes, field === "file" && [`Read as ${inputs.pay_table.name}.`, ...inputs.notes].join(" "));
        address.set({ game: adopted });
      },
      failed: () => field === "pays" && figure.fade(),
    });
  const pays = editor((text) => adopt("pays", () => ({ game: text() })));
  const upload = (files) => adopt("file", async () => ({ file: (await uploads(files, "file"))[0] }));
  const fold = h(
    "details",
    { open: matchMedia("(min-width: 60rem)").matches },
    h("summary", {}, "Edit the pay table"),
    h("p", { class: "hint" }, "Pays for each coin, at the full bet."),
    grouped("pays", "Edit the pay table", pays.element),
    h("div", { class: "choices" }, bet.elements),
    grouped("file", "Upload a pay table", fileButton("Upload a pay table", upload), notes),
  );
  root.append(figure.element, list.element, ...typed.elements, fold);

  return (_view, state) => {
    typed.show(state);
    bet.show(state);
    fold.open ||= Boolean(state.coins || state.royal);
    table.run({
      key: [state.game],
      work: (signal) => {
        if (state.game !== adopted) reading.run({ work: () => null, done: () => put(notes) });
        return paybackOf({ game: state.game }, signal);
      },
      done: (found) => {
        list.show(found.inputs);
        pays.show(found);
      },
    });
    played.run({
      work: (signal) => paybackOf(state, signal),
      done: ({ payback, beatable }) =>
        figure.show(
          "Payback",
          percent(payback),
          beatable ? "Optimal play beats it." : "Even optimal play loses, on average.",
        ),
      failed: figure.fade,
    });
  };
}
