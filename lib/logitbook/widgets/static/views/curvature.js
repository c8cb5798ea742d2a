// Which points make an entry of the Hessian, and the ellipse of its block for w₁ and w₂.

import { oneOf } from "../parts/controls.js";
import { button, html, redraw, set, svg } from "../parts/dom.js";
import { number, place } from "../parts/format.js";
import { createFormula, keyed, math } from "../parts/formula.js";
import { stepColour } from "../parts/marks.js";
import { createPlot } from "../parts/plot.js";
import { discs, terms, total } from "../parts/terms.js";
import { eigh } from "../solver/algebra.js";

export const needs = ["data"];

const ENTRIES = ["00", "01", "02", "10", "11", "12", "20", "21", "22"];
const indices = (entry) => [...entry].map(Number);

/** The moves (v₁, v₂) with vᵀHv = 1 and v₀ = 0, as a long and a short half-axis; null if some direction is flat. */
function ellipse(H) {
  const { values, vectors } = eigh([H[1].slice(1), H[2].slice(1)]);
  if (!(Math.min(...values) > Math.max(1e-100, 1e-13 * Math.max(...values)))) return null;
  const order = values[0] <= values[1] ? [0, 1] : [1, 0];
  const [a, b] = order.map((k) => vectors[k].map((value) => value / Math.sqrt(values[k])));
  return { a, b, curvatures: order.map((k) => values[k]), reach: Math.max(Math.hypot(a[0], b[0]), Math.hypot(a[1], b[1])) };
}

export default function curvature(figure) {
  const { family, state } = figure;
  const data = figure.plots.data;
  const showDiscs = discs(data, "lb-shares");
  const footer = data.element.closest(".lb-panel");
  const key = footer.appendChild(html("div", { class: "lb-shares-key" }));
  const formula = createFormula(footer);

  const entry = () => oneOf(state.memory.curvature, ENTRIES);
  const cells = ENTRIES.map((name) => button({ "data-entry": name }, () => figure.remember("curvature", name)));
  const grid = html("div", { class: "lb-entries", role: "group", "aria-label": "Entries of the Hessian" }, ...cells);
  const heading = html("span", {}, html("b", {}, "The Hessian"), html("span", { class: "lb-on-screen" }, "pick an entry"));
  figure.panel("hessian", heading).append(math`*H* =`, grid);

  const title = html("span", {}, html("b", {}, "The dashed block"), math`*v*^{⊤}*Hv* = 1 with v_0 = 0`);
  const plot = createPlot(figure, "curvature", title, "The curvature ellipse, which is long where the loss is flat");
  const layer = plot.layer();
  const curvatures = plot.element.closest(".lb-panel").appendChild(html("div", { class: "lb-curvatures" }));

  function drawShares({ points, w, settings }, H) {
    const [i, j] = indices(entry());
    const all = terms(family, points, w);
    const shares = all.map(({ r, x }) => r * x[i] * x[j]);
    // Measured against r = ¼, so that a disc keeps its meaning from one step to the next.
    const sizes = all.map(({ x }) => Math.abs(x[i] * x[j]) / 4);
    const unit = Math.max(total(sizes, Number) / sizes.length, Math.max(...sizes) / 6) / (i || j ? 2 : 1.4);
    showDiscs(points.X, shares.map((share) => share / unit));

    const [plus, minus] = [1, -1].map((sign) => total(shares, (share) => Math.max(0, sign * share)));
    const feature = (k) => (k ? math`x${html("sub", {}, math`n`, k)}` : "");
    const term = math`r_n${feature(i)}${feature(j)}`;
    const swatch = (kind) => html("span", { class: `lb-share-swatch ${kind}` });
    redraw(
      key,
      ...(i || j
        ? ["Disc area is ", term, ": ", swatch(""), "positive, ", swatch("lb-negative"), "negative."]
        : ["Disc area is ", math`r_n = p_n(1 − p_n)`, "."]),
    );
    const ridge = i && i === j && settings.ridge;
    formula.show(
      math`H${html("sub", {}, entry())} = ∑ ${term}${ridge ? " + λ" : ""}`,
      (minus || ridge) && math`= ${keyed("hessian", plus)} ${minus ? math`− ${minus}` : math`+ ${ridge}`}`,
      math`= ${H[i][j]}`,
    );
  }

  function drawEllipses({ run, position, last }, H) {
    const [first, now] = [ellipse(run.hessian[0]), ellipse(H)];
    // Room for the first ellipse to grow in. The axes give way only when they must.
    const wanted = 3 * (first?.reach ?? 1);
    const reach = now ? Math.max(1.2 * now.reach, Math.min(wanted, 8 * now.reach)) : wanted;
    const axes = (wide) => [
      { domain: [-wide * reach, wide * reach], label: "v₁, a move in w₁" },
      { domain: [-reach, reach], label: "v₂, a move in w₂" },
    ];
    // One scale for both axes, or the ellipse would lie about its shape.
    const aspect = () => (plot.right - plot.left) / (plot.bottom - plot.top) || 1;
    const assumed = aspect();
    plot.setAxes(...axes(assumed));
    if (aspect() !== assumed) plot.setAxes(...axes(aspect()));

    const outline = ({ a, b }, step, kind) => {
      const rim = Array.from({ length: 72 }, (_, k) => {
        const [cos, sin] = [Math.cos((k * Math.PI) / 36), Math.sin((k * Math.PI) / 36)];
        return plot.pixel([a[0] * cos + b[0] * sin, a[1] * cos + b[1] * sin]);
      });
      return svg("path", { d: `M${rim.map(place).join("L")}Z`, class: kind, style: `color:${stepColour(step, last)}` });
    };
    const diameter = ([u, v]) => svg("path", { class: "lb-diameter", d: `M${plot.pixel([u, v])}L${plot.pixel([-u, -v])}` });
    const earlier = run.hessian.slice(0, Math.ceil(position)).map(ellipse);
    const [x, y] = plot.pixel([0, 0]);
    redraw(
      layer,
      svg("path", { class: "lb-frame", d: `M${plot.left} ${y}H${plot.right}M${x} ${plot.top}V${plot.bottom}` }),
      ...earlier.flatMap((shape, k) => (shape?.reach < 50 * reach ? [outline(shape, k, "lb-earlier-ellipse")] : [])),
      ...(now ? [outline(now, position, "lb-ellipse"), diameter(now.a), diameter(now.b)] : []),
    );
    const [low, high] = now?.curvatures.map((value) => html("b", {}, number(value, 3))) ?? [];
    redraw(
      curvatures,
      ...(now ? ["Curvature ", low, " along, ", high, " across"] : ["No ellipse: some direction is flat"]),
    );
  }

  return {
    draw({ points, settings, w }) {
      const H = family.objective(points, settings)(w)[2];
      ENTRIES.forEach((name, k) => {
        const [i, j] = indices(name);
        const value = number(H[i][j], 3);
        redraw(cells[k], value);
        set(cells[k], { "aria-pressed": name === entry(), "aria-label": `Row ${i}, column ${j}: ${value}` });
      });
      drawShares(state, H);
      drawEllipses(state, H);
    },
  };
}
