// The twin of widgets/logistic.py.

import { existence, nullSpace } from "../solver/existence.js";
import { objective, profile } from "./per-sample.js";

/** The loss, p − y and p(1 − p), from the margin, so that nothing overflows. */
function term(z, y, out) {
  const sign = 2 * y - 1;
  const m = sign * z;
  const e = Math.exp(-Math.abs(m));
  out[0] = Math.log1p(e) + Math.max(-m, 0);
  out[1] = (-sign * (m >= 0 ? e : 1)) / (1 + e);
  out[2] = e / ((1 + e) * (1 + e));
}

function terrain({ X, y }, { ridge }, careful) {
  if (y.every((label) => label === y[0])) return "one_class";
  if (ridge > 0) return careful.stop === "small_decrement" ? "minimum" : "undecided";
  const design = X.map((x) => [1, ...x]);
  const verdict = existence(design, y, careful);
  return verdict === "minimum" && nullSpace(design, 3).length ? "trough" : verdict;
}

export default {
  term,
  terrain,
  objective: (points, settings) => objective(term, points, settings),
  profile: (points, settings) => profile(term, points, settings),
  probability: (z) => 1 / (1 + Math.exp(-z)),
  score: (p) => Math.log(p / (1 - p)),
};
