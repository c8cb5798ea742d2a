// Gives a tree its value at one sample point, as parser.py and numpy_dialect.py in formula/ would.
// A name means an array, a size {dim}, a function {parameters, body} or a builder {does, takes}.

const WORDS = new Map(Object.entries(LANGUAGE.words));

class Reader {
  /** `names` is a Map, so that a typed "constructor" finds nothing. `allowed` narrows it. */
  constructor(sizes, names, allowed = null) {
    Object.assign(this, { arrays: new Arrays(sizes), names, allowed });
  }

  formula(tree) {
    return this.asArray(this.meaning(tree), tree);
  }

  asArray(found, tree) {
    if (found.dim) return scalar(rounded(this.arrays.sizes[found.dim]));
    if (!found.entries) throw new Unreadable(`“${written(tree)}” is not a number, a vector or a matrix.`);
    return found;
  }

  meaning(tree) {
    try {
      return this.read(tree);
    } catch (error) {
      if (error instanceof ShapeClash) error.part ??= tree;
      throw error;
    }
  }

  read(tree) {
    const { op, value, kids: [first, ...rest] } = tree;
    switch (op) {
      case "number": return { ...scalar(rounded(value)), plain: value };
      case "name": return this.named(value);
      case "sign": return this.combined(value, this.formula(node("number", [], 0)), this.formula(first));
      case "@": return this.arrays.dot(this.formula(first), this.formula(rest[0]));
      case "+": case "-": case "*": case "/": case "**":
        return this.combined(op, this.formula(first), this.formula(rest[0]));
      case "index": return this.indexed(first, rest);
      case "call": return this.called(first, rest);
      case "attribute":
        if (value === "T") return this.arrays.transpose(this.formula(first));
        if (value === "prime" && this.meaning(first).parameters) {
          throw new Undecided("This page does not differentiate. Write the derivative out.");
        }
    }
    throw new Unreadable(`“${written(tree)}” is not part of the formula language.`);
  }

  named(name) {
    const found = this.names.get(name) ?? WORDS.get(name);
    if (found && (this.allowed?.includes(name) ?? true)) return found;
    throw new Unreadable(`The name “${name}” is not defined; ${this.advice(name)}`);
  }

  advice(name) {
    const known = this.allowed ?? [];
    const pairs = (word) => [...`^${word}`].map((c, k) => (c + (word[k] ?? "$")).toLowerCase());
    const likeness = (word) =>
      (2 * pairs(word).filter((pair) => pairs(name).includes(pair)).length) / (word.length + name.length + 2);
    const [closest] = [...known].sort((a, b) => likeness(b) - likeness(a));
    if (name.length > 1 && [...name].every((letter) => known.includes(letter))) return "write * or @ between factors.";
    if (closest && likeness(closest) >= 0.5) return `did you mean ${closest}?`;
    const quantities = known.filter((word) => this.names.has(word));
    return quantities.length ? `the quantities are ${quantities.join(", ")}.` : "give a number.";
  }

  /** `plain` is the value of a formula made of numbers and the four operations. */
  combined(op, a, b) {
    const found = this.arrays.each(ARITHMETIC[op], a, b);
    if (op !== "**" && "plain" in a && "plain" in b && hasValue(found.entries[0])) found.plain = found.entries[0].v;
    return found;
  }

  indexed(array, keys) {
    const isWhole = (key) => key.op === "number" && !/[.e]/i.test(key.digits ?? "");
    if (array.op === "attribute" && array.value === "shape" && keys.length === 1 && isWhole(keys[0])) {
      return this.axis(array.kids[0], keys[0].value);
    }
    const chosen = keys.map((key) => {
      if (key.op === ":" || key.op === "None") return key.op === ":" ? ":" : null;
      if (!isWhole(key)) throw new Unreadable(`“${written(key)}” cannot be used as an index.`);
      return key.value;
    });
    return this.arrays.index(this.formula(array), chosen);
  }

  axis(array, k) {
    const { shape } = this.formula(array);
    if ((shape[k] ?? ONE) === ONE) throw new ShapeClash(`${describe(shape)} has no long axis ${k}`);
    return { dim: shape[k] };
  }

  called(f, given) {
    const [name, method] = ["name", "attribute"].map((op) => f.op === op && f.value);
    if (name === "len" && given.length === 1) return this.axis(given[0], 0);
    if (method === "reshape") {
      const lengths = given.map((part) => written(part)).join("").replace(/^\(|\)$|, /g, "");
      const keys = new Map(Object.entries(LANGUAGE.reshapes)).get(lengths);
      if (keys) return this.arrays.select(this.arrays.ravel(this.formula(f.kids[0])), keys);
    }
    if (["ones", "zeros"].includes(name) && given.length === 1 && given[0].op === "tuple") given = given[0].kids;
    const last = given.at(-1);
    if (last?.op === "keyword" && last.value === "axis") given = [...given.slice(0, -1), last.kids[0]];
    if (LANGUAGE.methods.includes(method)) [f, given] = [node("name", [], method), [f.kids[0], ...given]];

    const word = this.meaning(f);
    if (word.parameters) {
      const values = given.map((part) => this.formula(part));
      if (values.length === word.parameters.length) return this.applied(word, values);
      throw new Unreadable(`${written(f)} takes ${word.parameters.length} argument(s), not ${values.length}.`);
    }
    if (!word.does) throw new Unreadable(`“${written(f)}” is not a function; to multiply, write *.`);
    const values = given.map((part) => this.meaning(part));
    const fits = (kind, k) => values[k].dim || (kind === "array" && values[k].entries);
    const kinds = word.takes.find((kinds) => kinds.length === values.length && kinds.every(fits));
    if (!kinds) throw new Unreadable(`${written(f)} is used as ${word.usage}.`);
    return this.arrays[word.does](...values.map((a, k) => (kinds[k] === "array" ? this.asArray(a) : a.dim)));
  }

  applied({ primitive, parameters, body }, values) {
    if (primitive) return this.arrays.each(PRIMITIVES[primitive], ...values);
    return new Reader(this.arrays.sizes, new Map(parameters.map((a, k) => [a, values[k]]))).formula(treeOf(body));
  }

  refuseLarge(tree) {
    for (const { op, kids } of nodesOf(tree)) {
      if (op === "index" && kids.slice(1).some((key) => key.value > LIMITS.index)) {
        throw new Unreadable(`An index may be at most ${LIMITS.index}.`);
      }
      if (op !== "**") continue;
      const parts = nodesOf(kids[1]);
      const varies = parts.some(({ op, value }) => op === "name" && (this.names.has(value) || WORDS.get(value)?.dim));
      const numbers = parts.filter(({ op }) => op === "number").map(({ value }) => value);
      const power = varies ? Math.max(0, ...numbers) : this.formula(kids[1]).plain;
      if (!(Math.abs(power) <= LIMITS.exponent && denominator(power, 1000))) {
        throw new Unreadable(
          `An exponent must be a simple number between ±${LIMITS.exponent}, or depend on the variables.`,
        );
      }
    }
  }
}

/** The least whole number up to `most` that makes x whole, or 0. */
function denominator(x, most) {
  for (let q = 1; q <= most; q++) {
    if (Math.abs(q * x - Math.round(q * x)) <= 1e-12 * Math.abs(q * x)) return q;
  }
  return 0;
}
