// The twin of widgets/loss.py, which generates the functions that `family` is given.

import { nullSpace } from "../solver/existence.js";
import { solve } from "../solver/run.js";
import { curvatures } from "../solver/step.js";
import logistic from "./logistic.js";
import { objective, profile } from "./per-sample.js";

const [SETTLED, REACH, FLAT] = [1e-3, 20, 1e-13];

function terrain(points, settings, careful) {
  const found = ground(points, settings, careful);
  if (found !== "not_found") return found;
  const { outcome } = solve({ ...logistic, names: ["w₀", "w₁", "w₂"] }, points, { ridge: 0, line_search: true });
  if (outcome === "one_class") return outcome;
  return outcome.endsWith("_separation") && !settings.ridge ? "separable" : found;
}

function ground({ X }, { ridge }, careful) {
  if (careful.stop === "not_a_minimum") return "saddle";
  const [d0, d1, d2] = careful.d.at(-1);
  const moving = X.some(([x1, x2]) => Math.abs(d0 + d1 * x1 + d2 * x2) > SETTLED);
  if (careful.stop !== "small_decrement" || moving) return "not_found";
  const flat = curvatures(careful.hessian.at(-1))[0].filter((c) => c < FLAT).length;
  if (!flat) return "minimum";
  const design = X.map((x) => [1, ...x]);
  return !ridge && nullSpace(design, 3).length === flat ? "trough" : "not_found";
}

/** Each entry is a name and its functions: one for each label, or one for both. */
export function family(entries) {
  const terms = new Map(
    entries.map(([name, [zero, one = zero]]) => [name, (z, y, out) => (y ? one : zero)(z, y, out)]),
  );
  const chosen = ({ options }) => String(options.loss ?? entries[0][0]);
  const out = new Float64Array(3);
  let shown = terms.get(entries[0][0]);

  function probability(z) {
    const [zero, one] = [0, 1].map((y) => {
      shown(Math.max(-REACH, Math.min(REACH, z)), y, out);
      return out[1];
    });
    const p = zero / (zero - one);
    return Number.isFinite(p) ? Math.max(0, Math.min(1, p)) : +(z > 0);
  }

  function score(p) {
    let [low, high] = [-REACH, REACH];
    for (let k = 0; k < 50; k++) {
      const middle = (low + high) / 2;
      if (probability(middle) === p) return middle;
      if (probability(middle) > p) high = middle;
      else low = middle;
    }
    return low;
  }

  return {
    losses: [...terms.keys()],
    chosen,
    /** Point `term`, `probability` and `score` at the loss that the settings name. */
    select(settings) {
      shown = terms.get(chosen(settings));
    },
    term: (z, y, into) => shown(z, y, into),
    termOf: (name) => terms.get(name),
    terrain,
    objective: (points, settings) => objective(terms.get(chosen(settings)), points, settings),
    profile: (points, settings) => profile(terms.get(chosen(settings)), points, settings),
    probability,
    score,
  };
}
