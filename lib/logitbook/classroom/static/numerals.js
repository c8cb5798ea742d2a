// Reads numbers as students type them: the twin of exercise/number_text.py, and run on its tables.

function depths(text) {
  let depth = 0;
  return text.split("").map((c) => (depth += (c === "(") - (c === ")")));
}

const readRows = (typed) => rowsOf(prepared(typed)).map((row) => row.map(valueOf));

/** Advice, if one habit of writing would account for so many entries too many. */
function doubt(typed, surplus) {
  const text = prepared(typed);
  return NUMBERS.doubts.find(([at]) => [...text.matchAll(new RegExp(at, "gu"))].length === surplus)?.[1];
}

const rewritten = (text, slips) =>
  slips.reduce((before, [pattern, replacement]) => before.replace(new RegExp(pattern, "gu"), replacement), text);

function refuse(text, faults) {
  for (const [pattern, advice] of faults) {
    const found = new RegExp(pattern, "u").exec(text);
    if (found) throw new Unreadable(advice.replace("{}", () => found[0]));
  }
}

function prepared(typed) {
  if (typed.length > LIMITS.characters) throw new Unreadable(`The limit is ${LIMITS.characters} characters, and this has ${typed.length}.`);
  const raw = rewritten(typed, NUMBERS.rawSlips);
  refuse(raw, NUMBERS.rawFaults);
  const lowered = raw.replace(/[⁻⁰¹²³⁴-⁹]+/g, (found) => `**${found.normalize("NFKC")}`);
  const signed = rewritten(rewritten(lowered, NUMBERS.marks).normalize("NFKC"), NUMBERS.signs);
  const text = rewritten(signed.trim().split(/\s+/).join(" "), NUMBERS.slips);
  const depth = depths(text);
  if (Math.max(...depth) > LIMITS.brackets) throw new Unreadable(`Brackets may be nested at most ${LIMITS.brackets} deep.`);
  for (const [, digits, exponent = ""] of text.matchAll(/(\d[\d_.]*)(?:[eE][-+]?([\d_]+))?/g)) {
    if (digits.length > LIMITS.digits || exponent.length > 2) {
      throw new Unreadable(`A number may have ${LIMITS.digits} digits, and an exponent up to e99.`);
    }
  }
  if (Math.min(...depth) < 0 || depth.at(-1)) {
    throw new Unreadable("The brackets do not pair up. Close each one that you open.");
  }
  return text;
}

/** At each of the marks that is outside all brackets. */
function split(text, marks) {
  const outside = depths(text).map((depth, k) => (depth || !marks.includes(text[k]) ? text[k] : "\n"));
  return outside.join("").split("\n").map((piece) => piece.trim());
}

const isBracketed = (text) => text.startsWith("(") && !depths(text).slice(0, -1).includes(0);

const entriesOf = (text) => rowsOf(text).flat();

function rowsOf(text) {
  if (!text) throw new Unreadable("An entry is missing. Give numbers with one comma between each two.");
  for (const mark of ";,") {
    const pieces = split(text, mark);
    if (pieces.length === 1) continue;
    if (!pieces.at(-1)) pieces.pop();
    return pieces.length > 1 ? pieces.map(entriesOf) : rowsOf(pieces[0]);
  }
  if (isBracketed(text)) return rowsOf(text.slice(1, -1).trim());
  const words = split(text.replaceAll(")(", ") ("), " ");
  if (words.every(isBracketed)) {
    const rows = words.map(entriesOf);
    if (rows.some((row) => row.length !== rows[0].length)) throw new Unreadable(NUMBERS.unevenRows);
    return rows;
  }
  return [words.every((word) => new RegExp(NUMBERS.plain, "u").test(word)) ? words : [text]];
}

function valueOf(entry) {
  refuse(entry, NUMBERS.faults);
  return calculate(entry);
}
