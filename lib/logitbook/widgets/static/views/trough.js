// Squeeze the points on to a line, and the bowl of the loss opens into a trough.
//
// The axes and the contours' levels are fixed by the opening points. The `weights` view rescales
// both at each refit, which would hide the very change that is to be seen here.

import { controlRow, createSlider } from "../parts/controls.js";
import { html, redraw, set, svg } from "../parts/dom.js";
import { number, place } from "../parts/format.js";
import { column, createFormula, math } from "../parts/formula.js";
import { levelCurves } from "../parts/levels.js";
import { label, trail } from "../parts/marks.js";
import { createPlot } from "../parts/plot.js";
import { spaced } from "../parts/scales.js";
import { dot } from "../solver/algebra.js";
import { nullSpace } from "../solver/existence.js";
import { solve } from "../solver/run.js";
import { moved } from "../solver/step.js";

export const needs = ["data"];

const RISES = [6, 5, 4, 3, 2, 1].map((k) => (k * k) / 8);
const THIN = 1e-9;

const offsets = (X, v) => X.map((x) => dot([1, ...x], v));
const widest = (values) => Math.max(0, ...values.map(Math.abs));

/** The line xᵀv = 0 along which the standardised points lie, and a move that adds 1 to xᵀv. */
function longAxis(X) {
  const mean = (f) => X.reduce((total, x) => total + f(x), 0) / X.length || 0;
  const centre = [0, 1].map((i) => mean((x) => x[i]));
  const moment = (i, j) => mean((x) => (x[i] - centre[i]) * (x[j] - centre[j]));
  const ratio = Math.sqrt((moment(0, 0) || 1) / (moment(1, 1) || 1));
  const v2 = moment(0, 1) < 0 ? ratio : -ratio;
  const v0 = -centre[0] - v2 * centre[1];
  return { v: [Math.abs(v0) < 1e-14 * Math.abs(centre[0] || 1) ? 0 : v0, 1, v2], across: [0.5, 0.5 / v2] };
}

export default function trough(figure) {
  const { family, state } = figure;
  const { data } = figure.plots;
  const stalks = data.layer({ class: "lb-overlay lb-trough-stalks", "aria-hidden": "true" });
  stalks.parentNode.firstChild.after(stalks); // just above the shading, and under the points
  const heading = (name, rest) => html("span", {}, html("b", {}, name), rest);
  const bowl = createPlot(figure, "trough", heading("The loss from above", "w₀ at its best"), "Contours of the loss");
  const cut = createPlot(figure, "trough-cut", heading("The loss along v", "dashed: unsqueezed"), "The loss along v");
  const [contours, guide] = [levelCurves(figure, bowl), bowl.layer()];
  const path = trail(bowl, bowl.layer());
  const note = bowl.layer();
  const [before, after] = ["lb-band", "lb-trough-line"].map((name) =>
    cut.layer({ fill: "none" }).appendChild(svg("path", { class: name })),
  );
  const formula = createFormula(figure.root);
  figure.playbar.after(formula.element);
  const slider = createSlider(
    { label: "Distance from the line", min: 0, max: 1, step: 0.05, format: (x) => `${number(100 * x, 3)}%` },
    squeeze,
  );
  figure.toolbar.after(controlRow(slider));
  let [source, v, across, ranges, thickness, rank] = [];
  const lay = new Map(); // how far out each point lay when it was last off the line, the furthest being 1

  /** Names that squeezing does not change: each point's foot on the line, and its turn among those there. */
  function feet(X) {
    const turns = {};
    return offsets(X, v).map((gap, n) => {
      const foot = Math.round((1e6 * (X[n][0] - gap * across[0])) / (source.frame[0][1] - source.frame[0][0]));
      return `${foot} ${(turns[foot] = (turns[foot] ?? 0) + 1)}`;
    });
  }

  function recordLie(X) {
    const gaps = offsets(X, v);
    const furthest = widest(gaps);
    feet(X).forEach((foot, n) => Math.abs(gaps[n]) > THIN * thickness && lay.set(foot, gaps[n] / furthest));
  }

  function open() {
    source = state.source;
    ({ v, across } = longAxis(source.X));
    const furthest = widest(offsets(source.X, v));
    thickness = furthest > THIN * (source.frame[0][1] - source.frame[0][0]) ? furthest : 0;
    lay.clear();
    recordLie(source.X);
    const centre = solve(family, source, { ridge: 0, line_search: true }).minimum ?? [0, 0, 0];
    ranges = source.frame.map(([low, high], i) => {
      const reach = Math.max(12 / (high - low), 1.3 * Math.abs(centre[i + 1]));
      return [centre[i + 1] - reach, centre[i + 1] + reach];
    });
  }

  function squeeze(share) {
    const { X, y } = state.points;
    recordLie(X);
    const [gaps, names] = [offsets(X, v), feet(X)];
    const squeezed = X.map((x, n) => {
      const wanted = share * thickness * (lay.get(names[n]) ?? 0);
      const foot = moved(x, -gaps[n], across);
      // As far across as the axes allow.
      const room = source.frame.map(([low, high], i) => ((wanted * across[i] > 0 ? high : low) - foot[i]) / (wanted * across[i]));
      return moved(foot, wanted && wanted * Math.max(0, Math.min(1, 0.999 * Math.min(...room))), across);
    });
    figure.setPoints({ X: squeezed, y });
  }

  function section(points, w) {
    const objective = family.objective(points, state.settings);
    const [here] = objective(w);
    // The loss is convex, so a curve that has left by the top does not come back.
    const [left, right] = cut.x.domain.map((end) => {
      const walked = [];
      for (const t of spaced([0, end], 21)) {
        const rise = Math.max(-50, Math.min(50, objective(moved(w, t, v))[0] - here)) || 0;
        walked.push(cut.pixel([t, rise]));
        if (rise > cut.y.domain[1]) break;
      }
      return walked;
    });
    return `M${[...left.reverse(), ...right.slice(1)].join("L")}`;
  }

  function drawStalks(X, gaps) {
    const ends = data.clip(...source.frame[0].map((x1) => data.pixel([x1, -(v[0] + x1) / v[2]])));
    const name = ends ? [label(Math.min(ends[0][0] + 26, data.right - 55), Math.max(data.top + 13, ends[0][1] - 6), "xᵀv = 0")] : [];
    const legs = X.map((x, n) => `M${place(data.pixel(x))}L${place(data.pixel(moved(x, -gaps[n], across)))}`);
    redraw(stalks, svg("path", { d: legs.join("") + (ends ? `M${ends.join("L")}` : "") }), ...name);
  }

  return {
    refit({ points, settings, run }) {
      if (source !== state.source) open();
      const gaps = offsets(points.X, v);
      const share = thickness ? widest(gaps) / thickness : 0;
      slider.set(share > THIN ? share : 0);
      slider.input.disabled = !thickness;
      rank = gaps.length ? 3 - nullSpace(points.X.map((x) => [1, ...x]), 3).length : 0;
      drawStalks(points.X, gaps);

      const reach = (ranges[0][1] - ranges[0][0]) / 2;
      bowl.setAxes({ domain: ranges[0], label: "w₁" }, { domain: ranges[1], label: "w₂" });
      cut.setAxes({ domain: [-reach, reach], label: "t, in w + tv" }, { domain: [-1, 5], label: "rise in L" });
      path.place(run.w.map((w) => bowl.pixel(w.slice(1))), state.reached);
      contours.element.style.visibility = state.veiled ? "hidden" : "";
      const levels = ([lowest]) => RISES.map((rise) => Math.min(lowest, ...run.loss) + rise);
      contours.show(family.profile(points, settings), levels);
    },

    draw({ points, settings, run, w, position, step }) {
      const inside = path.show(position);
      redraw(note, ...(inside ? [] : [label(bowl.left + 8, bowl.bottom - 8, `step ${step} is off the chart`)]));
      const ends = bowl.clip(...cut.x.domain.map((t) => bowl.pixel(moved(w, t, v).slice(1))));
      guide.replaceChildren();
      if (ends) {
        const [x, y] = ends[0].map((value, i) => value + 0.8 * (ends[1][i] - value));
        guide.append(svg("path", { class: "lb-trough-line", d: `M${ends.join("L")}` }), label(x + 8, y - 5, "w + tv"));
      }
      set(before, { d: section(source, w) });
      set(after, { d: section(points, w) });

      // From the sum, which is exactly zero on the line; vᵀHv itself would leave round-off.
      const out = [];
      const terms = points.X.map((x, n) => {
        family.term(dot([1, ...x], run.w[step]), points.y[n], out);
        const gap = dot([1, ...x], v);
        return Math.abs(gap) > THIN * thickness ? out[2] * gap * gap : 0;
      });
      const curvature = terms.reduce((a, b) => a + b, 0);
      formula.show(
        math`*v* = ${column(v)}`,
        math`*v*^⊤*Hv* = Σ r_n (*x*_n^⊤*v*)^2 = ${curvature}`,
        settings.ridge > 0 && math`the ridge adds ${settings.ridge * (1 + v[2] ** 2)}`,
        math`rank *X* = ${rank}`,
      );
    },
  };
}
