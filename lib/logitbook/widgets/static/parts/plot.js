// A panel with axes, drawn in real pixels so that type keeps its size at any width.

import { redraw, set, svg, uniqueId } from "./dom.js";
import { number, superscript } from "./format.js";
import { scale } from "./scales.js";

const CHARACTER = 7; // the width of a tick's digit: measuring it would force a layout

const tickText = (value, kind) =>
  kind === "log" && value !== 1 ? `10${superscript(Math.round(Math.log10(value)))}` : number(value, 12);

/** Adds a plot to the figure and to `figure.plots`, where later views can draw on it. */
export function createPlot(figure, name, title, description) {
  const body = figure.panel(name, title);
  const id = uniqueId();
  const [opening, border] = [svg("rect"), svg("rect", { class: "lb-frame" })];
  const [axes, clipped] = [svg("g", { "aria-hidden": "true" }), svg("g", { "clip-path": `url(#${id})` })];
  const element = svg(
    "svg",
    { class: "lb-plot", role: "img", "aria-label": description },
    svg("clipPath", { id }, opening),
    axes,
    clipped,
    border,
  );
  body.append(element);
  let drawn = "";
  // Kept, because measuring in the middle of a redraw forces a layout for every plot.
  let size = [0, 0];
  const measure = () => [body.clientWidth, body.clientHeight];
  new ResizeObserver(() => {
    if (`${size}` === `${measure()}`) return;
    size = measure();
    figure.invalidate();
  }).observe(body);

  const plot = {
    element,
    /** A new group, above the earlier ones and cut off at the axes. */
    layer: (attributes) => clipped.appendChild(svg("g", attributes)),
    pixel: ([x, y]) => [plot.x(x), plot.y(y)],
    value: ([x, y]) => [plot.x.invert(x), plot.y.invert(y)],
    contains: ([x, y]) => x >= plot.left && x <= plot.right && y >= plot.top && y <= plot.bottom,

    /** Set `plot.x` and `plot.y` from two `{domain, label, kind}`, and draw the axes. */
    setAxes(x, y) {
      if (!size[0]) size = measure();
      const [width, height] = size;
      const key = JSON.stringify([x, y, width, height]);
      if (key === drawn) return;
      drawn = key;
      Object.assign(plot, { top: 1, right: width - 1, bottom: height - 37 });
      plot.y = scale(y.domain, [plot.bottom, plot.top], y.kind);
      const yTicks = plot.y.ticks(Math.max(3, height / 55));
      const widest = Math.max(3.7, ...yTicks.map((value) => tickText(value, y.kind).length));
      plot.left = Math.round(24 + CHARACTER * widest);
      plot.x = scale(x.domain, [plot.left, plot.right], x.kind);
      const { left, right, top, bottom } = plot;
      const xTicks = plot.x.ticks(Math.max(3, (right - left) / 70));
      const box = { x: left, y: top, width: Math.max(0, right - left), height: bottom - top };
      set(opening, box);
      set(border, box);
      set(element, { viewBox: `0 0 ${width} ${height}` });

      const text = (content, attributes) =>
        svg("text", { class: "lb-tick", "text-anchor": "middle", ...attributes }, content);
      const lines = [
        ...xTicks.map((value) => `M${plot.x(value)} ${bottom}v4`),
        ...yTicks.map((value) => `M${left} ${plot.y(value)}h-4`),
      ];
      redraw(
        axes,
        svg("path", { class: "lb-frame", d: lines.join("") }),
        ...xTicks.map((value) => {
          const content = tickText(value, x.kind);
          const limit = width - (CHARACTER * content.length) / 2;
          return text(content, { x: Math.min(plot.x(value), limit), y: bottom + 16 });
        }),
        ...yTicks.map((value) =>
          text(tickText(value, y.kind), {
            x: left - 6,
            y: Math.max(plot.y(value) + 4, 9),
            "text-anchor": "end",
          }),
        ),
        text(x.label, { class: "lb-axis", x: (left + right) / 2, y: height - 5 }),
        text(y.label, { class: "lb-axis", transform: `translate(11 ${bottom / 2})rotate(-90)` }),
      );
    },

    /** The part of a segment inside the axes, or null. Browsers misdraw far-off coordinates. */
    clip(from, to) {
      if (plot.contains(from) && plot.contains(to)) return [from, to];
      let [enter, leave] = [0, 1];
      const walls = [[plot.left, plot.right], [plot.top, plot.bottom]];
      for (const [i, [low, high]] of walls.entries()) {
        const [a, b] = [low, high].map((wall) => (wall - from[i]) / (to[i] - from[i]));
        if (Number.isNaN(a) || Number.isNaN(b)) continue; // runs along the wall
        enter = Math.max(enter, Math.min(a, b));
        leave = Math.min(leave, Math.max(a, b));
      }
      const ends = [enter, leave].map((t) => from.map((value, i) => value + t * (to[i] - value)));
      return enter < leave && ends.flat().every((value) => Math.abs(value) < 1e5) ? ends : null;
    },
  };
  figure.plots[name] = plot;
  return plot;
}
