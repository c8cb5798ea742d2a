// How hard each point pulls on its score, against its margin, beside the other losses' curves.

import { curve } from "../parts/curves.js";
import { html, redraw, repeat, svg } from "../parts/dom.js";
import { number } from "../parts/format.js";
import { createFormula, math } from "../parts/formula.js";
import { scatter } from "../parts/marks.js";
import { createPlot } from "../parts/plot.js";
import { createRoom, labelAt, textWidth } from "../parts/room.js";
import { spaced } from "../parts/scales.js";
import { terms, total } from "../parts/terms.js";

export const needs = ["data"];

const REACH = 4; // The axes hold still unless a margin or a pull needs more room.
const LARGEST = 1e100;

export default function pulls(figure) {
  const { family } = figure;
  const { data } = figure.plots;
  const spotlight = data.layer({ class: "lb-overlay", "aria-hidden": "true" });
  const title = html("span", {}, html("b", {}, "The pulls"), "one mark for each point");
  const plot = createPlot(figure, "pulls", title, "Each point's pull against its margin");
  const [curves, marks, notes] = [plot.layer(), plot.layer({ class: "lb-pullers" }), plot.layer()];
  const formula = createFormula(plot.element.closest(".lb-panel"));
  const ring = ([cx, cy]) => svg("circle", { cx, cy, r: 8, class: "lb-ring" });
  let drawn = [];

  function trace(term, y) {
    const out = new Float64Array(3);
    return spaced(plot.x.domain, 61).map((m) => {
      term((2 * y - 1) * m, y, out);
      return plot.pixel([m, Math.abs(out[1])]);
    });
  }

  function drawCurves(settings) {
    const chosen = family.chosen?.(settings);
    if (drawn[0] === plot.x && drawn[1] === chosen) return;
    drawn = [plot.x, chosen];
    // A loss need not treat the labels alike, so each label has a curve. Usually they coincide.
    const own = [0, 1].map((y) => trace(family.term, y));
    const others = (family.losses ?? []).filter((name) => name !== chosen);
    const rivals = others.map((name) => trace(family.termOf(name), 1));
    const room = createRoom(plot);
    for (const pixel of own.flat()) room.avoid(pixel, 3);
    for (const line of rivals) line.slice(1).forEach((to, k) => room.avoidLine(plot.clip(line[k], to)));
    const names = others.flatMap((name, k) => {
      const aside = textWidth(name) / 2 + 4;
      const beside = ([x, y]) => [[x + aside, y - 8], [x - aside, y + 8]];
      return labelAt(room.take(name, rivals[k].filter(plot.contains).flatMap(beside)), name);
    });
    redraw(
      curves,
      svg("rect", { class: "lb-wrong-margins", width: plot.x(0), height: plot.bottom }),
      ...rivals.map((line) => curve(plot, line, { class: "lb-other-pull" })),
      ...own.map((line) => curve(plot, line, { class: "lb-own-pull" })),
      ...names,
    );
  }

  return {
    draw({ points, settings, w }) {
      const all = terms(family, points, w)
        .map(({ n, y, z, residual }) => ({ n, y, m: (2 * y - 1) * z, pull: Math.abs(residual) }))
        .filter(({ m, pull }) => Math.abs(m) < LARGEST && pull < LARGEST);
      const worst = all.reduce((a, b) => (b.m < a.m ? b : a), all[0]);
      const left = Math.max(REACH, Math.ceil(-1.1 * (worst?.m ?? 0)));
      const top = Math.max(2, Math.ceil(1.15 * Math.max(0, ...all.map(({ pull }) => pull))));
      plot.setAxes({ domain: [-left, REACH], label: "margin m" }, { domain: [-0.06 * top, top], label: "pull |f ′|" });
      drawCurves(settings);

      const pixel = ({ m, pull }) => plot.pixel([m, pull]);
      const ofClass = (y) => all.filter((point) => point.y === y).map(pixel).filter(plot.contains);
      repeat(marks, "path", [0, 1].map((y) => ({ d: scatter(ofClass(y), y, 1.15), class: `lb-class${y}` })));
      const marked = all.some(({ m }) => m !== worst.m) ? [worst] : [];
      redraw(notes, ...marked.map(pixel).filter(plot.contains).map(ring));
      redraw(spotlight, ...marked.map(({ n }) => ring(data.pixel(points.X[n]))));
      if (!worst) return formula.show("There is no pull to show.");
      if (!marked.length) return formula.show(math`Every margin is m = ${worst.m}`);
      const times = worst.pull / (total(all, ({ pull }) => pull) / all.length);
      formula.show(
        math`Lowest margin: m = ${worst.m}`,
        math`Its pull is ${worst.pull}${times ? `, ${number(times, 2)} times the mean` : ""}`,
      );
    },
  };
}
