// What follows from a loss that is a sum of f(zₙ, yₙ), with z = w₀ + w₁x₁ + w₂x₂.
// `term(z, y, out)` writes f, f′ and f″ into `out`; a drag calls it too often to allocate.

const PROFILE_STEPS = 80;

/** w ↦ [L, Xᵀf′, Xᵀdiag(f″)X], with a ridge that spares the intercept. */
export function objective(term, { X, y }, { ridge }) {
  const out = new Float64Array(3);
  return ([w0, w1, w2]) => {
    let [L, g0, g1, g2] = [(ridge * w1 * w1 + ridge * w2 * w2) / 2, 0, ridge * w1, ridge * w2];
    let [h00, h01, h02, h11, h12, h22] = [0, 0, 0, ridge, 0, ridge];
    for (let n = 0; n < y.length; n++) {
      const x1 = X[n][0]; // Destructuring would take as long as the arithmetic.
      const x2 = X[n][1];
      term(w0 + w1 * x1 + w2 * x2, y[n], out);
      L += out[0];
      g0 += out[1];
      g1 += out[1] * x1;
      g2 += out[1] * x2;
      h00 += out[2];
      h01 += out[2] * x1;
      h02 += out[2] * x2;
      h11 += out[2] * x1 * x1;
      h12 += out[2] * x1 * x2;
      h22 += out[2] * x2 * x2;
    }
    return [L, [g0, g1, g2], [[h00, h01, h02], [h01, h11, h12], [h02, h12, h22]]];
  };
}

/** (w₁, w₂) ↦ the least loss over w₀, by Newton's method kept inside a shrinking bracket. */
export function profile(term, { X, y }, { ridge }) {
  const [out, z] = [new Float64Array(3), new Float64Array(y.length)];
  const [mean1, mean2] = [0, 1].map((i) => X.reduce((total, x) => total + x[i], 0) / y.length);
  let b = 0; // the score at the data's centre, which changes little from one call to the next
  return (w1, w2) => {
    for (let n = 0; n < z.length; n++) z[n] = w1 * (X[n][0] - mean1) + w2 * (X[n][1] - mean2);
    let [low, high, reach, L] = [-Infinity, Infinity, 2, 0];
    for (let k = 0; k < PROFILE_STEPS; k++) {
      let [slope, curvature] = [0, 0];
      L = 0;
      for (let n = 0; n < z.length; n++) {
        term(z[n] + b, y[n], out);
        L += out[0];
        slope += out[1];
        curvature += out[2];
      }
      const step = -slope / Math.abs(curvature);
      if (Math.abs(slope) < 1e-12) break;
      if (Math.abs(step) < 0.02) {
        L += (slope * step) / 2; // this near, the parabola knows the rest
        b += step;
        break;
      }
      if (slope > 0) high = b;
      else low = b;
      b += Math.max(-reach, Math.min(reach, step));
      if (!(b > low && b < high)) b = (low + high) / 2;
      reach *= 2;
    }
    return L + (ridge * (w1 * w1 + w2 * w2)) / 2;
  };
}
