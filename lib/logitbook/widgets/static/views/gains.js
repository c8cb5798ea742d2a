// The existence test at each step, beside the weights that settle or run off.

import { html, redraw, svg } from "../parts/dom.js";
import { apart, subscript } from "../parts/format.js";
import { createFormula, math } from "../parts/formula.js";
import { hull } from "../parts/hull.js";
import { label, trail } from "../parts/marks.js";
import { createPlot } from "../parts/plot.js";
import { extent, padded } from "../parts/scales.js";
import { dot } from "../solver/algebra.js";
import { nullSpace, RESOLVED } from "../solver/existence.js";
import { curvatures } from "../solver/step.js";

export const needs = ["data"];

const SHOWN = [0.01, 1000]; // gains beyond these sit on the edge of the plot
const DOUBT = 1e-3; // on separated data a gain can exceed 1 by less than its own round-off
const MOST_NUMBERED = 12;
const DASHES = ["2 3", "7 3", "none"];

/** At each iterate: the largest gain, whose it is, and what the test makes of it. */
function tests({ points, settings, run }) {
  const A = points.X.map((x, n) => [1, ...x].map((value) => value * (2 * points.y[n] - 1)));
  if (!A.length) return [];
  const rank = 3 - nullSpace(A, 3).length;
  return run.d.map((d, k) => {
    const gains = A.map((a) => dot(a, d));
    const gain = Math.max(...gains);
    const resolved = curvatures(run.hessian[k])[0].filter((c) => c > RESOLVED).length >= rank;
    const solved = resolved && (d.some(Boolean) || !run.gradient[k].some(Boolean));
    const verdict = settings.ridge > 0 ? "ridge" : gain > 1 ? "open" : solved && gain < 1 - DOUBT ? "proved" : "rounding";
    return { gain, n: gains.indexOf(gain), verdict };
  });
}

const VERDICTS = {
  proved: "At most 1, so a minimum exists.",
  open: "Above 1, so this step proves nothing.",
  rounding: "Round-off could decide this, so it proves nothing.",
  ridge: "The test is for steps with no ridge.",
};

export default function gains(figure) {
  const { data } = figure.plots;
  const [hulls, names] = [0, 1].map(() => data.layer({ class: "lb-overlay", "aria-hidden": "true" }));
  const heading = (name, rest) => html("span", {}, html("b", {}, name), rest);
  const growth = createPlot(figure, "growth", heading("The weights", "do they settle?"), "Each weight at each step");
  const plot = createPlot(figure, "gains", heading("The test", "largest gain, down to 0.01"), "The largest gain at each step");
  const [curves, now] = [growth.layer({ class: "lb-gains-weights" }), growth.layer()];
  const zone = plot.layer();
  const path = trail(plot, plot.layer());
  const formula = createFormula(figure.root);
  formula.element.classList.add("lb-gains-formula");
  figure.playbar.after(formula.element);
  let [results, plotted] = [[], 0];

  function drawHulls({ X, y }) {
    redraw(
      hulls,
      ...[0, 1].flatMap((k) => {
        const corners = hull(X.filter((_, n) => y[n] === k).map(data.pixel));
        const look = { class: "lb-gains-hull", style: `color:var(--lb-class${k})` };
        return corners.length ? [svg("path", { ...look, d: `M${corners.join("L")}Z` })] : [];
      }),
    );
    const numbered = X.length > MOST_NUMBERED ? [] : X.map(data.pixel);
    redraw(names, ...numbered.map(([u, v], n) => label(u + 8, v - 8, String(n + 1))));
  }

  function drawWeights(iterates) {
    const lines = [0, 1, 2].map((i) => iterates.map((w, k) => growth.pixel([k, w[i]])));
    // Each name sits at the end of its line, pushed clear of the one above.
    let free = growth.top + 11;
    const ends = lines.map((line, i) => [...line.at(-1), i]).sort((a, b) => a[1] - b[1]);
    const captions = ends.map(([x, y, i], place) => {
      const height = Math.min(Math.max(y + 4, free), growth.bottom - 4 - 12 * (2 - place));
      free = height + 12;
      return label(x + 7, height, `w${subscript(i)}`);
    });
    const paths = lines.map((line, i) => svg("path", { d: `M${line.join("L")}`, "stroke-dasharray": DASHES[i] }));
    redraw(curves, ...paths, ...captions);
  }

  function drawRun(state) {
    const { settings, run, reached } = state;
    const iterates = run.w.slice(0, reached + 1);
    const span = Math.max(10, reached);
    const steps = { domain: [-0.05 * span, 1.15 * span], label: "Newton step", kind: "integer" };
    const values = iterates.flat().map((value) => Math.max(-1e300, Math.min(1e300, value)));
    growth.setAxes(steps, { domain: padded(extent([-5, 5, ...values]), 0.12), label: "weight" });
    drawWeights(iterates);

    plot.setAxes(steps, { domain: [SHOWN[0] / 25, SHOWN[1] * 2.5], label: "gain", kind: "log" });
    const held = (gain) => Math.max(SHOWN[0], Math.min(SHOWN[1], gain));
    // At the end of a tied run round-off swallows the step. Plotted, that would look like a proof.
    const trusted = results.findLastIndex(({ gain, verdict }) => verdict !== "rounding" || gain > 1 - DOUBT);
    plotted = Math.min(iterates.length - 1, Math.max(0, trusted));
    path.place(iterates.slice(0, plotted + 1).map((_, k) => plot.pixel([k, held(results[k]?.gain || 0)])));
    const y = plot.y(1);
    redraw(
      zone,
      svg("rect", { class: "lb-gains-zone", x: 0, y, width: "100%", height: "100%" }),
      svg("path", { class: "lb-band", d: `M${plot.left} ${y}H${plot.right}` }),
      label(plot.left + 6, plot.bottom - 5, "1 or less: a minimum exists"),
    );
    zone.style.display = settings.ridge > 0 ? "none" : "";
  }

  return {
    refit(state) {
      drawHulls(state.points);
      // A step of the old run, tested on the new points, would prove nothing.
      if (!state.waiting) results = tests(state);
      drawRun(state);
    },

    draw({ position, step, w }) {
      path.show(Math.min(position, plotted));
      redraw(
        now,
        ...w.map((value) => {
          const [cx, cy] = growth.pixel([position, value]);
          return svg("circle", { cx, cy, r: 3.6, class: "lb-dot", style: "color:var(--lb-newton)" });
        }),
      );
      const result = results[step];
      formula.element.dataset.test = result?.verdict ?? "";
      if (!result) return formula.show("There are no points to test.");
      const whose = html("sub", {}, String(result.n + 1));
      formula.show(
        math`max *a*_n^⊤*d* = *a*${whose}^⊤*d* = ${result.verdict === "open" ? apart(result.gain, 1)[0] : result.gain}`,
        html("strong", {}, VERDICTS[result.verdict]),
      );
    },
  };
}
