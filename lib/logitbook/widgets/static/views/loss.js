// The loss at each step.

import { html, redraw } from "../parts/dom.js";
import { number } from "../parts/format.js";
import { trail } from "../parts/marks.js";
import { createPlot } from "../parts/plot.js";
import { labelAt } from "../parts/room.js";
import { extent } from "../parts/scales.js";

export default function loss(figure) {
  const note = html("span");
  const title = html("span", {}, html("b", {}, "The loss"), note);
  const plot = createPlot(figure, "loss", title, "The loss at each Newton step");
  const path = trail(plot, plot.layer());
  const value = plot.layer();
  let spot = null;
  const caption = (L) => `L = ${number(L)}`;

  return {
    refit({ run, reached, veiled }) {
      // The axes too could give the ending away, so they fit only what has been reached.
      const seen = run.loss.slice(0, reached + 1);
      // A loss that has underflowed to zero still needs a place on a logarithmic axis.
      const [low, high] = extent(seen.map((L) => L || Math.min(1, ...seen.filter(Boolean))));
      const log = low > 0 && high > 100 * low;
      const margin = (high / low) ** 0.15;
      const floor = Math.min(0, 1.15 * low);
      const span = veiled ? 5 * Math.ceil((reached + 1) / 5) : Math.max(1, reached);
      note.textContent = log ? "on a logarithmic scale" : "";
      plot.setAxes(
        { domain: [-0.06 * span, 1.06 * span], label: "Newton step", kind: "integer" },
        log
          ? { domain: [Math.max(low / margin, 1e-320), Math.min(high * margin, 1e308)], label: "L", kind: "log" }
          : { domain: [run.loss[0] ? floor : -0.2, high + 0.25 * (high - floor)], label: "L" },
      );
      const room = path.place(run.loss.map((L, k) => plot.pixel([k, log ? Math.max(L, low) : L])), reached);
      spot = room.corner(seen.map(caption).reduce((a, b) => (b.length > a.length ? b : a)));
    },

    draw({ run, position, step }) {
      path.show(position);
      redraw(value, ...labelAt(spot, caption(run.loss[step])));
    },
  };
}
