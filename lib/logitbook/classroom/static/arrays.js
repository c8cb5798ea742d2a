// NumPy's operations on {shape, entries}. A shape lists the names of its sizes, so N never fits D.

class ShapeClash extends Error {}
const ONE = "1";
const MOST_ENTRIES = 10000;

const longAxes = (shape) => shape.filter((dim) => dim !== ONE);
const scalar = (a) => ({ shape: [], entries: [a] });

function describe(shape) {
  if (shape.length === 0) return "a number";
  return shape.length === 1 ? `(${shape[0]},)` : shape.join("×");
}

function broadcast(a, b) {
  const length = Math.max(a.length, b.length);
  return Array.from({ length }, (_, k) => {
    const [left, right] = [a, b].map((shape) => shape[k + shape.length - length] ?? ONE);
    if (left !== right && left !== ONE && right !== ONE) {
      throw new ShapeClash(`${describe(a)} and ${describe(b)} cannot be combined entry by entry`);
    }
    return left === ONE ? right : left;
  });
}

/** The operations at one choice of sizes. */
class Arrays {
  /** Whether a formula has named an entry that these sizes lack. */
  tooSmall = false;

  constructor(sizes) {
    this.sizes = { ...sizes, [ONE]: 1 };
  }

  range(dim, item) {
    return Array.from({ length: this.sizes[dim] }, (_, k) => item(k));
  }

  build(shape, entry) {
    let places = [[]];
    for (const dim of shape) {
      places = places.flatMap((place) => this.range(dim, (k) => [...place, k]));
      if (places.length > MOST_ENTRIES) throw new Undecided("The formula is too large for this page.");
    }
    return { shape, entries: places.map(entry) };
  }

  /** One entry, broadcast along missing axes and axes of length 1. */
  get({ shape, entries }, place) {
    const skip = place.length - shape.length;
    return entries[shape.reduce((at, dim, k) => (dim === ONE ? at : at * this.sizes[dim] + place[skip + k]), 0)];
  }

  each(f, ...arrays) {
    const shape = arrays.map((a) => a.shape).reduce(broadcast);
    return this.build(shape, (place) => f(...arrays.map((a) => this.get(a, place))));
  }

  /** A key for every axis: ":" keeps it, null adds one, and a number picks an entry. */
  select(a, keys) {
    if (keys.filter((key) => key !== null).length !== a.shape.length) {
      throw new ShapeClash(`the wrong number of indices for ${describe(a.shape)}`);
    }
    const [shape, sources] = [[], []];
    for (const key of keys) {
      const dim = key === null ? ONE : a.shape[sources.length];
      if (typeof key === "number") {
        if (dim === ONE && key) throw new ShapeClash(`an axis of length 1 has no entry ${key}`);
        this.tooSmall ||= key >= this.sizes[dim];
        sources.push(() => key % this.sizes[dim]);
      } else {
        const axis = shape.push(dim) - 1;
        if (key === ":") sources.push((place) => place[axis]);
      }
    }
    return this.build(shape, (place) => this.get(a, sources.map((source) => source(place))));
  }

  /** As NumPy indexes, except that one index is enough for a column or a row. */
  index(a, keys) {
    if (a.shape.length === 2 && a.shape.includes(ONE) && keys.length === 1 && keys[0] !== ":") {
      keys = a.shape[0] === ONE ? [0, ...keys] : [...keys, 0];
    }
    return this.select(a, [...keys, ...a.shape.slice(keys.filter((key) => key !== null).length).fill(":")]);
  }

  dot(a, b) {
    const [left, right, inner] = [describe(a.shape), describe(b.shape), a.shape.at(-1)];
    if (![a, b].every(({ shape }) => shape.length === 1 || shape.length === 2)) {
      throw new ShapeClash(`@ multiplies vectors and matrices, not ${left} by ${right}`);
    }
    if (inner !== b.shape[0]) {
      throw new ShapeClash(`${left} @ ${right}: the inner sizes ${inner} and ${b.shape[0]} differ`);
    }
    const cut = a.shape.length - 1;
    const term = (place, k) =>
      ARITHMETIC["*"](this.get(a, [...place.slice(0, cut), k]), this.get(b, [k, ...place.slice(cut)]));
    const shape = [...a.shape.slice(0, cut), ...b.shape.slice(1)];
    const product = this.build(shape, (place) => total(this.range(inner, (k) => term(place, k))));
    return longAxes(shape).length ? product : scalar(product.entries[0]);
  }

  transpose(a) {
    return this.build([...a.shape].reverse(), (place) => this.get(a, [...place].reverse()));
  }

  sum(a, axis) {
    if (!axis) return scalar(total(a.entries));
    const count = a.shape.length;
    if (!Number.isInteger(axis.plain) || axis.plain < -count || axis.plain >= count) {
      throw new ShapeClash(`${describe(a.shape)} has no such axis`);
    }
    const gone = (axis.plain + count) % count;
    const term = (place, k) => this.get(a, [...place.slice(0, gone), k, ...place.slice(gone)]);
    const shape = a.shape.filter((_, k) => k !== gone);
    return this.build(shape, (place) => total(this.range(a.shape[gone], (k) => term(place, k))));
  }

  mean(a, axis) {
    const sums = this.sum(a, axis);
    return this.each(ARITHMETIC["/"], sums, scalar(rounded(a.entries.length / sums.entries.length)));
  }

  ravel({ shape, entries }) {
    if (longAxes(shape).length !== 1) throw new ShapeClash(`this needs a vector, not ${describe(shape)}`);
    return { shape: longAxes(shape), entries };
  }

  outer(a, b) {
    return this.each(ARITHMETIC["*"], this.select(this.ravel(a), [":", null]), this.ravel(b));
  }

  diag(a) {
    const long = longAxes(a.shape);
    if (long.length === 1 && a.shape.length !== 2) {
      return this.build([long[0], long[0]], ([i, j]) => (i === j ? a.entries[i] : rounded(0)));
    }
    if (a.shape.length !== 2 || long.length !== 2 || long[0] !== long[1]) {
      throw new ShapeClash(`diag needs a 1-D vector or a square, not ${describe(a.shape)}`);
    }
    return this.build([long[0]], ([i]) => this.get(a, [i, i]));
  }

  trace(a) {
    if (a.shape.length !== 2) throw new ShapeClash(`trace needs a square matrix, not ${describe(a.shape)}`);
    return this.sum(this.diag(a));
  }

  inv(a) {
    const [dim] = a.shape;
    if (a.shape.length !== 2 || dim !== a.shape[1]) {
      throw new ShapeClash(`only a square matrix has an inverse, not ${describe(a.shape)}`);
    }
    const rows = this.range(dim, (i) => this.range(dim, (j) => this.get(a, [i, j])));
    return { shape: a.shape, entries: inverted(rows).flat() };
  }

  solve(a, b) { return this.dot(this.inv(a), b); }
  ones(...dims) { return this.build(dims, () => rounded(1)); }
  zeros(...dims) { return this.build(dims, () => rounded(0)); }
  ones_like(a) { return this.ones(...a.shape); }
  eye(dim) { return this.diag(this.ones(dim)); }
}
