// The quadratic model at the current iterate against the loss itself: from above, and along the
// step. Both panels zoom in with the run, so the loss is seen to become its model.

import { curve, DIAMOND, DISC, key, RING, spots } from "../parts/curves.js";
import { html, redraw, svg } from "../parts/dom.js";
import { number, weightUnit } from "../parts/format.js";
import { createFormula, math } from "../parts/formula.js";
import { levelCurves } from "../parts/levels.js";
import { label } from "../parts/marks.js";
import { createPlot } from "../parts/plot.js";
import { padded, spaced } from "../parts/scales.js";
import { moved } from "../solver/step.js";

const RADII = [1.5, 1, 0.5]; // of the model's contours, in units of the decrement
const [BEHIND, BEYOND] = [-0.25, 2.25];
const RESOLUTION = 1e-11; // a smaller share of the loss than this would be drawn as noise
const [LOSS, MODEL] = ["lb-loss", "lb-model lb-dashed"];

/** The model at iterate k with w₀ at its best, or null if it has no bottom that can be drawn. */
function bowl(run, k) {
  const [H, d, nu] = [run.hessian[k], run.d[k], run.decrement[k]];
  // Minimising over u₀ leaves the Schur complement as the curvature in (u₁, u₂).
  const [a, b, c] = [[1, 1], [1, 2], [2, 2]].map(([i, j]) => H[i][j] - (H[i][0] * H[0][j]) / H[0][0]);
  const det = a * c - b * b;
  const reach = [c, a].map((other) => nu * Math.sqrt(other / det));
  if (!(a > 1e-11 * H[1][1] && c > 1e-11 * H[2][2] && det > 1e-11 * a * c)) return null;
  if (!reach.every((size) => size > 0 && size < 1e60) || !(nu < 1e60)) return null;
  const rim = (radius, angle) => {
    const u2 = radius * reach[1] * Math.sin(angle);
    return [d[1] + (radius * nu * Math.cos(angle)) / Math.sqrt(a) - (b / a) * u2, d[2] + u2];
  };
  return { reach, rim };
}

/** How well a promised `fall` was kept, when the loss changed by `got`. */
function kept(when, got, fall) {
  const share = `${number((-100 * got) / fall, 4)}%`;
  return got <= 0 ? math`${when} it fell ${-got}: ${share} of the promise` : math`${when} it rose by ${got}`;
}

export default function model(figure) {
  const keys = () => [key(LOSS, "loss L"), key(MODEL, "model q")];
  const title = (name) => html("span", {}, html("b", {}, name), ...keys());
  const above = createPlot(figure, "model", title("From above"), "Contours of the loss and of its quadratic model");
  const along = createPlot(figure, "section", title("Along the step"), "The loss and its model along the step");
  const contours = levelCurves(figure, above);
  const [ellipses, section] = [above.layer(), along.layer()];
  const [walker, climber] = [above.layer(), along.layer()];
  const formula = createFormula(along.element.closest(".lb-panel"));
  let shown = null;

  function drawAbove({ run, points, settings, source }, k, { reach, rim }) {
    const [w, d, fall] = [run.w[k], run.d[k], run.decrement[k] ** 2 / 2];
    const axis = (i, name, remark = "") => ({
      domain: [d[i] - 1.65 * reach[i - 1], d[i] + 1.65 * reach[i - 1]],
      label: `change in ${name}${weightUnit(source.axes[i - 1])}${remark}`,
    });
    above.setAxes(axis(1, "w₁", ", with w₀ at its best"), axis(2, "w₂"));
    const profile = figure.family.profile(points, settings);
    contours.show(
      (u1, u2) => profile(w[1] + u1, w[2] + u2) - run.loss[k],
      () => RADII.map((radius) => fall * (radius ** 2 - 1)),
    );
    const [here, bottom] = [above.pixel([0, 0]), above.pixel(d.slice(1))];
    const ring = (radius) => spaced([0, 2 * Math.PI], 65).map((angle) => above.pixel(rim(radius, angle)));
    const side = here[1] > bottom[1] ? 1 : -1;
    const centred = { "text-anchor": "middle" };
    redraw(
      ellipses,
      ...RADII.map((radius) => curve(above, ring(radius), { class: MODEL, "data-radius": radius })),
      curve(above, [here, bottom], { class: "lb-model" }),
      ...spots(above, [here], DISC, { class: LOSS, "data-mark": "here" }),
      ...spots(above, [bottom], DIAMOND, { class: "lb-model", "data-mark": "bottom" }),
      label(here[0], here[1] + 4 + 17 * side, `step ${k}`, centred),
      label(bottom[0], bottom[1] + 4 - 15 * side, "bottom of q", centred),
    );
  }

  function drawAlong({ run, veiled, reached, editing }, k, change) {
    const untried = veiled && k >= reached;
    const fall = run.decrement[k] ** 2 / 2;
    const got = change(1);
    const top = Math.max(0.75 * fall, Math.min(got, 5 * fall) || 0);
    along.setAxes(
      { domain: [BEHIND, BEYOND], label: "t, in the move td" },
      { domain: padded([-1.45 * fall, top], 0.06), label: "change in L" },
    );
    const line = (height) => spaced([BEHIND, BEYOND], editing ? 21 : 41).map((t) => along.pixel([t, height(t)]));
    const [promise, outcome] = [along.pixel([1, -fall]), along.pixel([1, got])];
    const lower = Math.max(promise[1], Math.min(outcome[1] || 0, along.bottom - 22));
    redraw(
      section,
      svg("path", { class: "lb-frame", d: `M${along.left} ${along.y(0)}H${along.right}` }),
      curve(along, line(change), { class: LOSS, "data-mark": "loss" }),
      curve(along, line((t) => fall * t * (t - 2)), { class: MODEL, "data-mark": "parabola" }),
      ...spots(along, [along.pixel([0, 0]), ...(untried ? [] : [outcome])], DISC, { class: LOSS }),
      ...spots(along, [promise], DIAMOND, { class: "lb-model", "data-mark": "promise" }),
      label(promise[0], lower + 17, "the full step", { "text-anchor": "middle" }),
    );
    const promised = math`Promised fall: ½ν^2 = ${fall}`;
    if (!untried) return [promised, kept("In fact", got, fall)];
    // Until the reader takes this step, the one that led here has the only result to show.
    if (run.t[k - 1] !== 1) return [promised];
    return [promised, kept("Last time", run.loss[k] - run.loss[k - 1], run.decrement[k - 1] ** 2 / 2)];
  }

  function drawNothing(reason) {
    contours.clear();
    for (const [plot, layer] of [[above, ellipses], [along, section]]) {
      plot.setAxes({ domain: [-1, 1], label: "" }, { domain: [-1, 1], label: "" });
      layer.replaceChildren(label(plot.left + 8, plot.top + 17, "nothing to draw"));
    }
    formula.show(reason);
  }

  function build(state, wanted) {
    const { run, points, settings, veiled } = state;
    const visible = (k) => run.decrement[k] ** 2 / 2 > RESOLUTION * Math.abs(run.loss[k]);
    const drawable = (k) => points.y.length && visible(k) && bowl(run, k);
    let k = wanted;
    while (k > 0 && !drawable(k)) k--;
    const shape = drawable(k);
    const settled = run.stop === "small_decrement" && points.y.length && !visible(wanted);
    const reason = settled ? "the fall is too small to draw" : "the model has no single lowest point in reach";
    if (!shape) {
      drawNothing(`At step ${wanted} ${reason}.`);
      return { wanted, veiled };
    }
    const objective = figure.family.objective(points, settings);
    const change = (t) => objective(moved(run.w[k], t, run.d[k]))[0] - run.loss[k];
    drawAbove(state, k, shape);
    const clauses = drawAlong(state, k, change);
    formula.show(...clauses, k < wanted && html("small", {}, `This is step ${k}. At step ${wanted} ${reason}.`));
    return { wanted, veiled, k, change };
  }

  return {
    refit() {
      shown = null;
    },

    draw(state) {
      const { run, position } = state;
      const wanted = Math.floor(position);
      if (shown?.wanted !== wanted || shown.veiled !== state.veiled) shown = build(state, wanted);
      const { k, change } = shown;
      const t = change ? Math.min(1, position - k) * run.t[k] : 0;
      const ring = (plot, place) => (change ? spots(plot, [plot.pixel(place())], RING, { class: "lb-model" }) : []);
      redraw(walker, ...ring(above, () => [t * run.d[k][1], t * run.d[k][2]]));
      redraw(climber, ...ring(along, () => [t, change(t)]));
    },
  };
}
