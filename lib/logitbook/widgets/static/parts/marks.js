// The marks that mean the same thing in every panel.

import { redraw, repeat, svg } from "./dom.js";
import { place } from "./format.js";
import { createRoom } from "./room.js";

/** Circle, triangle and square of about equal area, centred on the origin. */
export const CLASS_SHAPES = [
  "M-5 0a5 5 0 1 0 10 0a5 5 0 1 0-10 0Z",
  "M0-6.6 6.1 4.2H-6.1Z",
  "M-4.4-4.4h8.8v8.8h-8.8Z",
];

/** Path data for a small mark of class 0 or 1 at each pixel. One path draws faster than hundreds. */
export function scatter(pixels, y, size = 1) {
  const [r, side] = [3 * size, 3.7 * size];
  const shape = y
    ? `m0 ${-4 * size}l${side} ${6.5 * size}h${-2 * side}z`
    : `m${-r} 0a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0z`;
  return pixels.map((pixel) => `M${place(pixel)}${shape}`).join("");
}

export function stepColour(step, last) {
  const late = last ? (100 * step) / last : 100;
  return `color-mix(in srgb, var(--lb-late) ${late.toFixed(1)}%, var(--lb-early))`;
}

/** The mark of the minimum. */
export const crossAt = ([x, y]) => svg("path", { class: "lb-cross", d: `M${x - 4} ${y - 4}l8 8m0-8l-8 8` });

/** Text with a halo, so that it can sit on top of a drawing. */
export const label = (x, y, text, attributes = {}) =>
  svg("text", { x, y, class: "lb-label", ...attributes }, text);

/**
 * The iterates as dots joined by lines: solid as far as the player has come, faint beyond.
 * `place(pixels, reached, room)` takes one [x, y] per iterate, hides those after `reached`, and
 * returns the room that is left for labels. `show(position)` moves the ring along them.
 */
export function trail(plot, layer, { numbered = false } = {}) {
  const track = (attributes) => svg("g", attributes, svg("g"), svg("g"));
  const [ahead, behind, numbers] = [track({ class: "lb-ahead" }), track(), svg("g")];
  const ring = svg("circle", { r: 7, class: "lb-ring" });
  layer.append(ahead, behind, numbers, ring);
  let pixels = [];

  function mark({ children: [legs, dots] }, stops) {
    const paint = (k) => `color:${stepColour(k, pixels.length - 1)}`;
    const leg = (to, k) => {
      const ends = plot.clip(stops[k], to);
      return ends ? [{ d: `M${ends.join("L")}`, class: "lb-leg", style: paint(k + 1) }] : [];
    };
    const dot = ([cx, cy], k) => (plot.contains([cx, cy]) ? [{ cx, cy, r: 3.4, class: "lb-dot", style: paint(k) }] : []);
    repeat(legs, "path", stops.slice(1).flatMap(leg));
    repeat(dots, "circle", stops.flatMap(dot));
  }

  function numerals(stops, room) {
    const taken = [];
    const gap = pixels.length > 15 ? 42 : 19;
    return stops.flatMap(([x, y], k) => {
      const crowded = taken.some(([u, v]) => Math.hypot(x - u, y - v) < gap);
      if (crowded || !plot.contains([x, y])) return [];
      taken.push([x, y]);
      // Beside the path and above it if there is room, whichever way it runs.
      const [from, to] = [stops[k - 1] ?? [x, y], stops[k + 1] ?? [x, y]];
      const angle = Math.atan((to[1] - from[1]) / (to[0] - from[0])) || 0;
      return room.beside([x, y], String(k), angle - Math.PI / 2);
    });
  }

  return {
    place(iterates, reached = iterates.length, room = createRoom(plot)) {
      pixels = iterates;
      const stops = pixels.slice(0, reached + 1);
      stops.forEach((stop, k) => {
        if (plot.contains(stop)) room.avoid(stop, 8); // the ring's size
        if (k) room.avoidLine(plot.clip(stops[k - 1], stop));
      });
      mark(ahead, stops);
      if (numbered) redraw(numbers, ...numerals(stops, room));
      return room;
    },
    /** Returns whether the current position is inside the plot. */
    show(position) {
      const k = Math.floor(position);
      const [from, to = from] = pixels.slice(k, k + 2);
      const here = from.map((value, i) => value + (position - k) * (to[i] - value));
      mark(behind, [...pixels.slice(0, k + 1), ...(position > k ? [here] : [])]);
      const inside = plot.contains(here);
      ring.style.display = inside ? "" : "none";
      ring.style.color = stepColour(position, pixels.length - 1);
      if (inside) ring.setAttribute("transform", `translate(${here})`);
      return inside;
    },
  };
}
