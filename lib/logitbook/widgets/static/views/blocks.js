// The softmax Hessian in blocks, the sum along each row of blocks, and the nine curvatures.

import { html, redraw, set, svg } from "../parts/dom.js";
import { number } from "../parts/format.js";
import { createFormula, math } from "../parts/formula.js";
import { CLASS_SHAPES } from "../parts/marks.js";
import { eigh } from "../solver/algebra.js";

const THREE = [0, 1, 2];
const ZERO = 1e-13; // as FLAT in solver/step.js: smaller than this is round-off
const DECADES = 7;
const [CELL, PITCH, LEFT, TOP] = [15, 57, 18, 20];
const [FLOOR, BAR] = [TOP + 3 * PITCH + 64, 36];

/** H without the features' units. A feature has one scale for all classes, so blocks still cancel. */
function unitless(H) {
  const size = THREE.map((j) => Math.sqrt(Math.max(...THREE.map((c) => H[3 * c + j][3 * c + j]))));
  const scale = size.map((value) => (value < 1e-150 ? 1 : value));
  return H.map((row, i) => row.map((value, j) => value / (scale[i % 3] * scale[j % 3])));
}

const text = (x, y, content, attributes = {}) => svg("text", { x, y, "text-anchor": "middle", ...attributes }, content);
const shape = (c, x, y) => svg("path", { d: CLASS_SHAPES[c], class: `lb-class${c}`, transform: `translate(${x} ${y})` });

/** One block. In `show(entry)`, `entry(i, j)` gives an entry both without units and as it stands in H. */
function createBlock(name, row, column) {
  const cells = THREE.flatMap((i) =>
    THREE.map((j) => ({ i, j, rect: svg("rect", { x: j * CELL, y: i * CELL, width: CELL - 1, height: CELL - 1 }, svg("title")) })),
  );
  const zero = svg("g");
  const element = svg(
    "g",
    { "data-block": name, transform: `translate(${LEFT + column * PITCH} ${TOP + row * PITCH})` },
    ...cells.map(({ rect }) => rect),
    svg("path", { class: "lb-frame", d: `M-1-1h${3 * CELL + 1}v${3 * CELL + 1}H-1Z` }),
    zero,
  );
  function show(entry, editing) {
    const opacities = cells.map(({ i, j, rect }) => {
      const [share, value] = entry(i, j);
      const opacity = Math.abs(share) < ZERO ? 0 : Math.max(0.01, Math.min(1, Math.sqrt(Math.abs(share))).toFixed(2));
      set(rect, { class: opacity && share < 0 ? "lb-minus" : "lb-plus", "fill-opacity": opacity });
      // No one can point at a cell during a drag, and its 108 numbers would cost a third of the frame.
      if (!editing) set(rect, { "data-value": value }).firstChild.textContent = number(opacity && value);
      return opacity;
    });
    redraw(zero, ...(opacities.some(Boolean) ? [] : [text(1.5 * CELL - 0.5, 1.5 * CELL + 4, "0")]));
  }
  return { element, show };
}

/** One bar for each eigenvalue, largest first, and a ring in place of each that is zero. */
function spectrum(values) {
  const stride = (3 * PITCH + 3 * CELL) / 9;
  return values.map((value, k) => {
    const x = LEFT + (k + 0.5) * stride;
    if (value < ZERO) return svg("circle", { cx: x, cy: FLOOR - 6, r: 5, class: "lb-null" });
    const height = Math.max(2, BAR * (1 + Math.log10(value / values[0]) / DECADES));
    return svg("rect", { x: x - 7, y: FLOOR - height, width: 14, height, class: "lb-curved" });
  });
}

export default function blocks(figure) {
  const key = (name, words) => html("span", {}, html("i", { class: `lb-swatch ${name}` }), words);
  const legend = html("span", { class: "lb-legend" }, key("lb-plus", "positive"), key("lb-minus", "negative"));
  const picture = svg("svg", { class: "lb-plot", role: "img", viewBox: `0 0 ${LEFT + 4 * PITCH - 8} ${FLOOR + 3}` });
  figure.panel("blocks", html("span", {}, html("b", {}, "The Hessian"), legend)).append(picture);
  const [grid, marks] = [svg("g"), svg("g")].map((layer) => picture.appendChild(layer));
  const rows = THREE.map((c) => [...THREE.map((e) => createBlock(`${c}${e}`, c, e)), createBlock(`sum${c}`, c, 3)]);
  const formula = createFormula(picture.closest(".lb-panel"));

  const pin = html("input", { type: "checkbox" });
  const shift = html("input", { type: "range", min: -10, max: 10 });
  const { state } = figure;
  pin.addEventListener("change", () => figure.configure({ options: { ...state.settings.options, pin: pin.checked } }));
  shift.addEventListener("input", () => {
    const start = state.settings.start ?? Array(9).fill(0);
    figure.configure({ start: start.map((value, i) => (i % 3 ? value : value - start[0] + Number(shift.value))) });
  });
  figure.toolbar.append(
    html(
      "div",
      { class: "lb-null-tools" },
      html("label", {}, pin, "Pin class 0"),
      html("label", {}, "Shift all intercepts", shift),
    ),
  );
  let shown = null;

  return {
    refit({ settings }) {
      pin.checked = Boolean(settings.options.pin);
      shift.value = settings.start?.[0] ?? 0;
      shown = null;
    },

    draw({ run, step, settings, editing }) {
      const H = run.hessian[step];
      if (H === shown) return;
      shown = H;
      const scaled = unitless(H);
      const free = settings.options.pin ? [1, 2] : THREE;
      const sum = (M, c, columns, i, j) => columns.reduce((total, e) => total + M[3 * c + i][3 * e + j], 0);
      const entries = (c, columns) => (i, j) => [scaled, H].map((M) => sum(M, c, columns, i, j));
      const first = 3 * free[0];
      const values = eigh(scaled.slice(first).map((row) => row.slice(first))).values.sort((a, b) => b - a);
      const nulls = values.filter((value) => value < ZERO).length;
      const count = `${nulls || "no"} null direction${nulls === 1 ? "" : "s"}`;
      const corners = free.map((e) => H[first][3 * e]);
      const signed = corners.map((value, k) => (k ? ` ${value > 0 ? "+" : "−"} ${number(Math.abs(value), 3)}` : number(value, 3)));
      const total = Math.abs(sum(scaled, free[0], free, 0, 0)) < ZERO ? 0 : sum(H, free[0], free, 0, 0);
      formula.show("Top left corners, first row:", math`${signed.join("")} = ${total}`);
      const middle = (k) => k * PITCH + 1.5 * CELL - 0.5;

      set(picture, { "aria-label": `The Hessian at step ${step}, in blocks. It has ${count}.` });
      const wanted = free.flatMap((c) =>
        [...free, 3].map((e) => {
          rows[c][e].show(entries(c, e < 3 ? [e] : free), editing);
          return rows[c][e].element;
        }),
      );
      if (grid.childElementCount !== wanted.length) grid.replaceChildren(...wanted);
      redraw(
        marks,
        text(LEFT + middle(3), 13, "sum"),
        ...free.flatMap((c) => [
          shape(c, LEFT + middle(c), 10),
          shape(c, 7, TOP + middle(c)),
          ...free.map((e) => text(LEFT + (e + 1) * PITCH - 6.5, TOP + middle(c) + 4, e < 2 ? "+" : "=")),
        ]),
        text(LEFT, FLOOR - BAR - 19, "Eigenvalues, on a logarithmic scale", { "text-anchor": "start", class: "lb-tick" }),
        text(LEFT + 4 * PITCH - 12, FLOOR - BAR - 4, count, { "text-anchor": "end", class: "lb-count" }),
        ...spectrum(values),
        svg("path", { class: "lb-frame", d: `M${LEFT} ${FLOOR}h${3 * PITCH + 3 * CELL}` }),
      );
    },
  };
}
