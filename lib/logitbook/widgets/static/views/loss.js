// The loss at each step.

import { html } from "../parts/dom.js";
import { number } from "../parts/format.js";
import { label, trail } from "../parts/marks.js";
import { createPlot } from "../parts/plot.js";
import { extent } from "../parts/scales.js";

export default function loss(figure) {
  const note = html("span");
  const title = html("span", {}, html("b", {}, "The loss"), note);
  const plot = createPlot(figure, "loss", title, "The loss at each Newton step");
  const path = trail(plot, plot.layer());
  const value = plot.layer();
  let pixels = [];

  return {
    refit({ run, last }) {
      // A loss that has underflowed to zero still needs a place on a logarithmic axis.
      const [low, high] = extent(run.loss.map((L) => L || Math.min(1, ...run.loss.filter(Boolean))));
      const log = high > 100 * low;
      const margin = (high / low) ** 0.15;
      const span = Math.max(1, last);
      note.textContent = log ? "on a logarithmic scale" : "";
      plot.setAxes(
        { domain: [-0.06 * span, 1.06 * span], label: "Newton step", kind: "integer" },
        log
          ? { domain: [Math.max(low / margin, 1e-320), Math.min(high * margin, 1e308)], label: "L", kind: "log" }
          : { domain: [run.loss[0] ? 0 : -0.2, 1.15 * high], label: "L" },
      );
      pixels = run.loss.map((L, k) => plot.pixel([k, log ? Math.max(L, low) : L]));
      path.place(pixels);
    },

    draw({ run, position, step }) {
      path.show(position);
      const [x, y] = pixels[step];
      const right = x > (plot.left + plot.right) / 2;
      const above = y > plot.top + 24;
      value.replaceChildren(
        label(x + (above ? 0 : 12) * (right ? -1 : 1), above ? y - 11 : y + 2, number(run.loss[step]), {
          "text-anchor": right ? "end" : "start",
        }),
      );
    },
  };
}
