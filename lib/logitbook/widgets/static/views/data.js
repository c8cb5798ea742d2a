// The points, the probability that the current weights give, and the boundary at each step.

import { html, icon, redraw, repeat, set, svg, uniqueId } from "../parts/dom.js";
import { CLASS_SHAPES, stepColour } from "../parts/marks.js";
import { createPlot } from "../parts/plot.js";
import { editablePoints } from "../parts/points.js";
import { createRoom, labelAt, textWidth } from "../parts/room.js";

const SCORES = [-8, -5, -3.5, -2.5, -1.7, -1, -0.5, 0, 0.5, 1, 1.7, 2.5, 3.5, 5, 8];
const TINT = 0.24;

export default function data(figure) {
  const { probability, score } = figure.family;
  const legend = html("span", { class: "lb-legend" });
  const title = html("span", {}, html("b", {}, "The data"), legend);
  const plot = createPlot(figure, "data", title, "The points and the fitted boundary");
  const gradient = svg("linearGradient", { id: uniqueId(), gradientUnits: "userSpaceOnUse" });
  const shade = svg("rect", { width: "100%", height: "100%", fill: `url(#${gradient.id})` });
  plot.layer().append(gradient, shade);
  const earlier = plot.layer({ "aria-hidden": "true" });
  let described = null;
  plot.points = editablePoints(figure, plot);
  const lines = plot.layer({ class: "lb-overlay", "aria-hidden": "true" });

  /** The score over the plot: z at its centre, rising by `slope` a pixel along the unit `normal`. */
  function ramp([w0, w1, w2]) {
    const centre = [(plot.left + plot.right) / 2, (plot.top + plot.bottom) / 2];
    const [x1, x2] = plot.value(centre);
    const [u1, u2] = plot.value([centre[0] + 1, centre[1] + 1]);
    const rise = [w1 * (u1 - x1), w2 * (u2 - x2)];
    const slope = Math.hypot(...rise);
    const normal = slope ? rise.map((value) => value / slope) : [1, 0];
    return {
      z: w0 + w1 * x1 + w2 * x2,
      slope,
      reach: Math.hypot(plot.right - plot.left, plot.bottom - plot.top) / 2,
      at: (along, across = 0) => [
        centre[0] + along * normal[0] - across * normal[1],
        centre[1] + along * normal[1] + across * normal[0],
      ],
    };
  }

  /** The ends of the line on which the score equals `level`, left to right, or null. */
  function levelLine({ z, slope, reach, at }, level) {
    const along = (level - z) / slope;
    if (!(Math.abs(along) < reach)) return null;
    return plot.clip(at(along, -reach), at(along, reach))?.sort((a, b) => a[0] - b[0]);
  }

  function paintShade({ z, slope, reach, at }) {
    const [[x1, y1], [x2, y2]] = [at(-reach), at(reach)];
    const [low, high] = [z - slope * reach, z + slope * reach];
    const levels = [low, ...SCORES.filter((level) => level > low && level < high), high];
    const stops = levels.map((level) => {
      const p = probability(level);
      return {
        offset: (level - low) / (high - low) || 0,
        style: `stop-color:var(--lb-class${+(p > 0.5)});stop-opacity:${TINT * Math.abs(2 * p - 1)}`,
      };
    });
    repeat(set(gradient, { x1, y1, x2, y2 }), "stop", stops);
  }

  /** A label along a line, as near its right-hand end as the points allow. */
  function caption(room, [from, to], text) {
    const length = Math.hypot(to[0] - from[0], to[1] - from[1]);
    const angle = Math.atan2(to[1] - from[1], to[0] - from[0]);
    const [cos, sin, margin] = [Math.cos(angle), Math.sin(angle), textWidth(text) / 2 + 10];
    const spots = [];
    for (let along = length - margin; along > margin; along -= 10) {
      for (const lift of [9, -9]) {
        spots.push([from[0] + along * cos + lift * sin, from[1] + along * sin - lift * cos, angle]);
      }
    }
    return labelAt(room.take(text, spots), text);
  }

  return {
    refit({ source }) {
      plot.points.refit();
      if (described === source) return;
      described = source;
      legend.replaceChildren(
        ...source.classes.map((name, k) => {
          const text = [`class ${k}`, `y = ${k}`].includes(name) ? `y = ${k}` : `${name} (y = ${k})`;
          return html("span", {}, icon(CLASS_SHAPES[k], { class: `lb-class${k}` }), text);
        }),
      );
    },

    draw({ run, w, position, last, points }) {
      const line = (ends, attributes) => ({ d: `M${ends.join("L")}`, ...attributes });
      repeat(
        earlier,
        "path",
        run.w.slice(0, Math.ceil(position)).flatMap((iterate, k) => {
          const ends = levelLine(ramp(iterate), score(0.5));
          return ends ? [line(ends, { class: "lb-earlier", style: `color:${stepColour(k, last)}` })] : [];
        }),
      );

      const now = ramp(w);
      paintShade(now);
      const marks = [];
      const room = createRoom(plot);
      for (const x of points.X) room.avoid(plot.pixel(x), points.y.length > 30 ? 6 : 9);
      // Where the three lines crowd together, the boundary alone says more.
      const roomy = (score(0.9) - score(0.5)) / now.slope > 18;
      for (const p of roomy ? [0.5, 0.1, 0.9] : [0.5]) {
        const ends = levelLine(now, score(p));
        if (!ends) continue;
        const boundary = { class: "lb-boundary", style: `color:${stepColour(position, last)}` };
        marks.push(svg("path", line(ends, p === 0.5 ? boundary : { class: "lb-band" })), ...caption(room, ends, `p = ${p}`));
      }
      if (points.y.length && w.every((value) => value === 0)) {
        const note = `${plot.right > 340 ? "w = 0, so " : ""}p = ${+probability(0).toFixed(2)} everywhere`;
        marks.push(...labelAt(room.corner(note), note));
      }
      redraw(lines, ...marks);
    },
  };
}
