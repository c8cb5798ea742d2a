// A map of the starts from which Newton's method reaches the minimum, and a handle to pick one.
//
// The map is a slice: every start on it has the same w₀. Its memory is the window, [[low, high]
// for w₁, the same for w₂], which holds still so that the maps of two settings can be compared.

import { html, set, svg, uniqueId } from "../parts/dom.js";
import { draggable } from "../parts/drag.js";
import { apart, number } from "../parts/format.js";
import { createFormula, math } from "../parts/formula.js";
import { crossAt, label, trail } from "../parts/marks.js";
import { createPlot } from "../parts/plot.js";
import { roundValue } from "../parts/scales.js";
import { dot } from "../solver/algebra.js";
import { newton } from "../solver/newton.js";
import { moved } from "../solver/step.js";

export const needs = ["settings"];

const SIDES = [12, 24, 48, 96]; // cells a side, in each pass
const BANDS = [[7, "up to 7"], [10, "8–10"], [14, "11–14"], [Infinity, "15+ steps"]];
const [ALPHA, SAME_LOSS] = [1e-4, 1e-9]; // as in solver/step.js and solver/run.js
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

function windowOf({ memory, source }) {
  const pair = (value) => Array.isArray(value) && value.length === 2;
  const usable = (range) =>
    pair(range) && range.every((end) => typeof end === "number" && Math.abs(end) <= 1e9) && range[1] - range[0] > 1e-6;
  if (pair(memory.starts) && memory.starts.every(usable)) return memory.starts;
  return source.frame.map(([low, high]) => [-12 / (high - low), 12 / (high - low)]);
}

export default function starts(figure) {
  const { family, state } = figure;
  const [slice, share] = [html("span"), html("div", { class: "lb-starts-share" })];
  const swatch = (name, text) => html("span", {}, html("i", { class: `lb-starts-${name}` }), text);
  const key = html(
    "div",
    { class: "lb-starts-key" },
    ...BANDS.map(([, text], band) => swatch(band, text)),
    swatch("fails", "fails"),
  );
  const title = html("div", {}, html("b", {}, "The starts"), slice, share, key);
  const plot = createPlot(figure, "starts", title, "A map of the starts that converge");
  set(plot.element, { role: "group" });
  const hatch = svg(
    "pattern",
    { id: uniqueId(), width: 6, height: 6, patternUnits: "userSpaceOnUse", patternTransform: "rotate(45)" },
    svg("path", { class: "lb-starts-hatch", d: "M3 0v6" }),
  );
  const fails = svg("path", { "data-band": "fails", fill: `url(#${hatch.id})` });
  const bands = BANDS.map((_, band) => svg("path", { "data-band": band, class: `lb-starts-${band}` }));
  const map = plot.layer({ class: "lb-starts-map", "aria-hidden": "true" });
  map.append(hatch, fails, ...bands);
  const path = trail(plot, plot.layer({ "aria-hidden": "true" }));
  const notes = plot.layer({ class: "lb-overlay", "aria-hidden": "true" });
  const handle = svg("path", { class: "lb-starts-handle", d: "M0-9 9 0 0 9-9 0Z", role: "button", tabindex: 0 });
  plot.layer().append(handle);
  const formula = createFormula(figure.root);
  formula.element.classList.add("lb-starts-formula");
  figure.playbar.after(formula.element);
  let [mapped, origin, trials] = ["", null, []];

  const start = () => state.settings.start ?? [0, 0, 0];
  const inside = ([x, y]) => [
    Math.max(plot.left + 2, Math.min(plot.right - 2, x)),
    Math.max(plot.top + 2, Math.min(plot.bottom - 2, y)),
  ];
  const handlePixel = () => inside(plot.pixel(start().slice(1)));

  /** An axis on which the handle did not move keeps its exact value. */
  function choose(pixel) {
    const [from, to] = [plot.pixel(start().slice(1)), inside(pixel)];
    const chosen = [plot.x, plot.y].map((axis, i) => (to[i] === from[i] ? start()[i + 1] : roundValue(axis, to[i])));
    figure.configure({ start: [start()[0], ...chosen], step: -1 });
  }

  /** Each cell has the band of the run from its centre, or −1. Row 0 is the bottom one. */
  function paint(rows) {
    const runs = [fails, ...bands].map(() => []);
    rows.forEach((row, j) => {
      for (let i = 0, end = 0; i < row.length; i = end) {
        while (row[end] === row[i]) end++;
        runs[row[i] + 1].push(`M${i} ${j}h${end - i}v1H${i}Z`);
      }
    });
    const [across, up] = [plot.right - plot.left, plot.top - plot.bottom].map((length) => length / rows.length);
    const transform = `translate(${plot.left} ${plot.bottom})scale(${across} ${up})`;
    [fails, ...bands].forEach((element, k) => set(element, { d: runs[k].join(""), transform }));
    set(hatch, { patternTransform: `scale(${1 / across} ${1 / up})rotate(45)` });
    const portion = rows.flat().filter((band) => band >= 0).length / rows.length ** 2;
    const amount = portion === 1 ? "All" : portion ? `${number(Math.min(100 * portion, 99), 2)}%` : "None";
    share.textContent = `${amount} of these reach the minimum.`;
    set(map, { "data-side": rows.length });
  }

  function* survey({ points, settings, run }, ranges, w0) {
    const objective = family.objective(points, settings);
    const lowest = newton(objective, [0, 0, 0]).loss.at(-1);
    const exists = run.minimum || run.outcome === "trough";
    for (const side of exists ? SIDES : [1]) {
      const centre = ([low, high], k) => low + ((k + 0.5) / side) * (high - low);
      const rows = Array.from({ length: side }, () => Array(side).fill(-1));
      for (let j = 0; exists && j < side; j++) {
        for (let i = 0; i < side; i++) {
          const from = [w0, centre(ranges[0], i), centre(ranges[1], j)];
          const { stop, loss } = newton(objective, from, { lineSearch: settings.line_search });
          if (stop === "small_decrement" && loss.at(-1) <= lowest + SAME_LOSS * (1 + Math.abs(lowest))) {
            rows[j][i] = BANDS.findIndex(([most]) => loss.length - 1 <= most);
          }
          yield;
        }
      }
      paint(rows);
    }
    if (!exists) share.textContent = "There is no minimum in sight.";
    set(map, { "data-done": true });
  }

  draggable(plot.element, {
    pick: ([x, y], reach) => (Math.hypot(x - handlePixel()[0], y - handlePixel()[1]) <= reach + 4 ? handle : null),
    start() {
      origin = handlePixel();
      handle.focus({ preventScroll: true });
      figure.setEditing(true);
    },
    move: (_, shift) => choose(moved(origin, 1, shift)),
    end: () => figure.setEditing(false),
    miss: (pixel) => plot.contains(pixel) && choose(pixel),
  });
  handle.addEventListener("keydown", (event) => {
    if (!ARROWS[event.key] || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    choose(moved(handlePixel(), event.shiftKey ? 25 : 4, ARROWS[event.key]));
  });

  return {
    refit({ points, settings, run, veiled, waiting }) {
      const [ranges, [w0, w1, w2]] = [windowOf(state), start()];
      plot.setAxes({ domain: ranges[0], label: "w₁" }, { domain: ranges[1], label: "w₂" });
      slice.replaceChildren(`with w₀ = ${number(w0)}.`, html("span", { class: "lb-on-screen" }, " Click or tap one."));
      set(handle, {
        transform: `translate(${handlePixel()})`,
        "aria-label": `The start, at ${number(w1)}, ${number(w2)}. Arrows move it.`,
      });
      path.place(state.run.w.map((w) => plot.pixel(w.slice(1))), state.reached);

      const [x, y] = handlePixel();
      const caption = (u, v, text) =>
        u > plot.right - 70 ? label(u + 8, v, text, { "text-anchor": "end" }) : label(u, v, text, { "text-anchor": "middle" });
      notes.replaceChildren(caption(Math.max(x, plot.left + 16), y < plot.top + 30 ? y + 23 : y - 14, "start"));
      const end = run.minimum && !veiled && plot.pixel(run.minimum.slice(1));
      if (end && plot.contains(end)) {
        notes.append(crossAt(end), caption(end[0], end[1] + 21, "minimum"));
      }
      map.style.visibility = share.style.visibility = veiled ? "hidden" : "";
      if (waiting) return;

      const objective = family.objective(points, settings);
      trials = run.w.slice(0, -1).map((w, k) => ({
        full: objective(moved(w, 1, run.d[k]))[0],
        bar: run.loss[k] + ALPHA * dot(run.gradient[k], run.d[k]),
      }));
      // Moving the start changes nothing on the map, so that drag leaves it alone.
      const problem = JSON.stringify([points, settings.line_search, settings.ridge, w0, ranges, plot.right, plot.bottom]);
      if (problem === mapped) return;
      mapped = problem;
      set(map, { "data-done": false, "data-side": 0 });
      figure.background("starts", survey({ points, settings, run }, ranges, w0));
    },

    draw({ run, position, step, last, veiled }) {
      path.show(position);
      // The solver's own allowance for round-off, without which the last steps would seem to fail.
      const refused = ({ full, bar }) => !(full <= bar + 1e-13 * Math.abs(bar));
      // At the end of a run, the step worth seeing is the first that was too long.
      const k = step < last ? step - 1 : trials.findIndex(refused);
      if (!trials[k]) {
        const passed = step === last && trials.length && !veiled;
        return formula.show(passed ? "Every full step passed Armijo’s test." : "No step has been taken.");
      }
      const { full, bar } = trials[k];
      const [left, right] = refused(trials[k]) ? apart(full, bar) : [Math.min(full, bar), bar];
      const fate = run.t[k] < 1 ? math`too long: cut to t = ${run.t[k]}` : "too long, but taken";
      formula.show(
        k + 1 === step ? `Step ${step}:` : `First to fail, step ${k + 1}:`,
        math`L(*w* + *d*) = ${left} ${refused(trials[k]) ? ">" : "≤"} ${right} = L(*w*) − α ν^2`,
        html("strong", {}, refused(trials[k]) ? fate : "passes"),
      );
    },
  };
}
