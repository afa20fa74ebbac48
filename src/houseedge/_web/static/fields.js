// Inputs that are tied to the address.
//
// A field is described by: `name`, the API's name for it; `key`, the address's, if that differs; `label`; `kind`
// (text, number, percent, select, check or area); and perhaps `initial`, `placeholder`, `hint`, `options` and `wide`.

import * as address from "./address.js";
import { Problem } from "./api.js";
import { classes, h } from "./dom.js";

const GROUPED = /^\d{1,3}(,\d{3})+(\.\d+)?$/;
let made = 0;

export const keyOf = (field) => field.key ?? field.name;

export const textOf = (field, state) => state[keyOf(field)] ?? field.initial ?? "";

/** A label and its control, with a place for a problem that names this field. */
export function labelled({ name, label, hint, kind, wide }, control) {
  made += 1;
  control.id = `field-${made}`;
  control.setAttribute("aria-describedby", `hint-${made} problem-${made}`);
  return h(
    "div",
    { class: classes("field", kind, wide && "wide"), "data-field": name, "data-label": label },
    h("label", { for: control.id }, label),
    control,
    h("p", { class: "hint", id: `hint-${made}` }, hint),
    h("p", { class: "problem", id: `problem-${made}`, role: "alert" }),
  );
}

/** Controls that share one place for a problem. */
export const grouped = (name, label, ...controls) =>
  h("div", { "data-field": name, "data-label": label }, controls, h("p", { class: "problem", role: "alert" }));

export const select = (options) =>
  h(
    "select",
    {},
    options.map(([value, label]) => h("option", { value }, label)),
  );

/** Select a value, adding it to the list if it is not there. */
export function choose(list, value, label = value) {
  if (![...list.options].some((option) => option.value === value)) list.append(h("option", { value }, label));
  list.value = value;
}

function controlFor(field) {
  const plain = { placeholder: field.placeholder, spellcheck: "false", autocomplete: "off", autocapitalize: "off" };
  if (field.kind === "select") return select(field.options);
  if (field.kind === "check") return h("input", { type: "checkbox" });
  if (field.kind === "area") return h("textarea", { ...plain, rows: 7, wrap: "off" });
  const numeric = field.kind === "number" || field.kind === "percent";
  return h("input", { ...plain, type: "text", inputmode: numeric && "decimal" });
}

/** The fields' elements, and `show(state)`, which brings them up to date. */
export function form(fields) {
  const controls = fields.map(controlFor);
  const elements = fields.map((field, index) => {
    const control = controls[index];
    control.addEventListener("input", () => {
      const text = field.kind === "check" ? (control.checked ? "1" : "") : control.value;
      const typed = field.kind !== "check" && field.kind !== "select";
      address.set({ [keyOf(field)]: text === (field.initial ?? "") ? null : text }, { typed });
    });
    return labelled(field, control);
  });
  const show = (state) => {
    fields.forEach((field, index) => {
      const [control, text] = [controls[index], textOf(field, state)];
      if (field.kind === "check") control.checked = text !== "";
      else if (field.kind === "select") choose(control, text);
      else if (control.value !== text) control.value = text;
    });
  };
  return { elements, controls, show };
}

function fieldValue(field, state) {
  const text = textOf(field, state);
  if (field.kind === "check") return text !== "";
  if (field.kind === "number") return GROUPED.test(text.trim()) ? text.trim().replaceAll(",", "") : text.trim();
  if (field.kind !== "percent" || !text.trim()) return text;
  const digits = text.match(/^\s*(\d+\.?\d*|\.\d+)\s*%?\s*$/)?.[1];
  if (!digits || Number(digits) > 100) throw new Problem(field.name, "Give a percentage from 0 to 100, such as 0.5.");
  return Number(`${digits}e-2`);
}

/** The fields' values, as the API takes them. */
export const values = (fields, state) =>
  Object.fromEntries(fields.map((field) => [field.name, fieldValue(field, state)]));
