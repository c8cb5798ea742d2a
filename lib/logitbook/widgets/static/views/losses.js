// A button for each loss, and a ring round each point at which that loss curves downwards.

import { button, html, redraw, set, svg } from "../parts/dom.js";
import { label } from "../parts/marks.js";

export default function losses(figure) {
  const { family } = figure;
  const choose = (loss) => figure.configure({ options: { ...figure.state.settings.options, loss } });
  const buttons = family.losses.map((name) => button({}, () => choose(name), name));
  if (buttons.length > 1) {
    figure.toolbar.append(html("div", { class: "lb-losses", role: "group", "aria-label": "Loss" }, ...buttons));
  }
  const out = new Float64Array(3);
  let rings = null; // This view is mounted first, so that the others draw the chosen loss.

  return {
    refit({ settings }) {
      family.select(settings);
      buttons.forEach((each, k) => set(each, { "aria-pressed": family.losses[k] === family.chosen(settings) }));
    },

    draw({ points, w: [w0, w1, w2] }) {
      const plot = figure.plots.data;
      if (!plot) return;
      rings ??= plot.layer({ class: "lb-overlay lb-bent" });
      const bent = points.X.filter(([x1, x2], n) => {
        family.term(w0 + w1 * x1 + w2 * x2, points.y[n], out);
        return out[2] < 0;
      });
      redraw(
        rings,
        ...bent.map((x) => svg("circle", { r: 10, transform: `translate(${plot.pixel(x)})` })),
        ...(bent.length ? [label(plot.left + 8, plot.bottom - 8, "large ring: f ″ < 0")] : []),
      );
    },
  };
}
