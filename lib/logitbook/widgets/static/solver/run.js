// The twin of widgets/core/run.py: one run of Newton's method, and how it turned out.

import { zeros } from "./algebra.js";
import { newton } from "./newton.js";

const SAME_LOSS = 1e-9;

function outcome(terrain, trace, careful, settings) {
  if (terrain !== "minimum" && terrain !== "trough") return terrain;
  const [reached, lowest] = [trace.loss.at(-1), careful.loss.at(-1)];
  if (trace.stop === "small_decrement" && reached <= lowest + SAME_LOSS * (1 + Math.abs(lowest))) {
    return terrain === "minimum" ? "converged" : "trough";
  }
  return settings.line_search ? "stalled" : "diverged";
}

export function solve(family, points, settings) {
  const objective = family.objective(points, settings);
  const origin = zeros(family.names.length);
  const trace = newton(objective, settings.start ?? origin, { lineSearch: settings.line_search });
  const careful = settings.line_search && !settings.start ? trace : newton(objective, origin);
  const terrain = points.y.length ? family.terrain(points, settings, careful) : "empty";
  return {
    ...trace,
    outcome: outcome(terrain, trace, careful, settings),
    minimum: terrain === "minimum" ? careful.w.at(-1) : null,
    solver: "javascript",
  };
}
