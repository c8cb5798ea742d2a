// Lines and marks for plots that set two things side by side, and must not tell them apart by
// colour alone.

import { html, svg } from "./dom.js";
import { place } from "./format.js";

/** A line through pixels, cut at the axes. */
export function curve(plot, pixels, attributes) {
  let [d, end] = ["", null];
  for (let k = 1; k < pixels.length; k++) {
    const ends = plot.clip(pixels[k - 1], pixels[k]);
    if (!ends) continue;
    // Staying in one stroke keeps the dashes even.
    const joined = end && Math.hypot(end[0] - ends[0][0], end[1] - ends[0][1]) < 1e-6;
    d += `${joined ? "" : `M${place(ends[0])}`}L${place(ends[1])}`;
    end = ends[1];
  }
  return svg("path", { d, ...attributes, class: `lb-curve ${attributes.class}` });
}

export const DISC = "M-3.6 0a3.6 3.6 0 1 0 7.2 0a3.6 3.6 0 1 0-7.2 0Z";
export const DIAMOND = "M0-5 5 0 0 5-5 0Z";
export const RING = "M-7.5 0a7.5 7.5 0 1 0 15 0a7.5 7.5 0 1 0-15 0Z";

/** A shape at each of the pixels that lie inside the axes. */
export const spots = (plot, pixels, shape, attributes) =>
  pixels.filter(plot.contains).map((pixel) =>
    svg("path", {
      d: shape,
      transform: `translate(${pixel})`,
      ...attributes,
      class: `${shape === RING ? "lb-ring" : "lb-dot"} ${attributes.class}`,
    }),
  );

/** The pixels as far as `position`, which may lie between two of them. */
export function upTo(pixels, position) {
  const k = Math.min(Math.floor(position), pixels.length - 1);
  const between = position > k && pixels[k + 1]?.map((to, i) => pixels[k][i] + (position - k) * (to - pixels[k][i]));
  return [...pixels.slice(0, k + 1), ...(between ? [between] : [])];
}

/** A sample of a line, with its name, for a panel's title. */
export const key = (kind, name, shape) =>
  html(
    "span",
    { class: "lb-key" },
    svg(
      "svg",
      { viewBox: "-15 -6 30 12", "aria-hidden": "true", class: kind },
      svg("path", { d: "M-14 0H14", class: `lb-curve ${kind}` }),
      ...(shape ? [svg("path", { d: shape, class: "lb-dot" })] : []),
    ),
    name,
  );
