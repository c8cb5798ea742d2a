// Least squares on the labels: the smallest family that is not the logistic one.

import { objective, profile } from "./per-sample.js";

const term = (z, y, out) => out.set([(z - y) ** 2 / 2, z - y, 1]);

export default {
  objective: (points, settings) => objective(term, points, settings),
  profile: (points, settings) => profile(term, points, settings),
  terrain: () => "minimum",
  probability: (z) => Math.min(1, Math.max(0, z)),
  score: (p) => p,
};
