// One weight written out at each step, with its correct digits marked, beside the error.

import { distance, MOST_DIGITS, polished } from "../parts/accuracy.js";
import { html, redraw } from "../parts/dom.js";
import { number } from "../parts/format.js";
import { createFormula, math } from "../parts/formula.js";

const ROWS = 8;
const FLOOR = 10 ** -MOST_DIGITS;

const inFull = (value) => value.toFixed(MOST_DIGITS).replace("-", "−");

/** `value`, with the digits that it shares with `goal` marked. */
function written(value, goal) {
  if (Math.abs(value) >= 1e4) return [number(value, 3)];
  const [text, wanted] = [inFull(value), Math.abs(value - goal) < 1 ? inFull(goal) : ""];
  const differs = [...text].findIndex((digit, i) => digit !== wanted[i]);
  const cut = differs < 0 ? text.length : differs;
  return [html("b", {}, text.slice(0, cut)), text.slice(cut)];
}

export default function digits(figure) {
  const title = html("span", {}, html("b", {}, "Correct digits"), "are underlined");
  const body = figure.panel("digits", title);
  const rows = html("tbody");
  const heads = ["step", figure.family.names.at(-1), "error e"].map((name) => html("th", { scope: "col" }, name));
  body.append(html("table", {}, html("thead", {}, html("tr", {}, ...heads)), rows));
  const formula = createFormula(body);
  let [best, errors, shown] = [null, null, null];

  return {
    refit(state) {
      best = polished(figure.family, state);
      errors = best && state.run.w.map((w) => distance(w, best));
      shown = null;
    },

    draw(state) {
      const { run, step } = state;
      // The errors are the lesson, so they appear with the first step taken.
      const veiled = state.veiled && state.reached === 0 && step === 0;
      if (shown === `${step} ${veiled}`) return;
      shown = `${step} ${veiled}`;
      const first = Math.max(0, step + 1 - ROWS);
      const row = (w, j) => {
        const e = errors?.[first + j];
        const size = e < FLOOR ? `< ${number(FLOOR)}` : errors ? number(e, 2) : "none";
        const cells = [[String(first + j)], written(w.at(-1), veiled ? NaN : best?.at(-1)), [veiled ? "?" : size]];
        return html("tr", {}, ...cells.map((content) => html("td", {}, ...content)));
      };
      redraw(rows, ...run.w.slice(first, step + 1).map(row));
      if (veiled) return formula.show(math`e = ‖*w* − *w*^∗‖`);
      if (!errors) return formula.show("With no single minimum, there is no error to measure.");
      const [before, now] = [errors[step - 1], errors[step]];
      const ratio = now / before ** 2;
      if (now < FLOOR) formula.show("What error is left is lost in rounding.");
      else if (!step || !Number.isFinite(ratio)) formula.show(math`e = ‖*w* − *w*^∗‖ = ${now}`);
      else formula.show(math`e_{new} = C e^2:`, math`${now} = ${ratio} × (${before})^2`);
    },
  };
}
