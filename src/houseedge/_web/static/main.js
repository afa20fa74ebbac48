// The page's frame: which game and view are showing, and the links to the others.
//
// A view's `mount(root, lifetime)` draws it and gives back `update(state)`. A game's `mountPanel` is the same, but its
// update takes the view too. `lifetime` is a signal that is aborted when the part leaves the page.

import * as address from "./address.js";
import { blackjack } from "./blackjack/views.js";
import { h, put } from "./dom.js";
import { startTheme } from "./theme.js";
import { videoPoker } from "./videopoker/views.js";

const GAMES = [blackjack, videoPoker];
const [gameLinks, viewLinks, aside, main] = ["games", "views", "panel", "view"].map((id) =>
  document.getElementById(id),
);

/** A part of the page that is drawn afresh only when it is to show something else. */
function slot(mount) {
  let [showing, stop, update] = [null, null, null];
  return (wanted) => {
    if (wanted !== showing) {
      stop?.abort();
      [showing, stop] = [wanted, new AbortController()];
      update = mount(wanted, stop.signal);
    }
    return update;
  };
}

const panelOf = slot((game, lifetime) => {
  put(
    viewLinks,
    game.views.map((view) => h("a", {}, view.tab)),
  );
  return game.mountPanel(put(aside), lifetime);
});

const viewOf = slot((view, lifetime) => {
  document.title = `${view.title} · houseedge`;
  main.dataset.view = view.path;
  return view.mount(put(main, h("h1", {}, view.title), h("p", { class: "lead" }, view.lead)), lifetime);
});

function aim(links, views, current) {
  views.forEach((view, index) => {
    links.children[index].href = address.link(view);
    links.children[index].ariaCurrent = view === current ? "page" : null;
  });
}

const lastViews = GAMES.map((game) => game.views[0]);

function show(view) {
  const place = GAMES.findIndex((game) => game.views.includes(view));
  const [updatePanel, updateView] = [panelOf(GAMES[place]), viewOf(view)];
  const state = address.state(); // A view may have added to it as it was mounted.
  updatePanel(view, state);
  updateView(state);
  lastViews[place] = view;
  aim(gameLinks, lastViews, view);
  aim(viewLinks, GAMES[place].views, view);
}

/** A link that is followed in the pause after typing must carry what was typed. */
function aimAgain() {
  const place = [...gameLinks.children].findIndex((link) => link.ariaCurrent);
  aim(viewLinks, GAMES[place].views, lastViews[place]);
}

put(
  gameLinks,
  GAMES.map((game) => h("a", {}, game.name)),
);
addEventListener("input", aimAgain);
addEventListener("change", aimAgain);
document.getElementById("skip").addEventListener("click", () => main.focus());
startTheme(document.getElementById("theme"));
address.follow(
  GAMES.flatMap((game) => game.views),
  show,
);
