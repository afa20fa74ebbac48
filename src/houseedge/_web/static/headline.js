// The one figure that sums up the game in the side panel, and what it was before the last change.

import { h, put } from "./dom.js";

export function headline(name) {
  const blank = [h("p", { class: "label" }, name), h("p", {}, h("strong", {}, "–"))];
  const element = h("div", { class: "headline stale", role: "status" }, blank);
  let [now, before] = ["", ""];
  return {
    element,
    show(label, figure, verdict) {
      const text = `${label} ${figure}`;
      element.classList.remove("stale");
      if (text === now && element.lastChild.textContent === verdict) return;
      if (text !== now) [before, now] = [now, text];
      const was = before && h("span", {}, `was ${before.replace(label, "").trim().toLowerCase()}`);
      put(element, h("p", { class: "label" }, label), h("p", {}, h("strong", {}, figure), was), h("p", {}, verdict));
    },
    fade: () => element.classList.add("stale"),
  };
}
