// The terms (pₙ − yₙ)xₙ of the gradient as arrows, head to tail. The gap that they leave is g.

import { controlRow, createChoice, oneOf } from "../parts/controls.js";
import { html, svg } from "../parts/dom.js";
import { number } from "../parts/format.js";
import { column, createFormula, keyed, math } from "../parts/formula.js";
import { CLASS_SHAPES, label } from "../parts/marks.js";
import { createPlot } from "../parts/plot.js";
import { extent, padded } from "../parts/scales.js";
import { terms, total } from "../parts/terms.js";

export const needs = ["data"];

const PAIRS = ["01", "02", "12"];
const FEW = 12; // more points than this go unnumbered
const ENTRIES = [0, 1, 2];

/** A line with a filled head that shrinks with a short arrow. */
function arrow([x, y], [u, v], attributes, size = 9) {
  const length = Math.hypot(u - x, v - y);
  const head = Math.min(size, 0.6 * length);
  const turn = `translate(${u} ${v})rotate(${(Math.atan2(v - y, u - x) * 180) / Math.PI})`;
  return svg(
    "g",
    attributes,
    svg("line", { x1: x, y1: y, x2: u, y2: v }),
    svg("path", { d: `M1 0l${-head} ${0.42 * head}v${-0.84 * head}Z`, transform: turn }),
  );
}

export default function residuals(figure) {
  const { family, state } = figure;
  const data = figure.plots.data;
  const tags = data.layer({ class: "lb-overlay", "aria-hidden": "true" });
  const title = html("span", {}, html("b", {}, "The arrows"), math`(p_n − y_n)*x*_n`, ", head to tail");
  const plot = createPlot(figure, "residuals", title, "One arrow for each point, head to tail, and the gap that they leave");
  const layer = plot.layer();
  const options = PAIRS.map((pair) => [pair, [...pair].join(" and ")]);
  const choice = createChoice({ label: "Entries", options }, (pair) => figure.remember("residuals", pair));
  plot.element.closest(".lb-panel").append(controlRow(choice));
  const key = html("div", { class: "lb-residuals-key" }, "Each point shows its number and ", math`p_n − y_n`, ".");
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
    const links = pulls.map((term) => ({ ...term, pull: term.x.map((x) => term.residual * x || 0) }));
    const { ridge } = state.settings;
    if (ridge) links.push({ n: "penalty", pull: [0, ridge * w[1], ridge * w[2]] });
    let head = [0, 0, 0];
    for (const link of links) {
      link.tail = head;
      link.head = head = head.map((value, i) => value + link.pull[i]);
    }
    return { links, g: head };
  }

  function tagPoints(links, chosen) {
    const shown = links.filter((link) => link.x && (links.length <= FEW || link === chosen));
    tags.replaceChildren(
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
    const taken = segments.flatMap((ends) => Array.from({ length: 21 }, (_, k) => [...along(ends, k / 20), 9.5]));
    return names.flatMap((name, k) => {
      const [[x, y], [u, v]] = segments[k];
      const length = Math.hypot(u - x, v - y);
      if (!name || length < 14) return [];
      const places = [0.5, 0.3, 0.7, 0.15, 0.85].flatMap((t) =>
        [11, -11].map((side) => along(segments[k], t).map((value, i) => value + (side * [v - y, x - u][i]) / length)),
      );
      const place = places.find(([a, b]) => taken.every(([c, d, gap]) => Math.hypot(a - c, b - d) > gap));
      if (!place) return [];
      taken.push([...place, 13]);
      return [label(place[0], place[1] + 4, name, { "text-anchor": "middle", "font-weight": name === "g" ? 700 : 400 })];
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
    layer.replaceChildren(
      state.position > 0 ? svg("path", { class: "lb-opening-chain", d: `M${ghost.join("L")}` }) : "",
      ...links.map((link, k) =>
        arrow(...segments[k], { "data-pull": link.n, class: `lb-pull lb-pull${link.y ?? ""}${link === chosen ? " lb-chosen" : ""}` }),
      ),
      arrow(origin, pixel(g), { class: "lb-pull lb-gap" }, 13),
      svg("circle", { cx: origin[0], cy: origin[1], r: 4, class: "lb-origin" }),
      ...numerals([[origin, pixel(g)], ...segments], ["g", ...(few ? links.map(({ x, n }) => (x ? String(n + 1) : "λ")) : [])]),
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
