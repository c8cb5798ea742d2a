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

  return {
    refit({ run, last }) {
      // A loss that has underflowed to zero still needs a place on a logarithmic axis.
      const [low, high] = extent(run.loss.map((L) => L || Math.min(1, ...run.loss.filter(Boolean))));
      const log = low > 0 && high > 100 * low;
      const margin = (high / low) ** 0.15;
      const floor = Math.min(0, 1.15 * low);
      const span = Math.max(1, last);
      note.textContent = log ? "on a logarithmic scale" : "";
      plot.setAxes(
        { domain: [-0.06 * span, 1.06 * span], label: "Newton step", kind: "integer" },
        log
          ? { domain: [Math.max(low / margin, 1e-320), Math.min(high * margin, 1e308)], label: "L", kind: "log" }
          : { domain: [run.loss[0] ? floor : -0.2, high + 0.25 * (high - floor)], label: "L" },
      );
      path.place(run.loss.map((L, k) => plot.pixel([k, log ? Math.max(L, low) : L])));
    },

    draw({ run, position, step }) {
      path.show(position);
      // A corner that the curve leaves free.
      const rises = run.loss.at(-1) > run.loss[0];
      const [x, anchor] = rises ? [plot.left + 8, "start"] : [plot.right - 8, "end"];
      const y = !rises && plot.y(run.loss.at(-1)) < plot.top + 30 ? plot.bottom - 7 : plot.top + 15;
      value.replaceChildren(label(x, y, `L = ${number(run.loss[step])}`, { "text-anchor": anchor }));
    },
  };
}
