// One sample picked out: a ring in the data panel, and a slider that reaches every row of X.

import { createSlider, within } from "./controls.js";
import { redraw, svg } from "./dom.js";
import { label } from "./marks.js";

/** Keeps the choice as `memory[name].row`, from 0. Touching or focusing a point chooses it too. */
export function chosenRow(figure, name) {
  const { state } = figure;
  const plot = figure.plots.data;
  const layer = plot.layer({ class: "lb-overlay lb-chosen-row", "aria-hidden": "true" });
  const count = () => state.points.y.length;
  const row = () => Math.min(Math.floor(within(state.memory[name]?.row, 0, Infinity, 0)), count() - 1);
  const choose = (n) => n === row() || figure.remember(name, { ...state.memory[name], row: n });
  const slider = createSlider({ label: "Sample n", min: 1, max: 1, step: 1, format: String }, (n) => choose(n - 1));

  const follow = (mark) => mark?.dataset.point && choose(Number(mark.dataset.point));
  plot.element.parentElement.addEventListener("focusin", ({ target }) => follow(target));
  // A point is grabbed from nearby, so the event's own target may be the background.
  plot.element.addEventListener("grab", () => follow(plot.element.querySelector('[data-point][tabindex="0"]')));

  return {
    element: slider.element,
    choose,
    /** −1 if there are no points. */
    row,
    refit() {
      slider.input.max = Math.max(1, count());
      slider.input.disabled = count() === 0;
      slider.set(row() + 1);
      if (!count()) return layer.replaceChildren();
      const [cx, cy] = plot.pixel(state.points.X[row()]);
      const side = cx > (plot.left + plot.right) / 2 ? -1 : 1;
      redraw(
        layer,
        svg("circle", { cx, cy, r: 11, class: "lb-ring" }),
        label(cx + 15 * side, cy + 4, `n = ${row() + 1}`, { "text-anchor": side > 0 ? "start" : "end" }),
      );
    },
  };
}
