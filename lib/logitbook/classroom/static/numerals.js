// Reads numbers as students type them: the twin of exercise/number_text.py, and run on its tables.

const NUMBERS = LANGUAGE.numbers;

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
  refuseLong(typed);
  const raw = rewritten(typed, NUMBERS.rawSlips);
  refuse(raw, NUMBERS.rawFaults);
  const text = rewritten(mended(raw), NUMBERS.slips);
  const depth = depths(text);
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
  const [tree, reader] = [parse(entry), new Reader({}, new Map(), NUMBERS.words)];
  const { entries: [found] } = reader.formula(tree);
  reader.refuseLarge(tree);
  if (!hasValue(found)) throw new Unreadable("That has no value, or is too large.");
  if (Math.abs(found.v) > 1e100) throw new Unreadable("That number is too large.");
  return found.v;
}
