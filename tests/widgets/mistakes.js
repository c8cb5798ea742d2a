// Rings the points that the current weights get wrong.

import { button, set, svg } from "../parts/dom.js";

export const needs = ["data"];

export default function mistakes(figure) {
  const plot = figure.plots.data;
  const layer = plot.layer({ class: "lb-overlay lb-mistakes" });
  const toggle = button({}, () => figure.remember("mistakes", !figure.state.memory.mistakes), "Mistakes");
  figure.toolbar.append(toggle);

  return {
    draw({ points, w, memory }) {
      set(toggle, { "aria-pressed": Boolean(memory.mistakes) });
      const wrong = points.X.filter(([x1, x2], n) => +(w[0] + w[1] * x1 + w[2] * x2 > 0) !== points.y[n]);
      const ring = (x) => svg("circle", { r: 9, transform: `translate(${plot.pixel(x)})` });
      layer.replaceChildren(...(memory.mistakes ? wrong.map(ring) : []));
    },
  };
}
