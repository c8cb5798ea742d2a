// Switches for the line search and the ridge penalty.

import { html, set } from "../parts/dom.js";
import { number } from "../parts/format.js";

const RIDGES = [0, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30, 100];

export default function settings(figure) {
  const search = html("input", { type: "checkbox" });
  const ridge = html("input", { type: "range", min: 0, max: RIDGES.length - 1, "aria-label": "Ridge" });
  const value = html("span", { class: "lb-value" });
  search.addEventListener("change", () => figure.configure({ line_search: search.checked }));
  ridge.addEventListener("input", () => figure.configure({ ridge: RIDGES[ridge.value] }));
  figure.toolbar.append(
    html(
      "div",
      { class: "lb-settings" },
      html("label", {}, search, "Line search"),
      html("label", {}, "Ridge", ridge, value),
    ),
  );

  return {
    refit({ settings }) {
      search.checked = settings.line_search;
      ridge.value = RIDGES.findLastIndex((stop) => stop <= settings.ridge);
      value.textContent = `λ = ${number(settings.ridge)}`;
      set(ridge, { "aria-valuetext": value.textContent });
    },
  };
}
