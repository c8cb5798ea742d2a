// Labelled controls. Each returns `{element, set}`: call `set(value)` from `refit`, so that the
// control follows Reset, a link and Python. `onChange(value)` hears only the reader.

import { button, html, redraw } from "./dom.js";
import { number } from "./format.js";

/** `value` if it is a number from `min` to `max`. For what comes back from `state.memory`. */
export const within = (value, min, max, fallback) =>
  typeof value === "number" && value >= min && value <= max ? value : fallback;

/** `value` if it is one of `allowed`, and otherwise the first of them. */
export const oneOf = (value, allowed) => (allowed.includes(value) ? value : allowed[0]);

/** `format` writes the readout, so the slider can run over a logarithm and show the value. */
export function createSlider({ label, min, max, step = "any", format = (x) => number(x, 3) }, onChange) {
  const input = html("input", { type: "range", min, max, step });
  // Not an <output>, which would be a second status region. The input speaks the same text.
  const readout = html("span", { class: "lb-reading", "aria-hidden": "true" });
  function set(value, text = format(value)) {
    input.value = value;
    redraw(readout, text);
    input.setAttribute("aria-valuetext", text);
  }
  input.addEventListener("input", () => {
    set(input.valueAsNumber);
    onChange(input.valueAsNumber);
  });
  const element = html("label", { class: "lb-slider" }, html("span", {}, label), input, readout);
  return { element, input, set };
}

export function createSwitch({ label }, onChange) {
  const input = html("input", { type: "checkbox", role: "switch" });
  input.addEventListener("change", () => onChange(input.checked));
  const element = html("label", { class: "lb-switch" }, input, html("span", {}, label));
  return { element, input, set: (on) => (input.checked = on) };
}

/** One of a few. `options` is a list of `[value, caption]`. */
export function createChoice({ label, options }, onChange) {
  const buttons = options.map(([value, caption]) => button({}, () => onChange(value), caption));
  const element = html(
    "div",
    { class: "lb-choice", role: "group", "aria-label": label },
    html("span", { "aria-hidden": "true" }, label),
    html("span", { class: "lb-segments" }, ...buttons),
  );
  function set(chosen) {
    options.forEach(([value], i) => buttons[i].setAttribute("aria-pressed", value === chosen));
  }
  return { element, set };
}

/** A wrapping row of controls, or of plain elements. */
export const controlRow = (...controls) =>
  html("div", { class: "lb-controls" }, ...controls.map((control) => control.element ?? control));
