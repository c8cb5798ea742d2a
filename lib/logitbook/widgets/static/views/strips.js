// The columns z, p, 1 − p and r as strips of bars, a row for each point, and R beside them.

import { chosenRow } from "../parts/chosen-row.js";
import { columns } from "../parts/columns.js";
import { controlRow, createSwitch } from "../parts/controls.js";
import { button, html, redraw, set, svg } from "../parts/dom.js";
import { pixelIn } from "../parts/drag.js";
import { number, short } from "../parts/format.js";
import { createFormula, keyed, math } from "../parts/formula.js";
import { CLASS_SHAPES } from "../parts/marks.js";
import { brief } from "../parts/tiles.js";

export const needs = ["data"];

// The scales are fixed, so that a bar which grows is a number which grows.
const STRIPS = [
  { name: "z", heading: "z", low: -4, high: 4, range: "−4 to 4" },
  { name: "p", heading: "p", low: 0, high: 1, range: "0 to 1" },
  { name: "q", heading: "1 − p", low: 0, high: 1, range: "0 to 1" },
  { name: "r", heading: "r", low: 0, high: 0.25, range: "0 to ¼" },
];

const rectangle = (left, top, right, bottom) =>
  `M${short(left)} ${short(top)}H${short(right)}V${short(bottom)}H${short(left)}Z`;
const text = (x, y, anchor, content, kind = "") => svg("text", { x, y, "text-anchor": anchor, class: kind }, content);

export default function strips(figure) {
  const { state } = figure;
  const body = figure.panel("strips", html("span", {}, html("b", {}, "The columns"), "one row for each point"));
  const [frame, bars] = [svg("g"), svg("g")];
  const description = "The scores, the probabilities, one minus them, r and the diagonal matrix R";
  const picture = svg("svg", { class: "lb-plot", role: "img", "aria-label": description }, frame, bars);
  body.append(picture);

  const sorted = () => state.memory.strips?.sorted === true;
  const chosen = chosenRow(figure, "strips");
  const sorter = createSwitch({ label: "Sort rows by score" }, (on) =>
    figure.remember("strips", { ...state.memory.strips, sorted: on }),
  );
  const swap = () => figure.setPoints({ X: state.points.X, y: state.points.y.map((y) => 1 - y) });
  const working = figure.panel("strips-row", html("span", {}, html("b", {}, "One row"), "uses no other row"));
  const formula = createFormula(working);
  working.append(controlRow(chosen, sorter, button({}, swap, "Swap the labels")));

  let [box, order] = [null, []];
  picture.addEventListener("click", (event) => {
    const [, y] = pixelIn(picture, event);
    const n = order[Math.floor((y - box.top) / box.pitch)];
    if (n !== undefined) chosen.choose(n);
  });

  function layOut(count) {
    // Measuring forces a layout, and a drag changes none of this.
    if (state.editing && box?.count === count) return;
    const [width, height] = [body.clientWidth, body.clientHeight];
    const em = parseFloat(getComputedStyle(body).fontSize);
    const [top, left, gap] = [1.5 * em, 2.7 * em, 0.55 * em];
    const pitch = Math.min(2.6 * em, (height - top - 1.4 * em) / Math.max(1, count));
    const bottom = top + pitch * Math.max(1, count);
    const wide = (width - left - 4 * gap - 2) / 5.4;
    const edge = (k) => left + k * (wide + gap);
    box = { count, em, top, bottom, pitch, wide, edge, right: width - 2 };

    set(picture, { viewBox: `0 0 ${width} ${height}` });
    const [over, under, middle] = [top - 0.45 * em, bottom + 1.1 * em, (edge(4) + box.right) / 2];
    redraw(
      frame,
      text(1.2 * em, over, "end", "n", "lb-tick"),
      ...STRIPS.flatMap(({ name, heading, range }, k) => [
        svg("rect", { x: edge(k), y: top, width: wide, height: bottom - top, "data-track": name }),
        text(edge(k) + wide / 2, over, "middle", heading, "lb-heading"),
        text(edge(k) + wide / 2, under, "middle", range, "lb-tick"),
      ]),
      svg("path", { d: rectangle(edge(4), top, box.right, bottom), class: "lb-frame" }),
      text(middle, over, "middle", "R", "lb-heading"),
      text(middle, under, "middle", `${count} × ${count}`, "lb-tick"),
      ...(count > 3
        ? [-1, 1].map((side) => text(middle + 0.35 * side * wide, (top + bottom) / 2 - 0.2 * side * (bottom - top), "middle", "0", "lb-tick"))
        : []),
    );
  }

  function paint(values, labels) {
    const { em, top, pitch, wide, edge, right } = box;
    const roomy = pitch > 1.05 * em;
    const inset = roomy ? 1 : 0;
    const band = (place, from, to) =>
      rectangle(from, top + place * pitch + inset, to, top + (place + 1) * pitch - inset);
    const baseline = (place) => top + (place + 0.5) * pitch + 0.3 * em;

    const marks = STRIPS.flatMap(({ name, low, high }, k) => {
      const x = (value) => edge(k) + (wide * (Math.max(low, Math.min(high, value)) - low)) / (high - low);
      const d = order.map((n, place) => band(place, x(0), x(values[name][n]))).join("");
      const numbers = (roomy ? order : []).map((n, place) => {
        const value = values[name][n];
        // A score's number stands on the side that its bar leaves free.
        const [at, anchor] = name === "z" && value > 0 ? [edge(k) + 3, "start"] : [edge(k) + wide - 3, "end"];
        return text(at, baseline(place), anchor, Math.abs(value) < 10 ? value.toFixed(2).replace("-", "−") : brief(value), "lb-entry");
      });
      return [svg("path", { d, "data-strip": name }), ...numbers];
    });

    const cell = (right - edge(4)) / order.length;
    const diagonal = order.map((n, place) => {
      const [centre, half] = [edge(4) + (place + 0.5) * cell, 2 * values.r[n] * Math.max(cell, 3)];
      return band(place, centre - half, centre + half);
    });
    marks.push(svg("path", { d: diagonal.join(""), "data-strip": "R" }));

    order.forEach((n, place) => {
      if (n === chosen.row()) {
        const d = rectangle(1, top + place * pitch, right, top + (place + 1) * pitch);
        marks.push(svg("path", { d, class: "lb-row" }));
      }
      if (!roomy) return;
      const transform = `translate(${2 * em} ${top + (place + 0.5) * pitch})scale(${em / 16})`;
      marks.push(
        text(1.35 * em, baseline(place), "end", String(n + 1), "lb-tick"),
        svg("path", { d: CLASS_SHAPES[labels[n]], class: `lb-class${labels[n]}`, transform }),
      );
    });
    redraw(bars, ...marks);
  }

  function explain({ z, p, q, r }, X, w) {
    const n = chosen.row();
    if (n < 0) return formula.show("With no points, the columns are empty.");
    const entry = (letter) => math`${html("i", {}, letter)}${html("sub", {}, String(n + 1))}`;
    const term = (j) => {
      const x = number(X[n][j - 1], 3);
      return ` ${w[j] < 0 ? "−" : "+"} ${number(Math.abs(w[j]), 3)} × ${X[n][j - 1] < 0 ? `(${x})` : x}`;
    };
    formula.show(
      math`${entry("z")} = ${w[0]}${term(1)}${term(2)} = ${keyed("contour", z[n])}`,
      math`${entry("p")} = σ(${entry("z")}) = ${keyed("class1", p[n])}`,
      math`1 − ${entry("p")} = ${keyed("class0", q[n])}`,
      math`${entry("r")} = ${p[n]} × ${q[n]} = ${keyed("hessian", r[n])}`,
    );
  }

  return {
    refit({ points }) {
      chosen.refit();
      sorter.set(sorted());
      layOut(points.y.length);
    },
    draw({ points, w }) {
      const values = columns(points.X, w);
      order = points.y.map((_, n) => n);
      if (sorted()) order.sort((a, b) => values.z[b] - values.z[a]);
      paint(values, points.y);
      explain(values, points.X, w);
    },
  };
}
