// The chain rule for p(z(w)) as blocks with their true shapes, in either layout.

import { chosenRow } from "../parts/chosen-row.js";
import { columns } from "../parts/columns.js";
import { controlRow, createChoice, oneOf } from "../parts/controls.js";
import { html, redraw } from "../parts/dom.js";
import { number } from "../parts/format.js";
import { createFormula, fraction, keyed, math } from "../parts/formula.js";
import { abridged, createTiles, WEIGHTS } from "../parts/tiles.js";

export const needs = ["data"];

const LAYOUTS = [["numerator", "Numerator"], ["denominator", "Denominator"]];

export default function chain(figure) {
  const { state } = figure;
  const note = html("span");
  const body = figure.panel("chain", html("span", {}, html("b", {}, "The chain rule"), note));
  const [whole, outer, inner] = [createTiles("J", "newton"), createTiles("R", "hessian"), createTiles("X", "contour")];
  const product = body.appendChild(html("div", { class: "lb-product" }));
  const formula = createFormula(body);
  const chosen = chosenRow(figure, "chain");
  const layout = () => oneOf(state.memory.chain?.layout, LAYOUTS.map(([name]) => name));
  const choice = createChoice({ label: "Layout", options: LAYOUTS }, (name) =>
    figure.remember("chain", { ...state.memory.chain, layout: name }),
  );
  body.append(controlRow(choice, chosen));
  let arranged = "";

  return {
    refit({ points }) {
      chosen.refit();
      choice.set(layout());
      const N = points.y.length;
      if (arranged === `${layout()} ${N}`) return;
      arranged = `${layout()} ${N}`;
      const down = layout() === "numerator";
      note.textContent = down ? "outputs run down, and the outer factor is on the left" : "outputs run across, and the outer factor is on the right";
      const derivative = (output, input) => {
        const [top, bottom] = [output, input].map((letter) => html("b", {}, letter));
        return down ? fraction(math`∂${top}`, math`∂${bottom}^⊤`) : fraction(math`∂${top}^⊤`, math`∂${bottom}`);
      };
      redraw(whole.above, math`${derivative("p", "w")}`);
      redraw(outer.above, math`${derivative("p", "z")} = *R*`);
      redraw(inner.above, down ? math`${derivative("z", "w")} = *X*` : math`${derivative("z", "w")} = *X*^⊤`);
      whole.below.textContent = inner.below.textContent = down ? `${N} × 3` : `3 × ${N}`;
      outer.below.textContent = `${N} × ${N}`;
      const [first, second] = down ? [outer, inner] : [inner, outer];
      product.replaceChildren(whole.element, html("span", {}, "="), first.element, html("span", {}, "·"), second.element);
    },

    draw({ points, w }) {
      const [n, down] = [chosen.row(), layout() === "numerator"];
      const { r } = columns(points.X, w);
      const samples = abridged(r.length, n);
      const x = (m, j) => (j ? points.X[m][j - 1] : 1);
      const oriented = (tiles, entry) =>
        down
          ? tiles.show(samples, WEIGHTS, entry, (m) => m === n)
          : tiles.show(WEIGHTS, samples, (j, m) => entry(m, j), (_, m) => m === n);
      oriented(whole, (m, j) => r[m] * x(m, j));
      oriented(inner, x);
      outer.show(samples, samples, (a, b) => (a === b ? r[a] : null), (a) => a === n);
      if (n < 0) return formula.show("With no points, the blocks are empty.");

      const triple = (colour, factor) => {
        const entries = keyed(colour, `(${WEIGHTS.map((j) => number(factor * x(n, j), 3)).join(", ")})`);
        return down ? entries : math`${entries}^⊤`;
      };
      const factors = [keyed("hessian", r[n]), triple("contour", 1)];
      if (!down) factors.reverse();
      formula.show(
        math`${down ? "Row" : "Column"} ${String(n + 1)}: ${triple("newton", r[n])}`,
        math`= ${factors[0]} × ${factors[1]}`,
      );
    },
  };
}
