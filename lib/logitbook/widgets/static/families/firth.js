// The twin of widgets/firth.py and solver/firth.py.

import { dot, triangle, zeros } from "../solver/algebra.js";
import { nullSpace, RESOLVED } from "../solver/existence.js";
import { curvatures } from "../solver/step.js";
import logistic from "./logistic.js";

const D = 3;
const square = (entry) => zeros(D).map((_, i) => zeros(D).map((_, j) => entry(i, j)));
const designOf = (points) => points.X.map((x) => [1, ...x]);
const isSingular = (X) => !X.length || nullSpace(X, D).length > 0;

/** Each sample's r and 1 − 2p, and the factors of √R·X = QT. */
function factors(X, w) {
  const out = new Float64Array(3);
  const [r, skew] = [[], []];
  const rows = X.map((x) => {
    logistic.term(dot(x, w), 0, out);
    r.push(out[2]);
    skew.push(1 - 2 * out[1]);
    const root = Math.sqrt(out[2]);
    return [root, root * x[1], root * x[2]];
  });
  const T = triangle(rows, D);
  for (const q of rows) {
    for (let j = 0; j < D; j++) {
      for (let i = 0; i < j; i++) q[j] -= q[i] * T[i][j];
      q[j] /= T[j][j];
    }
  }
  return { r, skew, Q: rows, T };
}

function objective(points) {
  const X = designOf(points);
  if (isSingular(X)) return () => [0, zeros(D), square(() => 0)];
  const plain = logistic.objective(points, { ridge: 0 });
  return (w) => {
    const [L, g, H] = plain(w);
    const { r, skew, Q, T } = factors(X, w);
    if (!T.every((row, j) => row[j])) return [Infinity, g, H];
    const M = zeros(D).map(() => new Float64Array(D * D));
    X.forEach((x, n) => {
      const q = Q[n];
      const h = dot(q, q);
      for (let i = 0; i < D; i++) {
        g[i] -= (h * skew[n] * x[i]) / 2;
        for (let j = 0; j < D; j++) {
          H[i][j] -= (h * (1 - 6 * r[n]) * (x[i] * x[j])) / 2;
          for (let k = 0; k < D; k++) M[i][D * j + k] += skew[n] * x[i] * q[j] * q[k];
        }
      }
    });
    const F = T.reduce((total, row, j) => total - Math.log(row[j]), L);
    return [F, g, square((i, j) => H[i][j] + dot(M[i], M[j]) / 2)];
  };
}

function terrain(points) {
  const X = designOf(points);
  if (isSingular(X)) return "singular";
  const gram = square((i, j) => X.reduce((total, x) => total + x[i] * x[j], 0));
  return Math.min(...curvatures(gram)[0]) > RESOLVED ? "minimum" : "undecided";
}

/** One for each point, or none at all if XᵀRX has no inverse. */
function leverages(points, w) {
  const X = designOf(points);
  const h = isSingular(X) ? [] : factors(X, w).Q.map((q) => dot(q, q));
  return h.every(Number.isFinite) ? h : [];
}

export default { objective, terrain, leverages, probability: logistic.probability, score: logistic.score };
