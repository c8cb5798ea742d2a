// Reads typed text into a tree of {op, value, kids}, with the slips and limits of formula/spelling.py.
// Only what is listed here can be parsed, and nothing is ever run.

class Unreadable extends Error {}
class Undecided extends Error {}
const LIMITS = LANGUAGE.limits;

function depths(text) {
  let depth = 0;
  return text.split("").map((c) => (depth += "([".includes(c) - ")]".includes(c)));
}

function refuseLong(typed) {
  if (typed.length > LIMITS.characters) {
    throw new Unreadable(`The limit is ${LIMITS.characters} characters, and this has ${typed.length}.`);
  }
}

function mended(typed) {
  refuseLong(typed);
  const raised = (found) => "**" + [...found].map((c) => LANGUAGE.superscripts[c]).join("");
  let text = typed;
  LANGUAGE.slips.forEach(([pattern, replacement], k) => {
    if (k === LANGUAGE.beforeFolding) text = text.normalize("NFKC");
    text = text.replace(new RegExp(pattern, "g"), replacement ?? raised);
  });
  for (const [pattern, advice] of LANGUAGE.ambiguous) {
    const found = new RegExp(pattern).exec(text);
    if (found) throw new Unreadable(`“${found[0]}” ${advice}.`);
  }
  if (depths(text).some((depth) => depth > LIMITS.brackets)) {
    throw new Unreadable(`Brackets may be nested at most ${LIMITS.brackets} deep.`);
  }
  for (const [, digits, exponent = ""] of text.matchAll(/(\d[\d_.]*)(?:[eE][-+]?([\d_]+))?/g)) {
    if (digits.length > LIMITS.digits || exponent.length > 2) {
      throw new Unreadable(`A number may have ${LIMITS.digits} digits, and an exponent up to e99.`);
    }
  }
  return text.trim().split(/\s+/).join(" ");
}

const DIGITS = String.raw`\d(?:_?\d)*`;
const NUMBER = String.raw`(?:${DIGITS}\.?(?:${DIGITS})?|\.${DIGITS})(?:[eE][-+]?${DIGITS})?`;
const WORD = String.raw`[\p{L}_][\p{L}\p{N}_]*`;
const TOKEN = new RegExp(String.raw`${NUMBER}|${WORD}|\*\*|\S`, "gu");
const NO_OPERATOR = /[\w.]*[\w)\]] +\w+|(?<![\w.])\d+(?!e[-+]?\d)[^\W\d]\w*|\)\w+/;

const node = (op, kids = [], value = null) => ({ op, kids, value });

function parse(text) {
  const source = text.replace(/#.*/, "").replace(/(?<=\w)'+(?=\()/g, (primes) => ".prime".repeat(primes.length));
  const tokens = source.match(TOKEN) ?? [];
  let at = 0;
  const take = (...wanted) => wanted.includes(tokens[at]) && tokens[at++];
  const isWord = () => /^[\p{L}_]/u.test(tokens[at] ?? "");

  function fail() {
    const found = NO_OPERATOR.exec(text);
    if (found) throw new Unreadable(`“${found[0]}” needs * or @ between its factors.`);
    const fault = at < tokens.length ? `“${tokens[at]}” is out of place` : "it is unfinished, or a bracket is not closed";
    throw new Unreadable(`Cannot read “${text}”: ${fault}.`);
  }

  function chain(operators, operand) {
    let left = operand();
    for (let op; (op = take(...operators)); ) left = node(op, [left, operand()]);
    return left;
  }

  const sum = () => chain(["+", "-"], () => chain(["*", "/", "@"], signed));

  function signed() {
    const sign = take("-", "+");
    if (sign) return node("sign", [signed()], sign);
    const base = suffixed();
    return take("**") ? node("**", [base, signed()]) : base;
  }

  function list(closing, item) {
    const items = [];
    while (!take(closing)) {
      items.push(item());
      if (!take(",") && tokens[at] !== closing) fail();
    }
    return items;
  }

  function argument() {
    if (!isWord() || tokens[at + 1] !== "=") return sum();
    const name = tokens[at];
    at += 2;
    return node("keyword", [sum()], name);
  }

  function suffixed() {
    for (let found = atom(); ; ) {
      if (take(".")) found = isWord() ? node("attribute", [found], tokens[at++]) : fail();
      else if (take("(")) found = node("call", [found, ...list(")", argument)]);
      else if (!take("[")) return found;
      else if (tokens[at] === "]") fail();
      else found = node("index", [found, ...list("]", () => (take(":") ? node(":") : sum()))]);
    }
  }

  function atom() {
    if (take("None")) return node("None");
    if (isWord()) return node("name", [], tokens[at++]);
    if (/^\.?\d/.test(tokens[at] ?? "") && !/^0[0_]*[1-9][\d_]*$/.test(tokens[at])) {
      const digits = tokens[at++];
      return { ...node("number", [], Number(digits.replaceAll("_", ""))), digits };
    }
    if (!take("(")) fail();
    const items = list(")", sum);
    return items.length === 1 && tokens[at - 2] !== "," ? items[0] : node("tuple", items);
  }

  const tree = sum();
  if (at < tokens.length) fail();
  // Python's tree has a level below each name.
  const levels = ({ op, kids }) => 1 + Math.max(+(op === "name"), ...kids.map(levels));
  if (levels(tree) > LIMITS.levels) {
    throw new Unreadable(`A formula may have at most ${LIMITS.levels} operations inside one another.`);
  }
  return tree;
}

const BINDING = { "+": 1, "-": 1, "*": 2, "/": 2, "@": 2, sign: 3, "**": 4 };

/** The tree as text, in brackets if it binds less tightly than `least`. */
function written(tree, least = 0) {
  const { op, value, kids } = tree;
  const [first, ...rest] = kids;
  const listed = (items) => items.map((item) => written(item)).join(", ");
  const binding = BINDING[op];
  if (binding < least) return `(${written(tree)})`;
  switch (op) {
    case "number": return tree.digits ?? String(value);
    case "name": return value;
    case "None": case ":": return op;
    case "sign": return value + written(first, binding);
    case "keyword": return `${value}=${written(first)}`;
    case "tuple": return `(${listed(kids)})`;
    case "attribute": return `${written(first, 5)}.${value}`;
    case "call": return `${written(first, 5)}(${listed(rest)})`;
    case "index": return `${written(first, 5)}[${listed(rest)}]`;
    case "**": return `${written(first, 5)} ** ${written(rest[0], 3)}`;
    default: return `${written(first, binding)} ${op} ${written(rest[0], binding + 1)}`;
  }
}

const nodesOf = (tree) => [tree, ...tree.kids.flatMap(nodesOf)];

const trees = new Map();

/** For the book's own texts, which are read many times. */
function treeOf(text) {
  if (!trees.has(text)) trees.set(text, parse(text));
  return trees.get(text);
}
