// The twin of solver/newton.py, for pages that have no kernel. Tests hold it to Python's traces.

import { finite } from "./algebra.js";
import { moved, newtonStep, stepLength } from "./step.js";

/** Minimise an objective w ↦ [L, g, H]. The trace has one array per field of Python's `Iterate`. */
export function newton(objective, start, { lineSearch = true, maxSteps = 100, tolerance = 1e-8 } = {}) {
  const trace = { w: [], loss: [], gradient: [], hessian: [], d: [], t: [], decrement: [] };
  let w = start;
  let [L, g, H] = objective(w);

  for (;;) {
    let { d, decrement, stop } = newtonStep(g, H, tolerance, lineSearch);
    if (!stop && trace.w.length >= maxSteps) stop = "max_steps";

    let [t, ahead] = stop ? [0, null] : [1, objective(moved(w, 1, d))];
    if (!stop && lineSearch) [t, ahead] = stepLength(objective, w, L, d, decrement, ahead);
    if (!stop && (t === 0 || !finite(moved(w, t, d), ahead))) stop = t === 0 ? "no_descent" : "overflow";

    const iterate = { w, loss: L, gradient: g, hessian: H, d, t: stop ? 0 : t, decrement };
    for (const [name, value] of Object.entries(iterate)) trace[name].push(value);
    if (stop) return { ...trace, stop };
    w = moved(w, t, d);
    [L, g, H] = ahead;
  }
}
