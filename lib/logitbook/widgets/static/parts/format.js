// Numbers as a textbook prints them.

const script = (alphabet) => (n) => [...String(n)].map((c) => alphabet[c] ?? "⁻").join("");
export const subscript = script("₀₁₂₃₄₅₆₇₈₉");
export const superscript = script("⁰¹²³⁴⁵⁶⁷⁸⁹");

/** `value` to so many significant digits, with a real minus sign and powers of ten. */
export function number(value, digits = 4) {
  if (!Number.isFinite(value)) return "too large to show";
  const rounded = Number(value.toPrecision(digits));
  const size = Math.abs(rounded);
  if (size === 0 || (size >= 1e-4 && size < 1e6)) return String(rounded).replace("-", "−");
  const [mantissa, exponent] = rounded.toExponential().split("e");
  const power = `10${superscript(Number(exponent))}`;
  return `${mantissa}×${power}`.replace(/^(-?)1×/, "$1").replace("-", "−");
}

/** Two numbers that a formula compares, with enough digits to tell them apart. */
export function apart(a, b) {
  let digits = 3;
  while (digits < 15 && a !== b && number(a, digits) === number(b, digits)) digits++;
  return [number(a, digits), number(b, digits)];
}

/** The unit of a feature's weight: "Body mass (g)" gives "per g". */
export function weightUnit(feature) {
  const unit = /\(([^()]+)\)\s*$/.exec(feature);
  return unit ? ` (per ${unit[1]})` : "";
}

/** A coordinate for path data. Writing and parsing all seventeen digits would slow a drag. */
export const short = (value) => Math.round(1e6 * value) / 1e6;
export const place = ([x, y]) => `${short(x)},${short(y)}`;
