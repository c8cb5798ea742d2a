// How far each iterate is from the minimum.

import { norm } from "../solver/algebra.js";
import { newton } from "../solver/newton.js";

/** Beyond this many decimal places, round-off decides the digits of the minimum itself. */
export const MOST_DIGITS = 12;

/** The minimum to full precision: a run stops when about eight digits are right. */
export function polished(family, { points, settings, run }) {
  if (!run.minimum) return null;
  const options = { lineSearch: false, maxSteps: 2, tolerance: 0 };
  return newton(family.objective(points, settings), run.minimum, options).w.at(-1);
}

export const distance = (w, best) => norm(w.map((value, i) => value - best[i]));

export const correctDigits = (error) => Math.max(0, Math.min(MOST_DIGITS, -Math.log10(error)));
