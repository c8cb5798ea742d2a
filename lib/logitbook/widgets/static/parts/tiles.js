// A matrix as a block of tiles, so that its shape can be seen. A long side is cut short with dots.

import { html, set } from "./dom.js";
import { number } from "./format.js";

export const WEIGHTS = [0, 1, 2];

/** At most six of `count` indices: the first, the last, and `wanted`. A null stands for a gap. */
export function abridged(count, wanted = 0) {
  if (count <= 6) return Array.from({ length: count }, (_, n) => n);
  if (wanted < 4) return [0, 1, 2, 3, null, count - 1];
  if (wanted >= count - 4) return [0, null, count - 4, count - 3, count - 2, count - 1];
  return [0, null, wanted, wanted + 1, null, count - 1];
}

/** At most five characters or so, which is what a tile holds. */
export function brief(value) {
  const size = Math.abs(value);
  if (size >= 1e4) return Number.isFinite(size) ? value.toExponential(0).replace("+", "").replace("-", "−") : "∞";
  if (size < 0.005) return value ? "≈0" : "0";
  return number(size < 1 ? Number(value.toFixed(2)) : value, 3);
}

/** `colour` names a palette entry. Put the captions in `above` and `below`. */
export function createTiles(name, colour) {
  const grid = html("div", { class: "lb-tiles", "aria-hidden": "true" });
  const [above, below] = [html("div", { class: "lb-over" }), html("div", { class: "lb-under" })];
  const attributes = { class: "lb-tiled", "data-matrix": name, style: `--key: var(--lb-${colour})` };
  return {
    element: html("div", attributes, above, grid, below),
    above,
    below,
    /** `entry(i, j)` gives a number, or null for a zero that no weights could change. */
    show(rows, columns, entry, lit) {
      const count = rows.length * columns.length;
      while (grid.children.length > count) grid.lastChild.remove();
      while (grid.children.length < count) grid.append(html("span"));
      grid.style.setProperty("--columns", columns.length || 1);
      rows.forEach((i, a) =>
        columns.forEach((j, b) => {
          const gap = i === null || j === null;
          const value = gap ? null : entry(i, j);
          const kind = gap ? "gap" : value === null ? "zero" : lit(i, j) ? "lit" : "plain";
          const tile = set(grid.children[a * columns.length + b], { "data-tile": kind });
          const text = !gap ? brief(value ?? 0) : i !== null ? "⋯" : j !== null ? "⋮" : "⋱";
          if (tile.textContent !== text) tile.textContent = text;
        }),
      );
    },
  };
}
