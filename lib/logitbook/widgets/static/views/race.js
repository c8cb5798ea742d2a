// Newton's method against gradient descent, with a slider that changes the unit of x₂.
//
// Both methods really run on the stretched data. The plane has one scale on both axes, because
// the direction of steepest descent looks steepest only then.

import { controlRow, createSlider, within } from "../parts/controls.js";
import { curve, DIAMOND, DISC, key, RING, spots, upTo } from "../parts/curves.js";
import { html, svg } from "../parts/dom.js";
import { number } from "../parts/format.js";
import { createFormula, math } from "../parts/formula.js";
import { levelCurves } from "../parts/levels.js";
import { crossAt, label } from "../parts/marks.js";
import { createPlot } from "../parts/plot.js";
import { eigh, zeros } from "../solver/algebra.js";
import { solve } from "../solver/run.js";
import { moved } from "../solver/step.js";

const STOPS = [0.1, 0.15, 0.2, 0.3, 0.5, 0.7, 1, 1.5, 2, 3, 5, 7, 10];
const [FINISH, PATIENCE] = [1e-8, 10_000];
const [NEWTON, DESCENT] = ["lb-racer", "lb-rival lb-dashed"];

const counted = (steps) => `${steps.toLocaleString("en-GB")} step${steps === 1 ? "" : "s"}`;

export default function race(figure) {
  const stretch = () => within(figure.state.memory.race, STOPS[0], STOPS.at(-1), 1);
  const slider = createSlider(
    { label: "Stretch x₂ by", min: 0, max: STOPS.length - 1, step: 1, format: (k) => `× ${STOPS[k]}` },
    (k) => figure.remember("race", STOPS[k]),
  );
  figure.toolbar.append(controlRow(slider));
  const keys = [key(NEWTON, "Newton", DISC), key(DESCENT, "gradient descent", DIAMOND)];
  const title = (name, ...rest) => html("span", {}, html("b", {}, name), ...rest);
  const plane = createPlot(figure, "valley", title("The weights", "w₀ at its best"), "Both paths over contours of the loss");
  const chart = createPlot(figure, "race", title("The race", ...keys), "The loss above its minimum, for both methods");
  const contours = levelCurves(figure, plane);
  const [course, tally] = [plane.layer(), chart.layer()];
  const [shape, result] = [plane, chart].map((plot) => createFormula(plot.element.closest(".lb-panel")));
  const runners = [plane.layer(), chart.layer()];
  let heat = null; // the two runs, or null when there is no minimum to race to

  /** Fills `heat.descent` a few steps at a time. */
  function* descend({ objective, t, least, descent }, w) {
    for (;;) {
      const [L, g] = objective(w);
      descent.w.push(w);
      descent.gap.push(L - least);
      if (!(L - least >= FINISH) || descent.w.length > PATIENCE) return;
      w = moved(w, -t, g);
      if (descent.w.length % 20 === 0) yield;
    }
  }

  function* finish(steps) {
    yield* steps;
    heat.done = true;
    drawWhole(figure.state);
    drawRunners(figure.state);
  }

  function frame(from, to, s = 1) {
    const labels = ["w₁", s === 1 ? "w₂" : `weight of ${s}x₂, which is w₂ ÷ ${s}`];
    const axes = (half) =>
      [0, 1].map((i) => ({ domain: [-1, 1].map((side) => (from[i] + to[i]) / 2 + side * half[i]), label: labels[i] }));
    const needed = [0, 1].map((i) => Math.max(0.85 * Math.abs(to[i] - from[i]), 0.3 * Math.hypot(...to), 1e-3));
    plane.setAxes(...axes(needed));
    // The ticks' width moves the left edge, so the second pass corrects the first.
    for (let pass = 0; pass < 2; pass++) {
      const size = [plane.right - plane.left, plane.bottom - plane.top];
      const unit = Math.max(needed[0] / size[0], needed[1] / size[1]);
      plane.setAxes(...axes(size.map((length) => length * unit)));
    }
  }

  const inPlane = (w) => plane.pixel(w.slice(1));
  // Step 0 has no place on a logarithmic axis, so it stands at the left edge.
  const inChart = (gap, k) => chart.pixel([k || chart.x.domain[0], Math.max(gap, FINISH / 1e3)]);

  function drawWhole({ veiled }) {
    const { newton, descent, done, minimum } = heat;
    heat.veiled = veiled;
    for (const layer of [course, tally]) layer.replaceChildren();
    const line = chart.y(FINISH);
    tally.append(
      svg("path", { class: "lb-band", d: `M${chart.left} ${line}H${chart.right}` }),
      label(chart.right - 5, line + 13, "finish", { "text-anchor": "end" }),
    );
    if (veiled) return result.show(`First to come within ${number(FINISH)} of the least loss wins.`);
    // Late steps are too close together to see, so ever more of them are skipped.
    const kept = [];
    for (let k = 0; k < descent.w.length - 1; k = Math.ceil(1.03 * k + 0.5)) kept.push(k);
    kept.push(descent.w.length - 1);
    const [x, y] = inPlane(minimum);
    course.append(
      curve(plane, kept.map((k) => inPlane(descent.w[k])), { class: DESCENT }),
      curve(plane, newton.w.map(inPlane), { class: `${NEWTON} lb-ahead` }),
      crossAt([x, y]),
      label(x, y - 12, "minimum", { "text-anchor": "middle" }),
    );
    tally.append(
      curve(chart, kept.map((k) => inChart(descent.gap[k], k)), { class: DESCENT }),
      curve(chart, newton.gap.map(inChart), { class: `${NEWTON} lb-ahead` }),
    );
    const time = ({ gap }, otherwise) => {
      const k = gap.findIndex((value) => value < FINISH);
      return html("b", {}, k < 0 ? otherwise : counted(k));
    };
    const finish = newton.gap.findIndex((value) => value < FINISH);
    const more = finish < 0 ? 0 : figure.state.last - finish;
    result.show(
      "To reach the finish line:",
      math`Newton: ${time(newton, "does not finish")}`,
      math`Gradient descent: ${time(descent, done ? `over ${counted(PATIENCE)}` : "running…")}`,
      more > 0 && html("small", {}, `Newton's own rule for stopping is stricter, so its run goes on for ${counted(more)}.`),
    );
  }

  function drawRunners({ position }) {
    for (const layer of runners) layer.replaceChildren();
    if (!heat) return;
    for (const [{ w, gap }, kind, mark] of [[heat.descent, "lb-rival", DIAMOND], [heat.newton, NEWTON, DISC]]) {
      const count = Math.ceil(position) + 1;
      const places = [w.slice(0, count).map(inPlane), gap.slice(0, count).map(inChart)];
      for (const [i, plot] of [plane, chart].entries()) {
        const walked = upTo(places[i], position);
        runners[i].append(
          ...(kind === NEWTON ? [curve(plot, walked, { class: kind })] : []),
          ...spots(plot, places[i].slice(0, Math.floor(position) + 1), mark, { class: kind }),
          ...spots(plot, walked.slice(-1), RING, { class: kind }),
        );
      }
    }
  }

  function callOff() {
    heat = null;
    figure.background("race", null);
    contours.clear();
    frame([-1, -1], [1, 1]);
    for (const layer of [course, tally]) layer.replaceChildren();
    shape.show();
    result.show("With no single minimum, there is no finish to race to.");
  }

  return {
    refit(state) {
      const stop = STOPS.findLastIndex((value) => value <= stretch());
      const s = STOPS[stop];
      slider.set(stop);
      const points = { X: state.points.X.map(([x1, x2]) => [x1, s * x2]), y: state.points.y };
      const start = state.settings.start?.map((value, i) => (i === 2 ? value / s : value)) ?? null;
      const settings = { ...state.settings, start };
      const run = solve(figure.family, points, settings);
      const objective = figure.family.objective(points, settings);
      const [least, , H] = objective(run.minimum ?? run.w[0]);
      const climb = Math.max(run.loss[0] - least, 1);
      chart.setAxes(
        { domain: [0.6, 1.5 * PATIENCE], label: "steps", kind: "log" },
        { domain: [FINISH / 20, 8 * climb], label: "L above its minimum", kind: "log" },
      );
      if (!run.minimum) return callOff();

      // Every rₙ is greatest at w = 0, and so is the curvature.
      const t = 1 / Math.max(...eigh(objective(zeros(3))[2]).values);
      const newton = { w: run.w, gap: run.loss.map((L) => L - least) };
      heat = { objective, t, least, newton, minimum: run.minimum, descent: { w: [], gap: [] } };
      const steps = descend(heat, run.w[0]);
      heat.done = steps.next().done;
      figure.background("race", heat.done ? null : finish(steps));

      frame(run.w[0].slice(1), run.minimum.slice(1), s);
      const levels = [1.7, 1, 0.55, 0.26, 0.1, 0.025].map((share) => least + share * climb);
      contours.show(figure.family.profile(points, settings), () => levels);
      const { values } = eigh(H);
      const ratio = Math.max(...values) / Math.min(...values);
      shape.show(
        math`Gradient descent: *w* ← *w* − ${t} *g*`,
        ratio > 0 && !state.veiled && math`Greatest ÷ least curvature at the minimum: ${ratio}`,
      );
      drawWhole(state);
    },

    draw(state) {
      if (heat && heat.veiled !== state.veiled) drawWhole(state);
      drawRunners(state);
    },
  };
}
