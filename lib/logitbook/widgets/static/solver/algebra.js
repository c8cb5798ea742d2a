// The little linear algebra that the twin needs. A matrix is an array of rows.

const SWEEPS = 40;

export function dot(a, b) {
  let total = 0;
  for (let i = 0; i < a.length; i++) total += a[i] * b[i];
  return total;
}

export const norm = (a) => Math.hypot(...a);
export const zeros = (size) => Array(size).fill(0);
const identity = (size) => zeros(size).map((_, i) => zeros(size).with(i, 1));
const allFinite = (value) => (Array.isArray(value) ? value.every(allFinite) : Number.isFinite(value));
export const finite = (...values) => values.every(allFinite);

/** Σₖ amounts[k] · vectors[k], a vector of the given size. */
export const combination = (vectors, amounts, size) =>
  zeros(size).map((_, i) => vectors.reduce((total, v, k) => total + amounts[k] * v[i], 0));

/** The cosine and sine of the rotation that makes [[a, b], [b, c]] diagonal. */
function rotation(a, b, c) {
  const theta = (c - a) / (2 * b);
  const t = (theta < 0 ? -1 : 1) / (Math.abs(theta) + Math.hypot(1, theta));
  return [1 / Math.hypot(1, t), t / Math.hypot(1, t)];
}

function rotate(u, v, cos, sin) {
  for (let i = 0; i < u.length; i++) {
    const before = u[i];
    u[i] = cos * before - sin * v[i];
    v[i] = sin * before + cos * v[i];
  }
}

/** Call `turn` on every pair p < q until it has nothing left to do. */
function sweep(size, turn) {
  for (let round = 0, busy = true; busy && round < SWEEPS; round++) {
    busy = false;
    for (let p = 0; p < size; p++) for (let q = p + 1; q < size; q++) busy = turn(p, q) || busy;
  }
}

/** The eigenvalues and unit eigenvectors of a symmetric matrix, by Jacobi's rotations, unsorted. */
export function eigh(matrix) {
  const [A, vectors] = [matrix.map((row) => [...row]), identity(matrix.length)];
  sweep(A.length, (p, q) => {
    if (!(Math.abs(A[p][q]) > 1e-17 * Math.sqrt(Math.abs(A[p][p] * A[q][q])))) return false;
    const [cos, sin] = rotation(A[p][p], A[p][q], A[q][q]);
    rotate(A[p], A[q], cos, sin);
    for (const row of A) {
      const before = row[p];
      row[p] = cos * before - sin * row[q];
      row[q] = sin * before + cos * row[q];
    }
    A[p][q] = A[q][p] = 0;
    rotate(vectors[p], vectors[q], cos, sin);
    return true;
  });
  return { values: A.map((row, i) => row[i]), vectors };
}

/** The R of A = QR, by modified Gram–Schmidt. It has A's singular values, in only `size` rows. */
export function triangle(rows, size) {
  const columns = zeros(size).map((_, j) => rows.map((row) => row[j]));
  return columns.map((pivot, i) => {
    const length = Math.sqrt(dot(pivot, pivot));
    return columns.map((column, j) => {
      if (j <= i || !length) return j === i ? length : 0;
      const along = dot(pivot, column) / length;
      for (let n = 0; n < column.length; n++) column[n] -= (along / length) * pivot[n];
      return along;
    });
  });
}

/**
 * For each of the `size` columns a singular value `s`, its right vector `v`, and `image` = Av.
 * Rotating the columns themselves keeps the digits that forming AᵀA would lose.
 */
export function svd(rows, size) {
  const vectors = identity(size);
  const columns = vectors.map((_, j) => rows.map((row) => row[j]));
  sweep(size, (p, q) => {
    const [a, b, c] = [dot(columns[p], columns[p]), dot(columns[p], columns[q]), dot(columns[q], columns[q])];
    if (!(Math.abs(b) > 1e-15 * Math.sqrt(a * c)) || Math.min(a, c) < 1e-40 * Math.max(a, c)) return false;
    const turn = rotation(a, b, c);
    rotate(columns[p], columns[q], ...turn);
    rotate(vectors[p], vectors[q], ...turn);
    return true;
  });
  return columns.map((image, j) => ({ s: Math.sqrt(dot(image, image)), v: vectors[j], image }));
}
