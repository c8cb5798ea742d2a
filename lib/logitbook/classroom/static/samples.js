// An exercise's sample points, and the comparison of two formulas there.

const ASKED = node("name", [], LANGUAGE.target);

const asExported = (shape, values) => ({ shape, entries: values.map((v) => rounded(v)) });

class Sample {
  /** The book's quantities at its point k, and over them those of the exercise. */
  constructor(spec, k) {
    const { values, ...plan } = LANGUAGE.points[k];
    const shapes = { ...LANGUAGE.shapes, ...spec.shapes };
    const known = Object.entries({ ...values, ...spec.points[k] }).filter(([, entries]) => entries);
    Object.assign(this, plan);
    this.names = new Map(known.map(([name, entries]) => [name, asExported(shapes[name], entries)]));
  }

  /** The array, or null if the formula names an entry that this point lacks. */
  value(tree) {
    const reader = new Reader(this.sizes, this.names);
    const found = reader.formula(tree);
    return reader.arrays.tooSmall ? null : found;
  }

  lengths({ shape }) {
    return String(shape.map((dim) => this.sizes[dim] ?? 1));
  }
}

const largest = ({ entries }) => Math.max(...entries.map(({ v }) => Math.abs(v)));

/** How far apart two entries can be by rounding alone. The floor covers Python's finite differences. */
const slack = (a, b) => 4 * (a.e + b.e) + 1e-15;

const apart = (a, b) => Math.abs(a.v - b.v) > slack(a, b);

/** Whether so few digits were lost that agreeing means something. */
const isSharp = (right, given) =>
  given.entries.every((a, k) => slack(a, right.entries[k]) <= 1e-11 * (1 + largest(right)));

/** Whether two formulas have one shape and one value at each of the points, to within `near`. */
function agree(left, right, points, near = 0) {
  try {
    return points.every((point) => {
      const [b, a] = [point.value(right), point.value(left)];
      if (!a || !b || point.lengths(a) !== point.lengths(b)) return false;
      const close = (x, k) => Math.abs(x.v - b.entries[k].v) < near * (1 + largest(a));
      return near ? a.entries.every(close) : isSharp(a, b) && !a.entries.some((x, k) => apart(x, b.entries[k]));
    });
  } catch (error) {
    if ([ShapeClash, Unreadable, Undecided].some((kind) => error instanceof kind)) return false;
    throw error;
  }
}

function printed({ shape, entries }, sizes, digits) {
  const rows = (items, [dim, ...inner]) => {
    if (!dim) return String(Math.abs(items[0].v) < 1e-15 ? 0 : Number(items[0].v.toPrecision(digits)));
    const step = items.length / (sizes[dim] ?? 1);
    const parts = Array.from({ length: sizes[dim] ?? 1 }, (_, k) => items.slice(k * step, (k + 1) * step));
    return `[${parts.map((part) => rows(part, inner)).join(", ")}]`;
  };
  return rows(entries, shape);
}

/** A sentence on the first point where the answer is `wrong`, and on any `gap` in its values. */
function counterexample(answer, points, variables) {
  let [sharp, gap] = [0, ""];
  for (const point of points) {
    const [right, found] = [point.value(ASKED), point.value(answer)];
    if (!found) continue;
    // A plain number stands for every entry.
    const given = "plain" in found ? { ...right, entries: right.entries.map(() => found.entries[0]) } : found;
    if (String(given.shape) !== String(right.shape)) {
      return { wrong: `The solution is ${describe(right.shape)}, and yours is ${describe(given.shape)}.`, gap };
    }
    const show = (a, digits = 4) => printed(a, point.sizes, digits);
    const values = variables.map((name) => `${name} = ${show(point.names.get(name))}`);
    const where = `With ${values.join(", ") || `N = ${point.sizes.N}, D = ${point.sizes.D}`},`;
    if (given.entries.some((a, k) => hasValue(a) && apart(a, right.entries[k]))) {
      const digits = [4, 8, 12].find((n) => show(right, n) !== show(given, n)) ?? 16;
      return { wrong: `${where} the solution is ${show(right, digits)} but yours is ${show(given, digits)}.`, gap };
    }
    // Far out, a right formula can overflow, or divide by a 1 - p that has rounded to 0.
    if (point.use !== "far" && !given.entries.every(hasValue)) gap ||= `${where} your formula has no value.`;
    sharp += isSharp(right, given);
  }
  if (sharp < 4 && !gap) {
    throw new Undecided("This page cannot evaluate it precisely enough. Simplify it, or use the notebook.");
  }
  return { wrong: "", gap };
}
