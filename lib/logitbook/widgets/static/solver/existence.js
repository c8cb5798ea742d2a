// The twin of solver/existence.py and separation.py, which give the proofs. Row n of A is (2yₙ − 1)xₙ.

import { combination, dot, norm, svd, triangle, zeros } from "./algebra.js";
import { curvatures } from "./step.js";

const NEGLIGIBLE = 1e-13;
export const RESOLVED = 1e-10;

const divided = (row, scale) => row.map((value, j) => value / scale[j]);

const columnSizes = (A, otherwise) =>
  otherwise.map((size, j) => A.reduce((most, row) => Math.max(most, Math.abs(row[j])), 0) || size);

/** Orthonormal vectors spanning the null space of A, once its columns are scaled. */
export function nullSpace(A, D) {
  const scale = columnSizes(A, zeros(D).fill(1));
  const parts = svd(triangle(A.map((row) => divided(row, scale)), D), D);
  const largest = Math.max(...parts.map(({ s }) => s));
  return parts.filter(({ s }) => s <= NEGLIGIBLE * largest).map(({ v }) => v);
}

/** How many rows some direction puts strictly on their own side, leaving the rest at zero. */
export function separated(A, w) {
  const D = w.length;
  const m = A.map((row) => dot(row, w));
  const tied = A.map(() => false);
  let [v, noise] = [w, A.map((row) => NEGLIGIBLE * dot(row.map(Math.abs), w.map(Math.abs)))];
  for (;;) {
    const loose = () => [...A.keys()].filter((n) => !tied[n]);
    const refusing = loose().filter((n) => dot(A[n], v) <= noise[n]);
    if (!refusing.length) return loose().length;
    const worst = Math.max(Math.min(...refusing.map((n) => m[n])), 0);
    for (const n of refusing) tied[n] = m[n] <= worst + 1;
    const held = A.filter((_, n) => tied[n]);
    const free = nullSpace(held, D);
    if (!free.length) return 0;

    const scale = columnSizes(held, columnSizes(A, zeros(D).fill(1)));
    const scaled = A.map((row) => divided(row, scale));
    const size = scaled.map(norm);
    const B = scaled.map((row) => free.map((direction) => dot(row, direction)));
    B.forEach((row, n) => (tied[n] ||= norm(row) <= NEGLIGIBLE * size[n]));
    const target = loose().map((n) => m[n] / size[n]);
    const parts = svd(loose().map((n) => B[n].map((value) => value / size[n])), free.length);
    const amounts = parts.map(({ s, image }) => (s > NEGLIGIBLE ? dot(image, target) / s ** 2 : 0));
    const u = combination(free, combination(parts.map((part) => part.v), amounts, free.length), D);
    [v, noise] = [divided(u, scale), size.map((value) => NEGLIGIBLE * value * norm(u))];
  }
}

function provesMinimum(trace, k, A, rank) {
  const [w, d] = [trace.w[k], trace.d[k]];
  const [c] = curvatures(trace.hessian[k]);
  const solved = d.some(Boolean) || !trace.gradient[k].some(Boolean);
  const modest = A.every((row) => Math.exp(-dot(row, w)) === 0 || dot(row, d) < 0.5);
  return solved && c.filter((value) => value > RESOLVED).length >= rank && modest;
}

/** The verdict on the data, from a trace of the logistic loss with no ridge. */
export function existence(X, y, trace) {
  const A = X.map((row, n) => row.map((value) => value * (2 * y[n] - 1)));
  const best = trace.loss.lastIndexOf(Math.min(...trace.loss));
  const count = separated(A, trace.w[best]);
  if (count) return count === A.length ? "complete_separation" : "quasi_separation";
  const D = trace.w[best].length;
  return provesMinimum(trace, best, A, D - nullSpace(A, D).length) ? "minimum" : "undecided";
}
