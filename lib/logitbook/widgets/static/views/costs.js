// The reader's own line, what it charges each point, and how it compares with Newton's.

import { html, redraw, repeat, set, svg } from "../parts/dom.js";
import { number, place } from "../parts/format.js";
import { createFormula, math } from "../parts/formula.js";
import { lineByHand } from "../parts/line-by-hand.js";
import { label, scatter } from "../parts/marks.js";
import { createPlot } from "../parts/plot.js";
import { discs, terms, total } from "../parts/terms.js";

export const needs = ["data"];

const BATCH = 20;

const margin = ({ y, z }) => (2 * y - 1) * z;
const cost = ({ loss }) => loss;

export default function costs(figure) {
  const { family, state } = figure;
  const data = figure.plots.data;
  data.element.classList.add("lb-uncaptioned");
  const showDiscs = discs(data, "lb-costs");
  const hand = lineByHand(figure, data);
  const footer = data.element.closest(".lb-panel");
  const advice = html("span", { class: "lb-on-screen" }, "Drag the two ◇ to place your line. ");
  const key = "A disc's area is its point's cost. Dashes mark p = 0.1 and 0.9.";
  footer.append(html("div", { class: "lb-costs-key" }, advice, key), hand.element);

  const title = html("span", {}, html("b", {}, "What each point pays"), math`ℓ = ln(1 + e^{−m})`);
  const plot = createPlot(figure, "costs", title, "Each point's cost against its margin");
  const [wrongSide, curve, stems] = [
    svg("rect", { class: "lb-wrong-side" }),
    svg("path", { class: "lb-cost-curve" }),
    svg("path", { class: "lb-stems" }),
  ];
  plot.layer().append(wrongSide, stems, curve);
  const [marks, notes] = [plot.layer({ class: "lb-payers" }), plot.layer()];

  const board = figure.panel("bill", html("span", {}, html("b", {}, "The total"), "lower is better"));
  const table = board.appendChild(html("div", { class: "lb-bills" }));
  const formula = createFormula(board);

  /** The costs at `w`, added up for the points on their correct side and for the rest. */
  function bill(w) {
    const all = terms(family, state.points, w);
    const right = all.filter((term) => margin(term) > 0);
    const paid = total(right, cost);
    const rest = total(all.filter((term) => !(margin(term) > 0)), cost);
    const penalty = state.settings.ridge && (state.settings.ridge * (w[1] ** 2 + w[2] ** 2)) / 2;
    return { all, correct: right.length, paid, rest, penalty, L: paid + rest + penalty };
  }

  function drawCurve(all) {
    // The axes hold still unless a blunder needs the room, so that steepness visibly spreads the points.
    const worst = Math.min(1e100, Math.max(5, ...all.map((term) => -1.1 * margin(term) || 0)));
    plot.setAxes({ domain: [-worst, 1.6 * worst], label: "margin m" }, { domain: [-0.05 * worst, 1.05 * worst], label: "cost ℓ" });
    const out = new Float64Array(3);
    const samples = Array.from({ length: 53 }, (_, k) => {
      const m = worst * (k / 20 - 1);
      family.term(m, 1, out);
      return plot.pixel([m, out[0]]);
    });
    set(curve, { d: `M${samples.join("L")}` });
    set(wrongSide, { width: plot.x(0), height: plot.bottom });
    const inView = all.filter((term) => Math.abs(margin(term)) <= 1.6 * worst);
    const pixels = inView.map((term) => plot.pixel([margin(term), term.loss]));
    const floor = plot.y(0).toFixed(2);
    set(stems, { d: pixels.map((pixel) => `M${place(pixel)}V${floor}`).join("") });
    // The classes take turns, or the one drawn last would hide the other all along the curve.
    const layers = Array.from({ length: Math.ceil(inView.length / BATCH) }, (_, batch) =>
      [0, 1].map((y) => {
        const own = pixels.filter((_, k) => Math.floor(k / BATCH) === batch && inView[k].y === y);
        return { d: scatter(own, y, all.length > 30 ? 1 : 1.6), class: `lb-class${y}` };
      }),
    );
    repeat(marks, "path", layers.flat());
    const beyond = all.filter((term) => margin(term) > 1.6 * worst).length;
    redraw(
      notes,
      label(plot.x(0) - 6, plot.top + 14, "wrong side", { "text-anchor": "end" }),
      label(plot.x(0) + 6, plot.top + 14, "correct side"),
      beyond ? label(plot.right - 5, plot.y(0) - 12, `${beyond} more →`, { "text-anchor": "end" }) : "",
    );
  }

  function row(name, sum, largest) {
    if (!sum) return [html("span", {}, name), html("span", { class: "lb-unplayed" }, "press Play")];
    const part = (kind, value) => html("span", { class: kind, style: `width:${(100 * value) / largest || 0}%` });
    const bar = html("span", { class: "lb-bar" }, part("lb-rest", sum.rest), part("lb-paid", sum.paid));
    return [html("span", {}, name), bar, html("b", { "data-bill": name }, number(sum.L))];
  }

  let coin, yours;
  return {
    refit({ run }) {
      hand.refit();
      [coin, yours] = [bill([0, 0, 0]), bill(run.w[0])];
    },
    draw({ points, w, position, last }) {
      const now = bill(w);
      showDiscs(points.X, now.all.map((term) => 2 * cost(term)));
      drawCurve(now.all);
      const largest = Math.max(coin.L, yours.L, now.L);
      redraw(
        table,
        ...row("Fair coin", coin, largest),
        ...row("Your line", yours, largest),
        ...row("Newton", position > 0 || last === 0 ? now : null, largest),
      );
      const part = (kind, value, caption) =>
        html("span", { class: "lb-part" }, number(value), html("small", {}, kind && html("span", { class: kind }), caption));
      const rest = part("lb-rest", now.rest, `${now.all.length - now.correct} not correct`);
      formula.show(
        math`L = ∑ℓ_n = ${rest} + ${part("lb-paid", now.paid, `${now.correct} correct`)}`,
        now.penalty && math`+ ${part("", now.penalty, "penalty")}`,
      );
    },
  };
}
