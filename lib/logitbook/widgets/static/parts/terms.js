// Each point's share of the loss and its derivatives, and discs that show such a share on the data.

import { svg } from "./dom.js";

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

/** Give `group` one child for each set of attributes, reusing the children that it has. */
export function repeat(group, tag, attributes) {
  while (group.childElementCount > attributes.length) group.lastChild.remove();
  while (group.childElementCount < attributes.length) group.append(svg(tag));
  [...group.children].forEach((child, i) => {
    // Setting an attribute costs a new style and layout, even if its value is the same.
    for (const [name, value] of Object.entries(attributes[i])) {
      if (child.getAttribute(name) !== String(value)) child.setAttribute(name, value);
    }
  });
}

/** Returns `show(X, areas)`: a disc under each point, an area of 1 being a few marks' worth. */
export function discs(plot, name) {
  const layer = plot.layer({ class: `lb-overlay ${name}`, "aria-hidden": "true" });
  layer.parentNode.firstChild.after(layer); // above the shading, below the points
  return (X, areas) => {
    const crowd = Math.min(1, (12 / X.length) ** 0.28);
    const unit = (crowd * (plot.bottom - plot.top)) / 16;
    const circles = X.map(([x1, x2], n) => ({
      cx: plot.x(x1),
      cy: plot.y(x2),
      r: Math.min(LARGEST_RADIUS, unit * Math.sqrt(Math.abs(areas[n])) || 0),
      class: areas[n] < 0 ? "lb-negative" : "",
    }));
    repeat(layer, "circle", circles);
  };
}
