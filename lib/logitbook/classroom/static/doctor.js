// Names the mistake in a wrong formula: checker/hints.py's search, over checker/mistakes.py's rules.

const MILLISECONDS = 2000;
const isWildcard = ({ op, value }) => op === "name" && LANGUAGE.wildcards.includes(value);

function matches(pattern, tree, found) {
  if (isWildcard(pattern) && tree.op !== "keyword") {
    found[pattern.value] ??= tree;
    return found[pattern.value] === tree || written(found[pattern.value]) === written(tree);
  }
  return pattern.op === tree.op && pattern.value === tree.value && pattern.kids.length === tree.kids.length
    && pattern.kids.every((kid, k) => matches(kid, tree.kids[k], found));
}

const copied = (tree, swap) => swap(tree) || { ...tree, kids: tree.kids.map((kid) => copied(kid, swap)) };

/** The subformulas, innermost first. */
function places(tree) {
  const [first, ...rest] = tree.kids;
  let inner = tree.kids;
  if (tree.op === "tuple") inner = [];
  if (tree.op === "index") inner = [first];
  if (tree.op === "call") inner = [...(first.op === "attribute" ? first.kids : []), ...rest];
  return [...inner.filter(({ op }) => op !== "keyword").flatMap(places), tree];
}

const times = (tree, text) => node("*", [tree, treeOf(text)]);

const both = (first, second) => ({
  mistake: first.mistake,
  hint: `There seem to be two mistakes. ${first.hint} ${second.hint}`,
});

/** The rules on transposes speak of X. In an exercise without X, they speak of its own matrix. */
function rulesFor({ variables, shapes }) {
  const own = !variables.includes("X") && variables.find((name) => shapes[name]?.length === 2);
  if (!own) return LANGUAGE.rules;
  const renamed = (text) => text.replace("N×D", shapes[own].join("×")).replace(/\bX\b/g, own);
  return LANGUAGE.rules.map((rule) =>
    rule.mistake === "transpose"
      ? { ...rule, pattern: renamed(rule.pattern), repair: renamed(rule.repair), hint: renamed(rule.hint) }
      : rule,
  );
}

class Doctor {
  constructor(points, rules) {
    this.rules = rules;
    this.at = (use) => points.filter((point) => point.use === use);
    this.usual = this.at("usual");
    this.deadline = performance.now() + MILLISECONDS;
  }

  agree(left, right, near = 0) {
    return agree(left, right, this.usual, near);
  }

  *repairs(original, rules) {
    const root = copied(original, () => null); // A repair may have used one subtree twice.
    const everyPlace = places(root);
    for (const { mistake, pattern, repair, hint, everywhere } of rules) {
      const changes = everyPlace.flatMap((place) => {
        const found = {};
        if (!matches(treeOf(pattern), place, found)) return [];
        return [[place, copied(treeOf(repair), (part) => isWildcard(part) && found[part.value])]];
      });
      for (const chosen of everywhere && changes.length ? [changes] : changes.map((change) => [change])) {
        if (performance.now() > this.deadline) return;
        const swaps = new Map(chosen);
        const diagnosis = { mistake, hint: hint.replaceAll("{0}", () => `\`${written(chosen[0][0])}\``) };
        yield [diagnosis, copied(root, (part) => swaps.get(part))];
      }
    }
  }

  *oneMistake(target, answer) {
    if (this.agree(target, answer)) {
      yield { mistake: "rarely", hint: "It is right for ordinary values and sizes, but not for all." };
    }
    if (this.agree(target, answer, 1e-5)) {
      yield { mistake: "nearly", hint: "It is very close, but a tiny difference remains." };
    }
    for (const [scale, diagnosis] of LANGUAGE.scales) {
      if (this.agree(target, times(answer, scale))) yield diagnosis;
    }
    for (const [diagnosis, repaired] of this.repairs(answer, this.rules)) {
      if (this.agree(target, repaired)) yield diagnosis;
    }
    if (this.agree(answer, answer)) {
      const [a, b] = [answer, target].map((tree) => this.usual[0].value(tree)?.entries[0].v);
      const q = a && denominator(a / b, 100);
      const factor = Math.round((q * a) / b) + (q > 1 ? `/${q}` : "");
      if (q && this.agree(times(target, factor), answer)) {
        yield { mistake: "constant factor", hint: `\`${written(answer)}\` is ${factor} times what it should be.` };
      }
    }
  }

  *specialCase(left, right) {
    for (const { use, mistake, hint } of LANGUAGE.specialCases) {
      if (this.at(use).length && agree(left, right, this.at(use))) yield { mistake, hint };
    }
  }

  *twoMistakes(target, answer) {
    const [{ scales, slipsInPairs }, { rules }] = [LANGUAGE, this];
    for (const [first, repaired] of this.repairs(answer, rules)) {
      for (const [scale, second] of scales) {
        if (this.agree(target, times(repaired, scale))) yield both(first, second);
      }
    }
    for (const [k, [a, first]] of scales.entries()) {
      for (const [b, second] of scales.slice(k + 1)) {
        if (this.agree(target, times(times(answer, a), b))) yield both(first, second);
      }
    }
    const slips = rules.filter(({ mistake, pattern }) => slipsInPairs.includes(mistake) && pattern !== "a");
    for (const [first, repaired] of this.repairs(answer, slips)) {
      for (const [second, twice] of this.repairs(repaired, slips)) {
        if (this.agree(target, twice)) yield both(first, second);
      }
    }
  }

  diagnose(answer) {
    // A bare name offers little to repair, so the solution is changed to meet it as well.
    const orders = answer.op === "name" ? [[ASKED, answer], [answer, ASKED]] : [[ASKED, answer]];
    const searches = [
      ...orders.map((order) => this.oneMistake(...order)),
      this.specialCase(ASKED, answer),
      ...orders.map((order) => this.twoMistakes(...order)),
    ];
    for (const search of searches) for (const diagnosis of search) return diagnosis;
    return null;
  }
}
