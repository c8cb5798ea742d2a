// The gradient and Hessian twice over. The two functions share no arithmetic beyond the sigmoid.

import { combination, dot } from "../solver/algebra.js";
import { sigmoid } from "./columns.js";

/** Whether the reader has asked for r = p in the matrix route, to see the comparison fail. */
export const slipped = (state) => state.memory.routes === true;

/** w ↦ [g, H], each entry by its own sum over the samples, as in (2.9) and (3.4). */
export function bySums({ X, y }) {
  const x = (n, j) => (j ? X[n][j - 1] : 1);
  function sum(count, term) {
    let total = 0;
    for (let k = 0; k < count; k++) total += term(k);
    return total;
  }
  return (w) => {
    const z = y.map((_, n) => sum(3, (k) => w[k] * x(n, k)));
    const [p, q] = [z.map(sigmoid), z.map((value) => sigmoid(-value))];
    return [
      w.map((_, j) => sum(y.length, (n) => (y[n] ? -q[n] : p[n]) * x(n, j))),
      w.map((_, i) => w.map((_, j) => sum(y.length, (n) => p[n] * q[n] * x(n, i) * x(n, j)))),
    ];
  };
}

/** w ↦ [g, H] from whole columns, as in (6.9) and (6.10). The rows of X are scaled, with no R. */
export function byMatrices({ X, y }, slip) {
  const XT = [X.map(() => 1), X.map((x) => x[0]), X.map((x) => x[1])];
  const times = (a, b) => a.map((value, n) => value * b[n]);
  return (w) => {
    const z = combination(XT, w, y.length);
    const [p, q] = [z.map(sigmoid), z.map((value) => sigmoid(-value))];
    // This is p − y, in the form (6.7), which keeps its digits where p rounds to 1.
    const residual = y.map((label, n) => (1 - label) * p[n] - label * q[n]);
    const scaled = XT.map((column) => times(p, slip ? column : times(q, column)));
    return [XT.map((row) => dot(row, residual)), XT.map((row) => scaled.map((column) => dot(row, column)))];
  };
}
