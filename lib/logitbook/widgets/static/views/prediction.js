// The change in p that the Jacobian predicts for a part of the next Newton step, against the real one.

import { columns, scores, sigmoid } from "../parts/columns.js";
import { controlRow, createSlider, within } from "../parts/controls.js";
import { html, redraw, svg } from "../parts/dom.js";
import { number, superscript } from "../parts/format.js";
import { createFormula, fraction, math } from "../parts/formula.js";
import { label, scatter } from "../parts/marks.js";
import { createPlot } from "../parts/plot.js";
import { norm } from "../solver/algebra.js";

const SHORTEST = -4; // the step is 2 to this power times Newton's, or longer

/** σ(z + k) − σ(z), as a product: subtracting would leave only round-off after a short step. */
function change(z, k) {
  const [low, high] = k < 0 ? [z + k, z] : [z, z + k];
  return -Math.sign(k) * Math.expm1(-Math.abs(k)) * sigmoid(high) * sigmoid(-low);
}

export default function prediction(figure) {
  const { state } = figure;
  const title = html("span", {}, html("b", {}, "The prediction"), "one mark for each point");
  const plot = createPlot(figure, "prediction", title, "The real change in each probability against the predicted one");
  const layer = plot.layer();
  const power = () => Math.round(within(state.memory.prediction, SHORTEST, 0, 0));
  const format = (k) => (k ? `d/${2 ** -k}` : "all of d");
  const slider = createSlider({ label: "Trial step h", min: SHORTEST, max: 0, step: 1, format }, (k) =>
    figure.remember("prediction", k),
  );
  const panel = plot.element.closest(".lb-panel");
  const formula = createFormula(panel);
  panel.append(controlRow(slider));

  function axes(reach) {
    // The axes zoom in as the steps shrink. A power of ten in the label keeps the ticks short.
    const exponent = reach > 0.05 && reach < 1e3 ? 0 : Math.floor(Math.log10(reach));
    const unit = exponent ? ` (×10${superscript(exponent)})` : "";
    const domain = [-1.12, 1.12].map((end) => (end * reach) / 10 ** exponent);
    plot.setAxes({ domain, label: `predicted Δp = RXh${unit}` }, { domain, label: `real Δp${unit}` });
    return (a, b) => plot.pixel([a / 10 ** exponent, b / 10 ** exponent]);
  }

  return {
    refit: () => slider.set(power()),

    draw({ points, run, w, position }) {
      const k = Math.floor(position);
      const [from, to = from] = run.d.slice(k, k + 2);
      const h = from.map((value, i) => 2 ** power() * (value + (position - k) * (to[i] - value)));
      const { z, r } = columns(points.X, w);
      const moves = scores(points.X, h);
      const predicted = moves.map((move, n) => r[n] * move);
      const real = moves.map((move, n) => change(z[n], move));
      const reach = Math.max(0, ...predicted.map(Math.abs), ...real.map(Math.abs));
      if (!(reach > 1e-300 && reach < 1e300)) {
        axes(1);
        layer.replaceChildren();
        return formula.show(reach <= 1e-300 ? "From here no probability changes." : "The step is too large to show.");
      }

      const pixel = axes(reach);
      const [start, end] = [[plot.left, plot.bottom], [plot.right, plot.top]];
      const angle = (Math.atan2(end[1] - start[1], end[0] - start[0]) * 180) / Math.PI;
      const pixels = predicted.map((value, n) => pixel(value, real[n]));
      const marks = [0, 1].map((y) => {
        const d = scatter(pixels.filter((_, n) => points.y[n] === y), y);
        return svg("path", { d, class: `lb-class${y}`, "data-changes": y });
      });
      redraw(
        layer,
        svg("path", { d: `M${start}L${end}`, class: "lb-band" }),
        ...marks,
        label(-Math.max(38, 22 / Math.tan((-angle * Math.PI) / 180)), -9, "real = predicted", { transform: `translate(${end})rotate(${angle})`, "text-anchor": "end" }),
      );
      const [error, size] = [norm(real.map((value, n) => value - predicted[n])), norm(predicted)];
      const share = html("b", { "data-error": "" }, number(error / size, 2));
      formula.show(math`Relative error ${fraction(math`‖Δ*p* − *RXh*‖`, math`‖*RXh*‖`)} = ${share}`);
    },
  };
}
