// The columns z, p, 1 − p and r of the logistic model.

export const sigmoid = (z) => 1 / (1 + Math.exp(-z));

export const scores = (X, [w0, w1, w2]) => X.map(([x1, x2]) => w0 + w1 * x1 + w2 * x2);

/** `q` is 1 − p, found as σ(−z) so that it keeps its digits where p rounds to 1. */
export function columns(X, w) {
  // Two terms that overflow with opposite signs leave no score at all.
  const z = scores(X, w).map((value) => value || 0);
  const [p, q] = [z.map(sigmoid), z.map((value) => sigmoid(-value))];
  return { z, p, q, r: p.map((value, n) => value * q[n]) };
}
