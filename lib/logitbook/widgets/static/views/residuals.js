// The terms (pₙ − yₙ)xₙ of the gradient as arrows, head to tail. The gap that they leave is g.

import { controlRow, createChoice, oneOf } from "../parts/controls.js";
import { html, redraw, svg } from "../parts/dom.js";
import { number, place } from "../parts/format.js";
import { column, createFormula, keyed, math } from "../parts/formula.js";
import { CLASS_SHAPES, label } from "../parts/marks.js";
import { createPlot } from "../parts/plot.js";
import { extent, padded, spaced } from "../parts/scales.js";
import { terms, total } from "../parts/terms.js";

export const needs = ["data"];

const PAIRS = ["01", "02", "12"];
const FEW = 12; // more points than this go unnumbered
const ENTRIES = [0, 1, 2];

/** Arrows whose heads shrink with them. Any number are two paths, which keeps a drag smooth. */
function arrows(segments, kind, size = 9) {
  const shafts = segments.map(([from, to]) => `M${place(from)}L${place(to)}`);
  const heads = segments.map(([[x, y], [u, v]]) => {
    const length = Math.hypot(u - x, v - y);
    if (length < 3) return "";
    const [a, b] = [x - u, y - v].map((value) => value * Math.min(size / length, 0.6));
    return `M${place([u, v])}l${place([a + 0.42 * b, b - 0.42 * a])}l${place([-0.84 * b, 0.84 * a])}Z`;
  });
  return svg(
    "g",
    { class: `lb-arrows ${kind}` },
    svg("path", { class: "lb-shafts", d: shafts.join("") }),
    svg("path", { class: "lb-heads", d: heads.join("") }),
  );
}

export default function residuals(figure) {
  const { family, state } = figure;
  const data = figure.plots.data;
  data.element.classList.add("lb-uncaptioned");
  const tags = data.layer({ class: "lb-overlay", "aria-hidden": "true" });
  const title = html("span", {}, html("b", {}, "The arrows"), math`(p_n − y_n)*x*_n`, ", head to tail");
  const plot = createPlot(figure, "residuals", title, "One arrow for each point, head to tail, and the gap that they leave");
  const layer = plot.layer();
  const options = PAIRS.map((pair) => [pair, [...pair].join(" and ")]);
  const choice = createChoice({ label: "Entries", options }, (pair) => figure.remember("residuals", pair));
  plot.element.closest(".lb-panel").append(controlRow(choice));
  const key = html("div", { class: "lb-residuals-key" }, "Labels give a point's number and ", math`p_n − y_n`, ".");
  data.element.closest(".lb-panel").append(key);
  const sums = figure.panel("sum", "");
  const [one, all] = [createFormula(sums), createFormula(sums)];
  const pair = () => oneOf(state.memory.residuals, PAIRS);

  let picked = null; // the point last pointed at; until then, the one with the largest residual
  for (const type of ["pointerover", "focusin"]) {
    data.element.parentElement.addEventListener(type, ({ target }) => {
      if (!target.dataset.point || state.editing) return;
      picked = Number(target.dataset.point);
      figure.invalidate();
    });
  }

  /** The arrows at `w`, class 0 first so that the chain goes out and comes back. */
  function chain(w) {
    const pulls = terms(family, state.points, w).sort((a, b) => a.y - b.y);
    const links = pulls.map(({ n, x, y, residual }) => ({ n, x, y, residual, pull: x.map((value) => residual * value || 0) }));
    const { ridge } = state.settings;
    if (ridge) links.push({ pull: [0, ridge * w[1], ridge * w[2]] });
    let head = [0, 0, 0];
    for (const link of links) {
      link.tail = head;
      link.head = head = head.map((value, i) => value + link.pull[i]);
    }
    return { links, g: head };
  }

  function tagPoints(links, chosen) {
    const shown = links.filter((link) => link.x && (links.length <= FEW || link === chosen));
    redraw(
      tags,
      ...shown.flatMap((link) => {
        const [x, y] = data.pixel(link.x.slice(1));
        const text = `${link.n + 1}: ${link.residual < 0 ? "−" : "+"}${Math.abs(link.residual).toFixed(2)}`;
        const across = Math.max(data.left + 26, Math.min(data.right - 26, x));
        const below = y < (data.top + data.bottom) / 2;
        return [
          label(across, y + (below ? 25 : -16), text, { "text-anchor": "middle" }),
          link === chosen ? svg("circle", { cx: x, cy: y, r: 11, class: "lb-chosen-point" }) : "",
        ];
      }),
    );
  }

  /** Each number goes to the first place beside its arrow that is clear of the arrows and labels. */
  function numerals(segments, names) {
    const along = ([from, to], t) => from.map((value, i) => value + t * (to[i] - value));
    const taken = segments.flatMap((ends, owner) => spaced([0, 1], 21).map((t) => [...along(ends, t), 9.5, owner]));
    return names.flatMap((name, k) => {
      const [[x, y], [u, v]] = segments[k];
      const length = Math.hypot(u - x, v - y);
      if (!name || length < 14) return [];
      const places = [0.5, 0.3, 0.7, 0.15, 0.85].flatMap((t) =>
        [11, -11].map((side) => along(segments[k], t).map((value, i) => value + (side * [v - y, x - u][i]) / length)),
      );
      const clear = ([a, b], extra) =>
        taken.every(([c, d, gap, owner]) => Math.hypot(a - c, b - d) > gap + (owner === k ? 0 : extra));
      // If it can, it stands plainly nearer to its own arrow than to any other.
      const spot = places.find((each) => clear(each, 8)) ?? places.find((each) => clear(each, 0));
      if (!spot) return [];
      taken.push([...spot, 13]);
      return [label(spot[0], spot[1] + 4, name, { "text-anchor": "middle", "font-weight": name === "g" ? 700 : 400 })];
    });
  }

  function drawChain({ links, g }, chosen) {
    const [i, j] = [...pair()].map(Number);
    // The frame keeps part of the opening chain: enough to show the arrows shrink, and no more.
    const kept = Math.max(0.3, 0.6 ** state.position);
    const before = opening.links.map((link) => link.head.map((value) => kept * value));
    const corners = [[0, 0, 0], ...before, ...links.map((link) => link.head)];
    const axis = (k) => ({ domain: padded(extent(corners.map((corner) => corner[k])), 0.14), label: `entry ${k}` });
    plot.setAxes(axis(i), axis(j));
    const pixel = (vector) => plot.pixel([vector[i], vector[j]]);
    const origin = pixel([0, 0, 0]);
    const segments = links.map((link) => [pixel(link.tail), pixel(link.head)]);
    const few = links.length <= FEW;
    const ghost = [origin, ...opening.links.map((link) => pixel(link.head))];
    redraw(
      layer,
      state.position > 0 ? svg("path", { class: "lb-opening-chain", d: `M${ghost.map(place).join("L")}` }) : "",
      arrows(segments.filter((_, k) => links[k] === chosen), `lb-chosen lb-pull${chosen?.y ?? 0}`),
      ...[0, 1, undefined].map((y) =>
        arrows(segments.filter((_, k) => links[k].y === y), `lb-pull lb-pull${y ?? "-ridge"}`),
      ),
      arrows([[origin, pixel(g)]], "lb-gap", 13),
      svg("circle", { cx: origin[0], cy: origin[1], r: 4, class: "lb-origin" }),
      ...numerals([[origin, pixel(g)], ...(few ? segments : [])], ["g", ...(few ? links.map(({ x, n }) => (x ? String(n + 1) : "λ")) : [])]),
      state.position > 0 ? label(plot.left + 6, plot.bottom - 7, "dotted: step 0", { class: "lb-label lb-aside" }) : "",
      label(plot.right - 6, plot.bottom - 7, `gap ‖g‖ = ${number(Math.hypot(...g), 3)}`, { "text-anchor": "end" }),
    );
  }

  function writeSums({ links, g }, chosen) {
    const sum = (y) => column(ENTRIES.map((i) => total(links.filter((link) => link.y === y), (link) => link.pull[i])));
    const side = (y) => {
      const shape = svg("svg", { class: "lb-icon", viewBox: "-8 -8 16 16", role: "img", "aria-label": `class ${y}` });
      shape.append(svg("path", { d: CLASS_SHAPES[y], class: `lb-class${y}` }));
      return math`${shape}${sum(y)}`;
    };
    const n = () => html("sub", {}, chosen.n + 1);
    one.show(chosen && math`(p${n()} − y${n()})*x*${n()} = ${chosen.residual} ${column(chosen.x)} = ${column(chosen.pull)}`);
    all.show(
      math`${keyed("gradient", math`*g*`)} = ${side(0)} + ${side(1)}`,
      state.settings.ridge && math`+ λ ${column([0, ...state.w.slice(1)])}`,
      math`= ${column(g)}`,
    );
  }

  let opening;
  return {
    refit({ run }) {
      opening = chain(run.w[0]);
      choice.set(pair());
    },
    draw({ w }) {
      const now = chain(w);
      const points = now.links.filter((link) => link.x);
      const largest = (a, b) => (Math.abs(b.residual) > Math.abs(a.residual) ? b : a);
      const chosen = points.find((link) => link.n === picked) ?? points.reduce(largest, points[0]);
      tagPoints(now.links, chosen);
      drawChain(now, chosen);
      writeSums(now, chosen);
    },
  };
}
