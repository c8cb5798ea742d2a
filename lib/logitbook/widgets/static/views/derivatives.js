// Newton's method on a reader's derivatives, beside the right ones. It reads `run.own`, which
// widgets/derivatives.py supplies.

import { correctDigits, MOST_DIGITS } from "../parts/accuracy.js";
import { curve, DIAMOND, DISC, key, RING, spots, upTo } from "../parts/curves.js";
import { html } from "../parts/dom.js";
import { number } from "../parts/format.js";
import { column, createFormula, math, matrix } from "../parts/formula.js";
import { label } from "../parts/marks.js";
import { createPlot } from "../parts/plot.js";

export const needs = ["data"];

const [YOURS, RIGHT] = ["lb-yours", "lb-right lb-dashed"];
const CEILING = 1000; // times the first loss: room to see a climb without flattening the fall
const RECORDING =
  "This is a recording: you can play it and step through it. " +
  "Editing the functions or the points needs Jupyter, because this page cannot run Python.";

/** With no kernel, a refit would quietly put the book's derivatives in place of the reader's. */
function freeze({ state, toolbar, plots }) {
  for (const name of ["run", "points", "settings"]) {
    const recorded = state[name];
    Object.defineProperty(state, name, { get: () => recorded, set() {} });
  }
  for (const tool of toolbar.querySelectorAll(":scope > :is(.lb-segments, .lb-hint)")) tool.remove();
  toolbar.prepend(html("div", { class: "lb-hint" }, RECORDING));
  plots.data.element.parentElement.inert = true;
}

function pairedPlot(figure, name, heading, description) {
  const title = html("span", {}, html("b", {}, heading), key(YOURS, "yours", DISC), key(RIGHT, "right", DIAMOND));
  const plot = createPlot(figure, name, title, description);
  const layer = plot.layer();
  let [series, note] = [[], ""];
  return {
    place(yours, right, axis, remark = "") {
      const span = Math.max(yours.length - 1, right.length - 1, 5);
      plot.setAxes({ domain: [-0.05 * span, 1.05 * span], label: "Newton step", kind: "integer" }, axis);
      const pixels = (values) => values.map((value, k) => plot.pixel([k, value]));
      series = [[pixels(right), RIGHT, DIAMOND], [pixels(yours), YOURS, DISC]];
      note = remark;
    },
    show({ position, last, veiled }) {
      layer.replaceChildren();
      for (const [pixels, kind, shape] of series) {
        // The right run goes on to its end when the reader's has stopped early.
        const reached = position === last && !veiled ? pixels.length : position;
        const walked = upTo(pixels, reached);
        layer.append(
          ...(veiled ? [] : [curve(plot, pixels, { class: `${kind} lb-ahead` })]),
          curve(plot, walked, { class: kind }),
          ...spots(plot, pixels.slice(0, Math.floor(reached) + 1), shape, { class: kind }),
          ...(kind === YOURS ? spots(plot, walked.slice(-1), RING, { class: kind }) : []),
        );
      }
      const here = upTo(series[1][0], position).at(-1);
      const text = note || (here && !plot.contains(here) ? "yours is off the chart" : "");
      if (text) layer.append(label(plot.right - 6, plot.top + 15, text, { "text-anchor": "end" }));
    },
  };
}

/** A reader's entries against the right ones, with those that differ marked. */
function comparison(symbol, arrange, yours, { right, wrong, exact }) {
  const marked = (value, bad) => {
    if (Array.isArray(value)) return value.map((entry, i) => marked(entry, bad[i]));
    return bad ? html("span", { class: "lb-wrong" }, number(value, 3)) : value;
  };
  const side = (...content) => html("span", { class: "lb-side" }, ...content);
  if (!wrong.flat().some(Boolean)) {
    return html("span", {}, side(math`your ${symbol} = ${arrange(yours)}`), " ", side(exact ? "is right" : "is too small to judge"));
  }
  return html(
    "span",
    {},
    side(math`your ${symbol} = ${arrange(marked(yours, wrong))}`),
    " ",
    side(math`but should be ${arrange(right)}`),
  );
}

export default function derivatives(figure) {
  if (!figure.state.run.own) {
    figure.panel("derivatives", "The “derivatives” view needs a DerivativesWidget.");
    return {};
  }
  if (figure.root.closest(".lb-host")) freeze(figure);
  const losses = pairedPlot(figure, "own-loss", "The loss", "The loss at each step of both runs");
  const digits = pairedPlot(figure, "own-digits", "Correct digits", "Correct digits at each step of both runs");
  const heading = html("b");
  const body = figure.panel("derivatives", heading);
  const formula = createFormula(body);
  const notes = html("div", { class: "lb-notes", "aria-live": "polite" });
  body.append(notes);
  let shown = null;

  return {
    refit({ run, veiled, reached }) {
      const { own } = run;
      // The axes too could give the ending away, so they fit only the step under way and those before.
      const seen = (values) => (veiled ? values.slice(0, reached + 2) : values);
      const all = [...seen(run.loss), ...seen(own.right.loss)];
      const [low, high] = [Math.min(...all), Math.min(Math.max(...all), CEILING * run.loss[0])];
      const log = high > 30 * low && low > 0;
      const domain = log ? [low / 2, 3 * high] : [0, 1.2 * high || 1];
      const placed = (values) => values.map((L) => Math.min(L, 1e6 * domain[1]));
      losses.place(placed(seen(run.loss)), placed(seen(own.right.loss)), { domain, label: "L", kind: log ? "log" : "linear" });
      digits.place(
        seen(own.error).map(correctDigits),
        seen(own.right.error).map(correctDigits),
        { domain: [-1, MOST_DIGITS + 1], label: "digits", kind: "integer" },
        run.minimum ? "" : "no single minimum to measure from",
      );
      shown = null;
    },

    draw(state) {
      const { run, step, veiled } = state;
      losses.show(state);
      digits.show(state);
      if (shown === `${step} ${veiled}`) return;
      shown = `${step} ${veiled}`;
      const [found, foundH] = ["gradient", "hessian"].map((name) => run.own.checks[name][step]);
      heading.textContent = found ? `Your derivatives at step ${step}` : "Your derivatives";
      formula.element.hidden = !found;
      if (found) {
        formula.show(
          comparison(math`*g*`, column, run.gradient[step], found),
          comparison(math`*H*`, matrix, run.hessian[step], foundH),
        );
      }
      const lines = veiled && found ? [] : run.own.notes;
      // Rewriting the same words would have a screen reader say them again.
      if (notes.textContent !== lines.join("")) notes.replaceChildren(...lines.map((line) => html("div", {}, line)));
    },
  };
}
