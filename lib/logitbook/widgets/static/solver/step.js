// The twin of solver/step.py, which explains each decision.

import { combination, dot, eigh, finite, zeros } from "./algebra.js";

const [FLAT, ARMIJO, ROUND_OFF] = [1e-13, 1e-4, 1e-13];

export const moved = (w, t, d) => w.map((value, i) => value + t * d[i]);

/** Curvatures c and directions V (its rows), from H scaled to a unit diagonal. */
export function curvatures(H) {
  const s = H.map((row, i) => Math.sqrt(Math.abs(row[i]))).map((size) => (size < 1e-150 ? 1 : size));
  const { values, vectors } = eigh(H.map((row, i) => row.map((h, j) => h / (s[i] * s[j]) || 0)));
  return [values, vectors.map((v) => v.map((value, i) => value / s[i]))];
}

/** The step d with Hd = −g, the decrement, and the reason to stop, if any. */
export function newtonStep(g, H, tolerance, downhill) {
  const failed = (stop) => ({ d: zeros(g.length), decrement: 0, stop });
  const [c, V] = curvatures(H);
  const flat = c.map((value) => Math.abs(value) < FLAT);
  const slope = V.map((v) => dot(v, g)).map((value, k) => (flat[k] && Math.abs(value) <= tolerance ? 0 : value));
  if (!downhill && slope.some((value, k) => flat[k] && value !== 0)) return failed("singular");

  const size = c.map((value) => Math.max(Math.abs(value), FLAT));
  const amounts = slope.map((value, k) => -value / (downhill || c[k] >= 0 ? size[k] : -size[k]));
  const d = combination(V, amounts, g.length);
  const decrement = Math.sqrt(slope.reduce((total, value, k) => total + value ** 2 / size[k], 0));
  if (!finite(d, decrement)) return failed("overflow");
  if (decrement > tolerance) return { d, decrement, stop: null };
  return { d, decrement, stop: c.some((value) => value < -1e-8) ? "not_a_minimum" : "small_decrement" };
}

/** The first t of 1, ½, ¼, … that lowers the loss enough, and the objective there. 0 if none. */
export function stepLength(objective, w, L, d, decrement, ahead) {
  let [t, allowance] = [1, ROUND_OFF * Math.abs(L)];
  while (!(finite(ahead) && ahead[0] - L < allowance - ARMIJO * t * decrement ** 2)) {
    [t, allowance] = [t / 2, 0];
    if (moved(w, t, d).every((value, i) => value === w[i])) return [0, ahead];
    ahead = objective(moved(w, t, d));
  }
  return [t, ahead];
}
