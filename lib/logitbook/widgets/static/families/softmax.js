// The twin of widgets/softmax.py and solver/softmax.py, which give the reasons.

import { dot, zeros } from "../solver/algebra.js";
import { nullSpace, RESOLVED, separated } from "../solver/existence.js";
import { curvatures } from "../solver/step.js";

const [K, D] = [3, 3];
const PAIRS = [[0, 1], [0, 2], [1, 2]];

/** The three classes' scores at a point. */
const scores = (w, [x1, x2]) => [0, D, 2 * D].map((first) => w[first] + w[first + 1] * x1 + w[first + 2] * x2);

/** Writes each class's ln p at the row `x` into `z`. */
function logProbabilities(w, x, z) {
  let top = 0;
  for (let c = 0; c < K; c++) {
    z[c] = w[c * D] + w[c * D + 1] * x[1] + w[c * D + 2] * x[2];
    if (z[c] > z[top]) top = c;
  }
  const largest = z[top];
  const rest = Math.log1p(Math.exp(z[(top + 1) % K] - largest) + Math.exp(z[(top + 2) % K] - largest));
  for (let c = 0; c < K; c++) z[c] = z[c] - largest - rest;
}

function objective({ X, y }, { ridge, options }) {
  const penalty = zeros(K * D).map((_, i) => (i % D ? ridge : 0));
  const free = (i) => !options.pin || i >= D;
  return (weights) => {
    const w = options.pin ? weights.map((value, i) => value - weights[i % D]) : weights;
    const g = w.map((value, i) => penalty[i] * value);
    const H = penalty.map((value, i) => zeros(K * D).with(i, value));
    let L = dot(g, w) / 2;
    const blocks = PAIRS.map(() => new Float64Array(D * D));
    // A drag runs this loop thousands of times a frame, so it allocates nothing.
    const [x, ln, p] = [Float64Array.of(1, 0, 0), new Float64Array(K), new Float64Array(K)];
    for (let n = 0; n < y.length; n++) {
      x.set(X[n], 1);
      logProbabilities(w, x, ln);
      L -= ln[y[n]];
      for (let c = 0; c < K; c++) {
        p[c] = Math.exp(ln[c]);
        const residual = c === y[n] ? Math.expm1(ln[c]) : p[c];
        for (let j = 0; j < D; j++) g[c * D + j] += residual * x[j];
      }
      for (let k = 0; k < PAIRS.length; k++) {
        const both = p[PAIRS[k][0]] * p[PAIRS[k][1]];
        for (let i = 0; i < D; i++) for (let j = 0; j <= i; j++) blocks[k][i * D + j] += both * (x[i] * x[j]);
      }
    }
    PAIRS.forEach(([c, e], k) => {
      for (let i = 0; i < D; i++) {
        for (let j = 0; j < D; j++) {
          const value = blocks[k][Math.max(i, j) * D + Math.min(i, j)];
          H[c * D + i][c * D + j] += value;
          H[e * D + i][e * D + j] += value;
          H[c * D + i][e * D + j] -= value;
          H[e * D + i][c * D + j] -= value;
        }
      }
    });
    const kept = (row) => row.map((value, j) => (free(j) ? value : 0));
    return [L, kept(g), H.map((row, i) => (free(i) ? kept(row) : zeros(K * D)))];
  };
}

function existence(X, y, trace) {
  const best = trace.loss.lastIndexOf(Math.min(...trace.loss));
  const [w, d] = [trace.w[best], trace.d[best]];
  const A = X.flatMap((point, n) =>
    [0, 1, 2]
      .filter((c) => c !== y[n])
      .map((c) => [1, 2].flatMap((e) => [1, ...point].map((value) => ((e === y[n]) - (e === c)) * value))),
  );
  const count = separated(A, w.slice(D).map((value, i) => value - w[i % D]));
  if (count) return count === A.length ? "complete_separation" : "quasi_separation";

  const modest = X.map((point) => scores(d, point)).every((u) => Math.max(...u) - Math.min(...u) < 0.5);
  const solved = d.some(Boolean) || !trace.gradient[best].some(Boolean);
  const rank = (K - 1) * D - nullSpace(A, (K - 1) * D).length;
  const resolved = curvatures(trace.hessian[best])[0].filter((value) => value > RESOLVED).length >= rank;
  return modest && solved && resolved ? "minimum" : "undecided";
}

function terrain({ X, y }, { ridge }, careful) {
  if (new Set(y).size < K) return "missing_class";
  if (ridge > 0) return careful.stop === "small_decrement" ? "trough" : "undecided";
  const verdict = existence(X, y, careful);
  if (verdict !== "minimum") return verdict;
  return nullSpace(X.map((point) => [1, ...point]), D).length ? "collinear" : "trough";
}

export default { objective, terrain, scores };
