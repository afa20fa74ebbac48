// The page's state. The address holds all that the view in hand needs: #/bj/chart?rules=6D+H17
// What other views need is remembered, so that their links bring it back.

export const PAUSE_IN_TYPING = 80;

const remembered = new Map();
let current;
let notify;
let timer;
let knownHash;

function memoryOf(view) {
  const game = view.path.split("/")[0];
  if (!remembered.has(game)) remembered.set(game, {});
  return remembered.get(game);
}

/** A view's state, as text by key. A key that was never set is missing. */
export function state(view = current) {
  const memory = memoryOf(view);
  return Object.fromEntries(view.keys.filter((key) => key in memory).map((key) => [key, memory[key]]));
}

/** The address of a view, with these changes to its state. */
export function link(view, changes = {}) {
  const query = new URLSearchParams({ ...state(view), ...changes }).toString();
  return `#/${view.path}${query && "?"}${query.replaceAll("%2C", ",").replaceAll("%3A", ":")}`;
}

/** Change the state; null removes a key. What is `typed` takes effect when the typing pauses. */
export function set(changes, { typed = false } = {}) {
  const memory = memoryOf(current);
  for (const [key, value] of Object.entries(changes)) {
    if (value === null) delete memory[key];
    else memory[key] = value;
  }
  const publish = () => {
    if (location.hash !== knownHash) return; // A link was just followed, and its event is still to come.
    history.replaceState(null, "", link(current));
    knownHash = location.hash;
    notify(current, state());
  };
  clearTimeout(timer);
  timer = setTimeout(publish, typed ? PAUSE_IN_TYPING : 0);
}

/** Call `listener(view, state)` now, and whenever either changes. An unknown address gives the first view. */
export function follow(views, listener) {
  const read = () => {
    clearTimeout(timer);
    knownHash = location.hash;
    const [, path, query] = location.hash.match(/^#?\/?([^?]*)\??(.*)$/);
    const given = new URLSearchParams(query);
    current = views.find((view) => view.path === path) ?? views[0];
    const memory = memoryOf(current);
    for (const key of current.keys) {
      if (given.has(key)) memory[key] = given.get(key);
      else delete memory[key];
    }
    listener(current, state());
  };
  notify = listener;
  addEventListener("hashchange", read);
  read();
}
