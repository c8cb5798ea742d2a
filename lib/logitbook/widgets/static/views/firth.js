// Firth's fit beside the plain one, with a slider that pulls the classes apart.

import logistic from "../families/logistic.js";
import { controlRow, createSlider } from "../parts/controls.js";
import { html, redraw, repeat, set, svg } from "../parts/dom.js";
import { number, place } from "../parts/format.js";
import { createFormula } from "../parts/formula.js";
import { trail } from "../parts/marks.js";
import { createPlot } from "../parts/plot.js";
import { spaced } from "../parts/scales.js";
import { dot, norm } from "../solver/algebra.js";
import { solve } from "../solver/run.js";
import { moved } from "../solver/step.js";

export const needs = ["data"];

const DISC = 26; // the radius, in pixels, of a leverage of 1
const STEPS_SHOWN = 12;
const RUNAWAY = {
  one_class: "there is only one class",
  complete_separation: "the classes are separable",
  quasi_separation: "the classes are quasi-separable",
};

const steepness = (w) => Math.min(Math.hypot(w[1], w[2]), 1e100);

/** From the centre of class 0 to that of class 1, or null if a class has no points. */
function gapOf({ X, y }) {
  const [from, to] = [0, 1].map((k) => X.filter((_, n) => y[n] === k));
  const mean = (rows, i) => rows.reduce((total, x) => total + x[i], 0) / rows.length;
  return from.length && to.length ? [0, 1].map((i) => mean(to, i) - mean(from, i)) : null;
}

/** The direction in which the classes part, and how far they can before a point meets the axes. */
function track(source) {
  const gap = gapOf(source);
  const length = gap && norm(gap);
  if (!length) return null;
  const along = gap.map((value) => value / length);
  const room = source.X.flatMap((x, n) =>
    source.frame.map(([low, high], i) => {
      const rate = (source.y[n] - 0.5) * along[i];
      return rate ? ((rate > 0 ? high : low) - x[i]) / rate : Infinity;
    }),
  );
  return { along, length, furthest: length + 0.9 * Math.min(...room) };
}

function plainVerdict({ outcome, w }) {
  const reached = number(steepness(w.at(-1)), 3);
  if (outcome === "converged") return `steepness ${reached}.`;
  if (outcome in RUNAWAY) return `${RUNAWAY[outcome]}, so its weights grow without end.`;
  if (outcome === "trough") return "a whole trough of weights fits equally well.";
  return outcome === "empty" ? "nothing to fit." : "this run did not find a minimum.";
}

export default function firth(figure) {
  const { family, state } = figure;
  const { data } = figure.plots;
  const under = data.layer({ class: "lb-overlay", "aria-hidden": "true" });
  under.parentNode.firstChild.after(under); // just above the shading, and under the points
  const discs = under.appendChild(svg("g", { class: "lb-firth-discs" }));
  const plainBoundary = under.appendChild(svg("path", { class: "lb-firth-plain" }));
  const heading = (name, rest) => html("span", {}, html("b", {}, name), rest);
  const growth = createPlot(figure, "steepness", heading("The steepness", "length of (w₁, w₂)"), "The steepness of both fits at each step");
  const cut = createPlot(figure, "across", heading("The probability", "across each boundary"), "The probability across the boundary of each fit");
  const plainGrowth = growth.layer().appendChild(svg("path", { class: "lb-firth-plain" }));
  const path = trail(growth, growth.layer());
  const names = growth.layer();
  const [plainCut, firthCut] = ["lb-firth-plain", "lb-firth-own"].map((name) => cut.layer().appendChild(svg("path", { class: name })));
  const formula = createFormula(figure.root);
  formula.element.classList.add("lb-firth-formula");
  figure.playbar.after(formula.element);
  const slider = createSlider({ label: "Distance apart", min: 0, max: 1 }, pull);
  figure.toolbar.after(controlRow(slider));
  let [source, rail, plain, solved, shown] = [];

  function pull(distance) {
    const { X, y } = state.points;
    const change = distance - dot(gapOf(state.points), rail.along);
    const inside = (value, i) => Math.max(source.frame[i][0], Math.min(source.frame[i][1], value));
    figure.setPoints({ X: X.map((x, n) => moved(x, (y[n] - 0.5) * change, rail.along).map(inside)), y });
  }

  function placeSlider(points) {
    const gap = rail && gapOf(points);
    slider.input.disabled = !gap;
    slider.input.max = rail?.furthest ?? 1;
    slider.set(gap ? dot(gap, rail.along) : 0);
  }

  /** Where the score is 0, found along the axis that the line follows more nearly. */
  function boundary([w0, ...w]) {
    const spans = source.frame.map(([low, high], i) => Math.abs(w[i]) * (high - low));
    const i = spans[0] > spans[1] ? 1 : 0;
    if (!w[1 - i]) return "";
    const ends = source.frame[i].map((x) => data.pixel([x, x].with(1 - i, -(w0 + w[i] * x) / w[1 - i])));
    const visible = data.clip(...ends);
    return visible ? `M${visible.map(place).join("L")}` : "";
  }

  /** The samples crowd towards the boundary, where a steep curve does all its rising. */
  function section(w) {
    const distances = spaced([-1, 1], 81).map((t) => t ** 3 * cut.x.domain[1]);
    return `M${distances.map((t) => place(cut.pixel([t, family.probability(steepness(w) * t)]))).join("L")}`;
  }

  const clause = (key, name, words) =>
    html("span", {}, svg("svg", { class: "lb-firth-key", viewBox: "0 0 24 12", "aria-hidden": "true" }, key), html("strong", {}, name), " ", words);
  const line = (name) => svg("path", { class: name, d: "M0 6H24" });

  return {
    refit({ points, settings, run, veiled, reached }) {
      if (source !== state.source) [source, rail] = [state.source, track(state.source)];
      if (solved?.[0] !== points || solved[1] !== settings) {
        solved = [points, settings];
        plain = solve({ ...logistic, names: family.names }, points, settings);
      }
      placeSlider(points);
      shown = veiled ? plain.w.slice(0, reached + 1) : plain.w;

      const size = norm(source.frame.map(([low, high]) => high - low));
      const settled = [...run.w.slice(0, reached + 1), ...(plain.minimum ? shown : [])];
      const top = Math.max(80 / size, ...settled.map((w) => 1.2 * steepness(w)));
      const span = Math.max(STEPS_SHOWN, reached, plain.minimum ? shown.length - 1 : 0);
      growth.setAxes(
        { domain: [-0.05 * span, 1.05 * span], label: "Newton step", kind: "integer" },
        { domain: [-0.07 * top, top], label: "steepness" },
      );
      const rising = shown.map((w, k) => growth.pixel([k, Math.min(steepness(w), 100 * top)]));
      set(plainGrowth, { d: `M${rising.map(place).join("L")}` });
      const own = run.w.map((w, k) => growth.pixel([k, steepness(w)]));
      const room = path.place(own, reached);
      rising.slice(1).forEach((to, k) => room.avoidLine(growth.clip(rising[k], to)));
      const highest = rising.findLast(([x, y]) => growth.contains([x, y - 12])) ?? rising[0];
      redraw(names, ...room.beside(own[reached], "Firth", 0), ...room.beside(highest, "plain", 0));

      cut.setAxes({ domain: [-size / 4, size / 4], label: "distance from the boundary" }, { domain: [-0.08, 1.08], label: "p" });
      set(plainCut, { d: section(shown.at(-1)) });
      set(plainBoundary, { d: boundary(shown.at(-1)) });
    },

    draw({ points, run, w, position, step, veiled }) {
      path.show(position);
      const h = family.leverages(points, w);
      set(firthCut, { d: h.length ? section(w) : "" });
      const disc = (leverage, n) => {
        const [cx, cy] = data.pixel(points.X[n]);
        return { cx, cy, r: DISC * Math.sqrt(Math.min(leverage, 1)) };
      };
      repeat(discs, "circle", h.map(disc));
      const ring = svg("g", { class: "lb-firth-discs" }, svg("circle", { cx: 12, cy: 6, r: 5.5 }));
      formula.element.dataset.plain = veiled ? "" : plain.outcome;
      formula.show(
        clause(line("lb-firth-own"), "Firth's fit:", h.length ? `steepness ${number(steepness(run.w[step]), 3)}.` : "there is none."),
        clause(line("lb-firth-plain"), "Plain fit:", veiled ? `steepness ${number(steepness(shown.at(-1)), 3)} so far.` : plainVerdict(plain)),
        h.length && clause(ring, "Leverages:", `the largest is ${number(Math.max(...h), 2)}.`),
      );
    },
  };
}
