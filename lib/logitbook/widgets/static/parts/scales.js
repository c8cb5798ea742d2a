// Maps from values to pixels, and round numbers to label them with.

export function extent(values) {
  return [Math.min(...values), Math.max(...values)];
}

/** `count` values at even gaps, both ends included. */
export const spaced = ([from, to], count) =>
  Array.from({ length: count }, (_, k) => from + (k / (count - 1)) * (to - from));

/** Widen an interval by a share of its width on each side. A single value gets a width first. */
export function padded([low, high], share) {
  const margin = high > low ? share * (high - low) : Math.abs(low) / 2 || 1;
  return [low - margin, high + margin];
}

function roundTicks([low, high], count, smallest = 0) {
  const rough = (high - low) / count;
  const power = 10 ** Math.floor(Math.log10(rough));
  const gap = Math.max(smallest, power * [1, 2, 5, 10].find((m) => m * power >= rough * 0.75));
  const first = Math.ceil(low / gap);
  return Array.from({ length: Math.floor(high / gap) - first + 1 }, (_, k) => (first + k) * gap);
}

/** `kind` is "linear", "integer" (linear, ticks at whole numbers) or "log". */
export function scale(domain, [from, to], kind = "linear") {
  const [warp, unwarp] = kind === "log" ? [Math.log10, (v) => 10 ** v] : [Number, Number];
  const [low, high] = domain.map(warp);
  return Object.assign((value) => from + ((warp(value) - low) / (high - low)) * (to - from), {
    domain,
    invert: (pixel) => unwarp(low + ((pixel - from) / (to - from)) * (high - low)),
    ticks: (count) => roundTicks([low, high], count, kind === "linear" ? 0 : 1).map(unwarp),
  });
}

/** The value at a pixel, without the digits that a hand could not have meant. */
export function roundValue(axis, pixel) {
  const value = axis.invert(pixel);
  const power = Math.floor(Math.log10(Math.abs(axis.invert(pixel + 1) - value) / 2));
  return Number.isFinite(power) ? Number(`${Math.round(value / 10 ** power)}e${power}`) : value;
}
