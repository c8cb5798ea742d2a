// Level curves of a function sampled on a square grid, by marching squares.

/** Catmull–Rom interpolation. It is exact for a quadratic, which a loss is near its minimum. */
function stretched(values, factor) {
  const n = values.length;
  const beyond = (a, b, c) => 3 * a - 3 * b + c;
  const v = [beyond(...values), ...values, beyond(values[n - 1], values[n - 2], values[n - 3])];
  const fine = new Array((n - 1) * factor + 1);
  for (let k = 0; k < fine.length; k++) {
    const i = Math.min(Math.floor(k / factor), n - 2);
    const [t, a, b, c, d] = [k / factor - i, v[i], v[i + 1], v[i + 2], v[i + 3]];
    fine[k] = b + 0.5 * t * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a)));
  }
  return fine;
}

const transposed = (rows) => rows[0].map((_, i) => rows.map((row) => row[i]));

/** A grid `factor` times as fine, so that few costly samples still give smooth curves. */
export function refined(rows, factor) {
  const stretch = (grid) => transposed(grid.map((row) => stretched(row, factor)));
  return stretch(stretch(rows));
}

/**
 * The outline of the region where `rows[j][i] < level`, as closed loops of [x, y] in the unit
 * square. A region that reaches the edge is closed just outside it, so every loop can be filled.
 */
function outlines(rows, level) {
  const n = rows.length;
  const at = (i, j) => (i < 0 || j < 0 || i >= n || j >= n ? Infinity : rows[j][i]);
  const key = (i, j, vertical) => 2 * ((j + 1) * (n + 2) + i + 1) + vertical;
  const links = new Map();

  function crossing(i, j, vertical) {
    const [a, b] = [at(i, j), at(i + 1 - vertical, j + vertical)];
    const t = a === Infinity || b === Infinity ? 0.5 : (level - a) / (b - a);
    return [(i + t * (1 - vertical)) / (n - 1), (j + t * vertical) / (n - 1)];
  }

  // Which samples lie in the region, with a border that does not. Most cells need nothing more.
  const stride = n + 2;
  const below = new Uint8Array(stride * stride);
  for (let j = 0; j < n; j++) {
    for (let i = 0; i < n; i++) below[(j + 1) * stride + i + 1] = rows[j][i] < level ? 1 : 0;
  }

  for (let j = -1; j < n; j++) {
    for (let i = -1; i < n; i++) {
      const k = (j + 1) * stride + i + 1;
      const corners = below[k] | (below[k + 1] << 1) | (below[k + stride + 1] << 2) | (below[k + stride] << 3);
      if (corners === 0 || corners === 15) continue;
      const inside = (c) => (corners >> c % 4) & 1;
      const edges = [[i, j, 0], [i + 1, j, 1], [i, j + 1, 0], [i, j, 1]];
      // Going round the cell, join each edge that leaves the region to the next that enters it.
      for (let from = 0; from < 4; from++) {
        if (!inside(from) || inside(from + 1)) continue;
        let to = from + 1;
        while (!inside(to + 1)) to++;
        links.set(key(...edges[from]), [key(...edges[to % 4]), crossing(...edges[from])]);
      }
    }
  }

  const loops = [];
  for (let edge of links.keys()) {
    const loop = [];
    while (links.has(edge)) {
      const [next, point] = links.get(edge);
      links.delete(edge);
      loop.push(point);
      edge = next;
    }
    loops.push(loop);
  }
  return loops;
}

/** SVG path data for `outlines`, stretched over a plot whose bottom row is `rows[0]`. */
export function contourPath({ left, right, top, bottom }, rows, level) {
  const pixel = ([x, y]) =>
    `${Math.round(10 * (left + x * (right - left))) / 10} ${Math.round(10 * (bottom + y * (top - bottom))) / 10}`;
  return outlines(rows, level)
    .map((loop) => `M${loop.map(pixel).join("L")}Z`)
    .join("");
}
