// One entry of g or H as a sum, as a matrix product and as NumPy. A factor lights up in all three.

import { columns } from "../parts/columns.js";
import { controlRow, createChoice, oneOf } from "../parts/controls.js";
import { button, html, redraw } from "../parts/dom.js";
import { number } from "../parts/format.js";
import { math } from "../parts/formula.js";
import { abridged, brief, createTiles, WEIGHTS } from "../parts/tiles.js";
import { byMatrices, bySums, slipped } from "../parts/two-routes.js";

const QUANTITIES = [["H", "Hessian"], ["g", "Gradient"]];
const FACTORS = ["middle", "left", "right", "sum"];

export default function notations(figure) {
  const { state } = figure;
  const note = html("span");
  const body = figure.panel("notations", html("span", {}, html("b", {}, "Three notations"), note));
  const [symbols, terms, code] = [html("span"), html("span", { class: "lb-terms" }), html("span", { class: "lb-code" })];
  const product = html("div", { class: "lb-product" });
  const entry = html("div", { class: "lb-entry-value" });
  const tiles = {
    result: createTiles("result", "newton"),
    left: createTiles("left", "gradient"),
    middle: createTiles("middle", "hessian"),
    right: createTiles("right", "contour"),
  };
  const line = (name, ...content) =>
    html("div", { class: "lb-notation", role: "group", "aria-label": name }, html("b", { "aria-hidden": "true" }, name), ...content);

  function chosen() {
    const { of, i, j, factor } = state.memory.notations ?? {};
    const hessian = of !== "g";
    const allowed = FACTORS.filter((name) => hessian || name !== "right");
    return { of: hessian ? "H" : "g", i: oneOf(i, WEIGHTS), j: oneOf(j, WEIGHTS), factor: oneOf(factor, allowed) };
  }
  const choose = (key) => (value) => figure.remember("notations", { ...chosen(), [key]: value });
  const indices = WEIGHTS.map((k) => [k, String(k)]);
  const controls = {
    of: createChoice({ label: "Show", options: QUANTITIES }, choose("of")),
    i: createChoice({ label: "Row i", options: indices }, choose("i")),
    j: createChoice({ label: "Column j", options: indices }, choose("j")),
  };
  body.append(
    controlRow(...Object.values(controls)),
    line("Sum", symbols, terms),
    line("Matrix", product, entry),
    line("Code", code),
  );

  const factor = (name, content) => button({ "data-factor": name }, () => choose("factor")(name), content);
  const light = (name) => (body.dataset.lit = name ?? chosen().factor);
  body.addEventListener("pointerover", ({ target }) => light(target.closest("[data-factor]")?.dataset.factor));
  body.addEventListener("pointerleave", () => light());
  for (const name of ["left", "middle", "right"]) tiles[name].element.dataset.factor = name;

  function write({ of, i, j }, slip) {
    const sub = (text) => html("sub", {}, text);
    const x = (k) => math`x${html("sub", {}, html("i", {}, "n"), String(k))}`;
    const sign = (text) => html("span", { class: "lb-sign" }, text);
    const sigma = factor("sum", math`Σ_n`);
    const [result, left, middle, right] = Object.values(tiles).map(({ element }) => element);
    const dot = () => html("span", { class: "lb-sign", "data-factor": "sum" }, "·");
    tiles.left.above.replaceChildren(factor("left", math`*X*^⊤`));
    tiles.result.above.replaceChildren(of === "H" ? math`*H*` : math`*g*`);
    if (of === "g") {
      symbols.replaceChildren(math`g${sub(String(i))} = `, sigma, factor("left", x(i)), factor("middle", math`(p_n − y_n)`));
      tiles.middle.above.replaceChildren(factor("middle", math`*p* − *y*`));
      product.replaceChildren(result, sign("="), left, dot(), middle);
      code.replaceChildren(html("span", {}, "g = ", factor("left", "X.T"), factor("sum", "@"), factor("middle", "(p - y)")));
      return;
    }
    symbols.replaceChildren(math`H${sub(`${i}${j}`)} = `, sigma, factor("left", x(i)), factor("middle", math`r_n`), factor("right", x(j)));
    tiles.middle.above.replaceChildren(factor("middle", slip ? math`diag(*p*)` : math`*R*`));
    tiles.right.above.replaceChildren(factor("right", math`*X*`));
    product.replaceChildren(result, sign("="), left, dot(), middle, sign("·"), right);
    code.replaceChildren(
      html("span", {}, slip ? "r = p;" : "r = p * (1 - p);"),
      html("span", {}, "H = ", factor("left", "X.T"), factor("sum", "@"), "(", factor("middle", "r[:, None]"), "*", factor("right", "X"), ")"),
    );
  }

  let written = "";
  return {
    refit({ settings }) {
      const now = chosen();
      redraw(note, html("span", { class: "lb-on-screen" }, "point at a factor, or press it"), settings.ridge ? " (the ridge is left out)" : "");
      for (const [key, control] of Object.entries(controls)) control.set(now[key]);
      controls.j.element.style.display = now.of === "g" ? "none" : "";
      // Writing the buttons afresh would take the focus from the one just pressed.
      const key = `${now.of} ${now.i} ${now.j} ${slipped(state)}`;
      if (key !== written) write(now, slipped(state));
      written = key;
      for (const token of body.querySelectorAll("button[data-factor]")) {
        token.setAttribute("aria-pressed", token.dataset.factor === now.factor);
      }
      light();
    },

    draw({ points, w }) {
      const { of, i, j } = chosen();
      const [hessian, slip] = [of === "H", slipped(state)];
      const { p, q, r } = columns(points.X, w);
      const [N, samples] = [p.length, abridged(p.length)];
      const x = (n, k) => (k ? points.X[n][k - 1] : 1);
      const residual = (n) => (points.y[n] ? -q[n] : p[n]);
      const pick = ([g, H], a, b) => (hessian ? H[a][b] : g[a]);
      const [summed, multiplied] = [bySums(points)(w), byMatrices(points, slip)(w)];

      const part = (name, value) => html("span", { "data-factor": name }, value < 0 ? `(${brief(value)})` : brief(value));
      const term = (n) =>
        n === null
          ? ["⋯"]
          : [part("left", x(n, i)), " × ", ...(hessian ? [part("middle", r[n]), " × ", part("right", x(n, j))] : [part("middle", residual(n))])];
      const total = (route, value) => html("b", { "data-total": route }, number(value));
      redraw(
        terms,
        ...samples.map((n, k) => html("span", {}, k ? html("span", { "data-factor": "sum" }, "+") : "=", " ", ...term(n), " ")),
        html("span", {}, "= ", total("sums", pick(summed, i, j))),
      );

      const across = hessian ? WEIGHTS : [0];
      tiles.result.show(WEIGHTS, across, (a, b) => pick(multiplied, a, b), (a, b) => a === i && (!hessian || b === j));
      tiles.left.show(WEIGHTS, samples, (k, n) => x(n, k), (k) => k === i);
      if (hessian) {
        tiles.middle.show(samples, samples, (a, b) => (a === b ? (slip ? p : r)[a] : null), () => true);
        tiles.right.show(samples, WEIGHTS, x, (_, k) => k === j);
      } else tiles.middle.show(samples, [0], residual, () => true);
      const shapes = { result: [3, across.length], left: [3, N], middle: [N, hessian ? N : 1], right: [N, 3] };
      for (const [name, shape] of Object.entries(shapes)) redraw(tiles[name].below, shape.join(" × "));
      redraw(entry, `Entry ${hessian ? `(${i}, ${j})` : i} of the product is `, total("matrices", pick(multiplied, i, j)));
    },
  };
}
