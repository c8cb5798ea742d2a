// Arithmetic on {v, e}: a double and a bound on its rounding error. With the bound, a comparison
// can be tight where the digits are good, and still accept log(1 - p) where p is nearly 1.
// A number with no value is NaN.

const EPS = Number.EPSILON;
const rounded = (v, e = 0) => ({ v, e: e + EPS * Math.abs(v) + Number.MIN_VALUE });
const NO_VALUE = rounded(NaN);
const hasValue = ({ v, e }) => Number.isFinite(v + e);
const mayBeZero = ({ v, e }) => !(Math.abs(v) > 2 * e);

/** The error of f(a) is how far f moves within the error of a. */
function through(f, a, roundings = 2) {
  const v = f(a.v);
  const moves = [a.v - a.e, a.v + a.e].map((x) => Math.abs(f(x) - v) || 0);
  return hasValue(a) ? rounded(v, Math.max(...moves) + roundings * EPS * Math.abs(v)) : NO_VALUE;
}

const ARITHMETIC = {
  "+": (a, b) => rounded(a.v + b.v, a.e + b.e),
  "-": (a, b) => rounded(a.v - b.v, a.e + b.e),
  "*": (a, b) => rounded(a.v * b.v, Math.abs(a.v) * b.e + Math.abs(b.v) * a.e + a.e * b.e),
  "/": (a, b) => (mayBeZero(b) ? NO_VALUE : ARITHMETIC["*"](a, through((x) => 1 / x, b))),
  "**": (a, b) => {
    if (!hasValue(b) || (b.v < 0 && mayBeZero(a))) return NO_VALUE;
    const base = a.v < 0 && mayBeZero(a) ? rounded(0, 3 * a.e) : a;
    const { v, e } = through((x) => x ** b.v, base);
    return rounded(v, e + (base.v ? Math.abs(v * Math.log(Math.abs(base.v))) * b.e : 0));
  },
};

const density = (x) => Math.exp((-x * x) / 2) / Math.sqrt(2 * Math.PI);

/** A series near the middle, and a continued fraction in the tails, where the series cancels. */
function normal(x) {
  if (x > 1.5) return 1 - normal(-x);
  let total = x < -1.5 ? -x : 1;
  for (let k = 250; k > 0; k--) total = x < -1.5 ? k / total - x : 1 + (total * x * x) / (2 * k + 1);
  return x < -1.5 ? density(x) / total : 0.5 + density(x) * x * total;
}

const PRIMITIVES = {
  exp: (a) => through(Math.exp, a),
  ln: (a) => (mayBeZero(a) ? NO_VALUE : through(Math.log, a)),
  abs: (a) => rounded(Math.abs(a.v), a.e),
  phi: (a) => through(density, a, 4 + a.v * a.v),
  Phi: (a) => through(normal, a, 30 + a.v * a.v),
};

const total = (terms) => terms.reduce(ARITHMETIC["+"]);

/** Gauss–Jordan elimination on a list of rows. */
function inverted(matrix) {
  const n = matrix.length;
  const rows = matrix.map((row, i) => [...row, ...row.map((_, j) => rounded(+(i === j)))]);
  for (let k = 0; k < n; k++) {
    for (let i = k + 1; i < n; i++) {
      if (Math.abs(rows[i][k].v) > Math.abs(rows[k][k].v)) [rows[i], rows[k]] = [rows[k], rows[i]];
    }
    const pivot = rows[k].map((a) => ARITHMETIC["/"](a, rows[k][k]));
    rows.forEach((row, i) => {
      rows[i] = i === k ? pivot : row.map((a, j) => ARITHMETIC["-"](a, ARITHMETIC["*"](row[k], pivot[j])));
    });
  }
  return rows.map((row) => row.slice(n));
}
