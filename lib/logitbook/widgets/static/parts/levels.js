// Contours of the profiled loss on a plot of one's own: rough at once, and fine a moment later.

import { contourPath, refined } from "./contours.js";
import { svg, uniqueId } from "./dom.js";

const [ROUGH, FINE] = [{ samples: 9, factor: 4 }, { samples: 33, factor: 2 }];

/** `show(height, levels)` draws where `height(x, y)`, over the plot's axes, meets each level. */
export function levelCurves(figure, plot) {
  const layer = plot.layer({ class: "lb-contours" });
  const task = uniqueId();

  function* paint(height, levels, { samples, factor }) {
    const grid = ({ domain: [low, high] }) =>
      Array.from({ length: samples }, (_, k) => low + (k / (samples - 1)) * (high - low));
    const rows = [];
    for (const y of grid(plot.y)) {
      rows.push(grid(plot.x).map((x) => height(x, y)));
      yield;
    }
    const smooth = refined(rows, factor);
    const drawable = smooth.every((row) => row.every(Number.isFinite));
    const paths = [];
    for (const level of drawable ? levels : []) {
      paths.push(svg("path", { d: contourPath(plot, smooth, level) }));
      yield;
    }
    layer.replaceChildren(...paths);
    layer.dataset.samples = samples;
  }

  return {
    show(height, levels) {
      Array.from(paint(height, levels, ROUGH));
      figure.background(task, figure.state.editing ? null : paint(height, levels, FINE));
    },
    clear() {
      figure.background(task, null);
      layer.replaceChildren();
    },
  };
}
