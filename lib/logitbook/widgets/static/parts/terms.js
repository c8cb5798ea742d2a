// Each point's share of the loss and its derivatives, and discs that show such a share on the data.

import { repeat } from "./dom.js";

const LARGEST_RADIUS = 60;

/** For each point its index `n`, features `x` with the one, `y`, `z`, `loss`, `residual` and `r`. */
export function terms(family, { X, y }, [w0, w1, w2]) {
  const out = new Float64Array(3);
  return X.map(([x1, x2], n) => {
    const z = w0 + w1 * x1 + w2 * x2;
    family.term(z, y[n], out);
    return { n, x: [1, x1, x2], y: y[n], z, loss: out[0], residual: out[1], r: out[2] };
  });
}

export const total = (items, value) => items.reduce((sum, item) => sum + value(item), 0);

/** Returns `show(X, areas)`: a disc under each point, an area of 1 being a few marks' worth. */
export function discs(plot, name) {
  const layer = plot.layer({ class: `lb-overlay ${name}`, "aria-hidden": "true" });
  layer.parentNode.firstChild.after(layer); // above the shading, below the points
  return (X, areas) => {
    const crowd = Math.min(1, (12 / X.length) ** 0.28);
    const unit = (crowd * (plot.bottom - plot.top)) / 16;
    // In a crowd, most discs then stay as they are from one frame of a drag to the next.
    const decimals = X.length > 100 ? 1 : 4;
    const circles = X.map(([x1, x2], n) => ({
      cx: plot.x(x1),
      cy: plot.y(x2),
      r: Math.min(LARGEST_RADIUS, unit * Math.sqrt(Math.abs(areas[n])) || 0).toFixed(decimals),
      class: areas[n] < 0 ? "lb-negative" : "",
    }));
    repeat(layer, "circle", circles);
  };
}
