// The twin of the operations in calculus/loss/program.py.

export const { exp, expm1, log, sinh, cosh, sin, cos, pow: power } = Math;
export const add = (a, b) => a + b;
export const multiply = (a, b) => a * b;
export const divide = (a, b) => a / b;
export const sigma = (u) => 1 / (1 + exp(-u));
export const logsigma = (u) => Math.min(u, 0) - Math.log1p(exp(-Math.abs(u)));

const ROOT = Math.sqrt(2 * Math.PI);
const TAIL = 2.5; // the series serves inside this, and the continued fraction outside

export const density = (u) => exp((-u * u) / 2) / ROOT;

/** φ(x)/Φ(−x) − x for x ≥ TAIL, by Laplace's continued fraction 1/(x + 2/(x + 3/(x + …))). */
function excess(x) {
  let tail = 0;
  for (let k = 14 + Math.ceil(400 / (x * x)); k > 0; k--) tail = k / (x + tail);
  return tail;
}

/** Φ(u), which near 0 is ½ + φ(u)(u + u³/3 + u⁵/15 + …). */
export function normal(u) {
  if (u > TAIL) return 1 - normal(-u);
  if (u < -TAIL) return density(u) / (excess(-u) - u);
  let total = 0;
  for (let [term, k] = [u, 3]; Math.abs(term) > 1e-17; k += 2) {
    total += term;
    term *= (u * u) / k;
  }
  return 0.5 + density(u) * total;
}

export const mills = (u) => (u < -TAIL ? excess(-u) - u : density(u) / normal(u));
export const gap = (u, ratio) => (u < -TAIL ? excess(-u) : u + ratio);

export function lognormal(u) {
  if (u < -TAIL) return (-u * u) / 2 - log(ROOT * mills(u));
  return u > 0 ? Math.log1p(-normal(-u)) : log(normal(u));
}

export function logtail(v) {
  if (v < -40) return v;
  return v < 0 ? log(-expm1(-exp(v))) : Math.log1p(-exp(-exp(v)));
}

export function tailslope(v) {
  const u = exp(Math.min(Math.max(v, -40), 7));
  return (u * exp(-u)) / -expm1(-u);
}

export function tailbend(v) {
  const [u, slope] = [exp(Math.min(v, 7)), tailslope(v)];
  const even = [1 / 47900160, -1 / 1209600, 1 / 30240, -1 / 720, 1 / 12, 0].reduce((sum, c) => sum * u * u + c);
  return slope * (u < 0.25 ? u / 2 + even : slope + u - 1);
}
