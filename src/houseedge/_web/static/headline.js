// The one figure that sums up the game in the side panel, and what it was before the last change.

import { h, put } from "./dom.js";

export function headline() {
  const element = h("div", { class: "headline", role: "status" });
  let [now, before] = ["", ""];
  return {
    element,
    show(label, figure, verdict) {
      const text = `${label} ${figure}`;
      if (text !== now) [before, now] = [now, text];
      const was = before && h("span", {}, `was ${before.replace(label, "").trim().toLowerCase()}`);
      element.classList.remove("stale");
      put(element, h("p", { class: "label" }, label), h("p", {}, h("strong", {}, figure), was), h("p", {}, verdict));
    },
    fade: () => element.classList.add("stale"),
  };
}
