// The value of one typed number, such as ln(2)/3. Nothing is run: the text is parsed.

class Unreadable extends Error {}
const LIMITS = NUMBERS.limits;

const sigma = (a) => 1 / (1 + Math.exp(-a));
const FUNCTIONS = new Map(Object.entries({ exp: Math.exp, ln: Math.log, log: Math.log, sqrt: Math.sqrt, sigma, sigmoid: sigma }));
const OPERATORS = { "+": (a, b) => a + b, "-": (a, b) => a - b, "*": (a, b) => a * b, "/": (a, b) => a / b, "**": (a, b) => a ** b };

function isSimple(x) {
  const isWhole = (q) => Math.abs(q * x - Math.round(q * x)) <= 1e-12 * Math.abs(q * x);
  return Math.abs(x) <= LIMITS.exponent && Array.from({ length: 1000 }, (_, q) => q + 1).some(isWhole);
}

/** A part of a calculation. It is `plain` if it is made of numbers and the four operations. */
function calculated(work, operands, plain) {
  const value = work(...operands.map((part) => part.value));
  const levels = 1 + Math.max(0, ...operands.map((part) => part.levels));
  if (levels > LIMITS.levels) throw new Unreadable(`A formula may have at most ${LIMITS.levels} operations inside one another.`);
  if (!Number.isFinite(value)) throw new Unreadable("That has no value, or is too large.");
  if (Math.abs(value) > 1e100) throw new Unreadable("That number is too large.");
  return { value, levels, plain: plain && operands.every((part) => part.plain) };
}

function calculate(text) {
  const tokens = text.match(/(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?|[a-z]+|\*\*|\S/g);
  const take = (...wanted) => wanted.includes(tokens[0]) && tokens.shift();

  function fail() {
    throw new Unreadable(`Cannot read “${text}”.`);
  }

  function chain(operators, operand) {
    let left = operand();
    for (let op; (op = take(...operators)); ) left = calculated(OPERATORS[op], [left, operand()], true);
    return left;
  }

  const sum = () => chain(["+", "-"], () => chain(["*", "/"], signed));

  function signed() {
    const sign = take("-", "+");
    if (sign) return calculated((a) => (sign === "-" ? -a : a), [signed()], true);
    const base = atom();
    if (!take("**")) return base;
    const exponent = signed();
    if (exponent.plain && isSimple(exponent.value)) return calculated(OPERATORS["**"], [base, exponent], false);
    throw new Unreadable(`An exponent must be a simple number between ±${LIMITS.exponent}, or depend on the variables.`);
  }

  function atom() {
    const token = tokens.shift() ?? fail();
    if (FUNCTIONS.has(token)) return calculated(FUNCTIONS.get(token), [atom()], false);
    if (token !== "(") return /^\.?\d/.test(token) ? calculated(() => Number(token), [], true) : fail();
    const inner = sum();
    return take(")") ? inner : fail();
  }

  const { value } = sum();
  return tokens.length ? fail() : value;
}
