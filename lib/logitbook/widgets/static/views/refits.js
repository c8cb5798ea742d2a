// The Hessian's forecast of how far the estimate wanders, against refits on simulated labels.
//
// The minimum plays the truth. Its memory is {seed, copies}: each point is used `copies` times,
// with a coin for every copy.

import { controlRow, createChoice, oneOf, within } from "../parts/controls.js";
import { button, html, set, svg } from "../parts/dom.js";
import { weightUnit } from "../parts/format.js";
import { createFormula, keyed, math } from "../parts/formula.js";
import { label, trail } from "../parts/marks.js";
import { createPlot } from "../parts/plot.js";
import { extent, padded } from "../parts/scales.js";
import { dot } from "../solver/algebra.js";
import { RESOLVED } from "../solver/existence.js";
import { solve } from "../solver/run.js";
import { curvatures } from "../solver/step.js";

export const needs = ["data"];

const [REFITS, FAN, BATCH] = [300, 40, 10];
const COPIES = [1, 4, 16];
const SEEDS = 1e6;
const RADIUS = Math.sqrt(-2 * Math.log(0.05)); // holds 95% of a normal pair

/** Uniform numbers in [0, 1): a counter, scrambled by shifts and odd multipliers. */
function coins(seed) {
  let count = Math.imul(seed, 0x632be5ab);
  return () => {
    let bits = (count = (count + 0x9e3779b9) | 0);
    bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
  };
}

/** [a, b, c] with [[a, 0], [b, c]] the Cholesky factor of the (w₁, w₂) block of (copies·H)⁻¹. */
function spread(H, copies) {
  const [values, V] = curvatures(H);
  if (!values.every((value) => value > RESOLVED)) return null;
  const entry = (i, j) => V.reduce((total, v, k) => total + (v[i] * v[j]) / (copies * values[k]), 0);
  const a = Math.sqrt(entry(1, 1));
  const factor = [a, entry(1, 2) / a, Math.sqrt(entry(2, 2) - (entry(1, 2) / a) ** 2)];
  return factor.every(Number.isFinite) && factor[2] > 0 ? factor : null;
}

function covers([a, b, c], centre, w) {
  const u = (w[1] - centre[1]) / a;
  return Math.hypot(u, (w[2] - centre[2] - b * u) / c) <= RADIUS;
}

export default function refits(figure) {
  const { family, state } = figure;
  const { data } = figure.plots;
  const fan = data.layer({ class: "lb-overlay lb-refits-fan", "aria-hidden": "true" });
  fan.parentNode.firstChild.after(fan); // just above the shading, and under the points
  const title = html("span", {}, html("b", {}, "The weights"), `refitted to ${REFITS} sets of tossed labels`);
  const plot = createPlot(figure, "refits", title, "Refitted weights, and the ellipse of the inverse Hessian");
  const cloud = plot.layer({ class: "lb-refits-cloud" });
  const ellipse = plot.layer().appendChild(svg("path", { class: "lb-refits-ellipse" }));
  const path = trail(plot, plot.layer());
  const notes = plot.layer();
  const [forecast, found] = [0, 1].map(() => createFormula(figure.root));
  figure.playbar.after(forecast.element, found.element);

  const allowed = () => COPIES.filter((copies) => copies * state.points.y.length <= state.source.limit);
  const chosen = () => ({
    seed: Math.floor(within(state.memory.refits?.seed, 0, SEEDS, 0)),
    copies: oneOf(state.memory.refits?.copies, allowed()),
  });
  const change = (changes) => figure.remember("refits", { ...chosen(), ...changes });
  const choice = createChoice(
    { label: "Copies", options: COPIES.map((copies) => [copies, String(copies)]) },
    (copies) => change({ copies }),
  );
  const again = button({}, () => change({ seed: (chosen().seed + 1) % SEEDS }), "Toss again");
  figure.toolbar.after(controlRow(choice, again));
  let [ranges, truth, simulated, fits] = [null, null, "", []];

  function boundary([w0, w1, w2]) {
    const [across, up] = state.source.frame;
    const steep = Math.abs(w1) * (across[1] - across[0]) > Math.abs(w2) * (up[1] - up[0]);
    const ends = steep ? up.map((x2) => [-(w0 + w2 * x2) / w1, x2]) : across.map((x1) => [x1, -(w0 + w1 * x1) / w2]);
    return data.clip(...ends.map(data.pixel));
  }

  function addMarks(first) {
    fits.slice(first).forEach((w, i) => {
      if (!w) return;
      const [cx, cy] = plot.pixel(w.slice(1));
      if (plot.contains([cx, cy])) cloud.append(svg("circle", { cx, cy, r: 2, "data-refit": first + i }));
      const ends = first + i < FAN && boundary(w);
      if (ends) fan.append(svg("path", { d: `M${ends.join("L")}`, "data-refit": first + i }));
    });
  }

  function report() {
    const { run, step, veiled } = state;
    const kept = fits.filter(Boolean);
    if (!truth) return found.show(veiled ? "The refits appear when the run has ended." : "");
    const factor = spread(run.hessian[step], chosen().copies);
    const mean = kept.reduce((total, w) => total + w[2], 0) / kept.length;
    const deviation = Math.sqrt(kept.reduce((total, w) => total + (w[2] - mean) ** 2, 0) / (kept.length - 1));
    const held = kept.filter((w) => factor && covers(factor, run.w[step], w)).length;
    found.show(
      keyed("contour", "The refits:"),
      kept.length > 1 && math`spread of w_2 = ${deviation}`,
      fits.length && `${held} of ${fits.length} in the ellipse`,
      cloud.childElementCount < kept.length && `${kept.length - cloud.childElementCount} off the chart`,
      kept.length < fits.length && `${fits.length - kept.length} had no minimum`,
    );
  }

  function* simulate(points, w, { seed, copies }) {
    const toss = coins(seed);
    const X = Array(copies).fill(points).flat();
    const chances = X.map((x) => family.probability(dot([1, ...x], w)));
    while (fits.length < REFITS) {
      const y = chances.map((p) => Number(toss() < p));
      fits.push(solve(family, { X, y }, { ridge: 0, line_search: true }).minimum);
      addMarks(fits.length - 1);
      if (fits.length % BATCH === 0) report();
      yield;
    }
    set(cloud, { "data-done": true });
  }

  /** Room for the path, and for the ellipse of one copy, so that more copies are seen to shrink it. */
  function wantedRanges({ run, source, points, settings }) {
    const end = run.minimum ?? run.w[run.loss.indexOf(Math.min(...run.loss))];
    const factor = run.minimum && spread(family.objective(points, settings)(end)[2], 1);
    const errors = factor ? [factor[0], Math.hypot(factor[1], factor[2])] : [0, 0];
    return source.frame.map(([low, high], i) => {
      const [w, reach] = [end[i + 1], Math.max(errors[i], 0.2 / (high - low))];
      return padded(extent([0, w - 2.7 * reach, w + 2.7 * reach, w + 4.5 * Math.sign(w) * reach]), 0.06);
    });
  }

  return {
    refit({ points, settings, source, run, editing, veiled, waiting }) {
      choice.set(chosen().copies);
      choice.element.querySelectorAll("button").forEach((b, k) => (b.disabled = !allowed().includes(COPIES[k])));
      const end = run.minimum ?? run.w.at(-1);
      const holds = ranges?.every(([low, high], i) => end[i + 1] > low && end[i + 1] < high);
      if (!editing || !holds) ranges = wantedRanges(state);
      plot.setAxes(...[0, 1].map((i) => ({ domain: ranges[i], label: `w${"₁₂"[i]}${weightUnit(source.axes[i])}` })));
      path.place(state.run.w.map((w) => plot.pixel(w.slice(1))), state.reached);

      truth = veiled || settings.ridge > 0 ? null : run.minimum;
      const experiment = JSON.stringify([truth, points.X, chosen()]);
      if (experiment !== simulated && !waiting) {
        [simulated, fits] = [experiment, []];
        set(cloud, { "data-done": !truth });
        figure.background("refits", truth && simulate(points.X, truth, chosen()));
      }
      for (const layer of [cloud, fan]) layer.replaceChildren();
      addMarks(0);
    },

    draw({ run, settings, position, step, w, veiled }) {
      path.show(position);
      const { copies } = chosen();
      const meaningful = !settings.ridge && (veiled || run.minimum);
      const factor = meaningful && spread(run.hessian[step], copies);
      report();
      if (!factor) {
        set(ellipse, { d: "" });
        notes.replaceChildren();
        const reason = settings.ridge ? "With a ridge" : meaningful ? "With a singular Hessian" : "With no single minimum";
        return forecast.show(`${reason} there are no standard errors.`);
      }
      const [a, b, c] = factor;
      const ring = Array.from({ length: 72 }, (_, k) => {
        const [u, v] = [Math.cos, Math.sin].map((f) => RADIUS * f((k * Math.PI) / 36));
        return plot.pixel([w[1] + a * u, w[2] + b * u + c * v]).map((value) => Math.max(-1e5, Math.min(1e5, value)));
      });
      set(ellipse, { d: `M${ring.join("L")}Z` });
      const [x, y] = ring.reduce((best, point) => (point[0] + 1.5 * point[1] > best[0] + 1.5 * best[1] ? point : best));
      const room = plot.contains([x, y + 18]) && x < plot.right - 80;
      notes.replaceChildren(...(room ? [label(x + 5, y + 13, "95% forecast")] : []));
      const H = copies > 1 ? math`(${copies}*H*)` : math`*H*`;
      forecast.show(keyed("hessian", "The Hessian:"), math`s_1 = ${a}`, math`s_2 = √(${H}^{−1})_{22} = ${Math.hypot(b, c)}`);
    },
  };
}
