// Newton's method run twice, on the sums and on the matrix products, with the iterates side by side.

import { controlRow, createSwitch } from "../parts/controls.js";
import { html, redraw } from "../parts/dom.js";
import { number } from "../parts/format.js";
import { byMatrices, bySums, slipped } from "../parts/two-routes.js";
import { newton } from "../solver/newton.js";

const [ROWS, DIGITS] = [7, 10];

/** About the same length at any size, so that a diverging run does not widen the table. */
function written(value) {
  const places = DIGITS + 1 - Math.abs(value).toFixed(0).length;
  return (Math.abs(value) < 1e6 ? value.toFixed(places) : value.toExponential(4)).replace("-", "−");
}

/** `value`, with a mark from the first digit at which it leaves `other`. */
function compared(value, other) {
  const [own, theirs] = [value, other].map(written);
  const split = [...own].findIndex((digit, k) => digit !== theirs[k]);
  return split < 0 ? [own] : [own.slice(0, split), html("span", { class: "lb-parted" }, own.slice(split))];
}

function ending({ w, stop }) {
  const count = `${w.length - 1} step${w.length === 2 ? "" : "s"}`;
  return stop === "small_decrement" ? count : `gave up after ${count}`;
}

export default function routes(figure) {
  const body = figure.panel("routes", html("span", {}, html("b", {}, "Two routes"), "each runs Newton by itself"));
  const headings = ["Step", "w₁ by sums", "w₁ by matrices", "Largest gap"];
  const [rows, totals] = [html("tbody"), html("div", { class: "lb-totals" })];
  const head = html("thead", {}, html("tr", {}, ...headings.map((name) => html("th", { scope: "col" }, name))));
  const slip = createSwitch({ label: "Forget 1 − p in the matrix route" }, (on) => figure.remember("routes", on));
  body.append(html("div", { class: "lb-iterates" }, html("table", {}, head, rows)), totals, controlRow(slip));
  let [inputs, sums, matrices, drawn] = [[], null, null, ""];

  function run(route, { points, settings }) {
    const { ridge, start, line_search: lineSearch } = settings;
    const shared = figure.family.objective(points, settings); // for the loss alone
    const objective = (w) => {
      const [g, H] = route(w);
      for (const j of [1, 2]) [g[j], H[j][j]] = [g[j] + ridge * w[j], H[j][j] + ridge];
      return [shared(w)[0], g, H];
    };
    return newton(objective, start ?? [0, 0, 0], { lineSearch });
  }

  function row(k, current) {
    const [a, b] = [sums.w[k], matrices.w[k]];
    const cells = [
      a ? [written(a[1])] : ["stopped"],
      b ? compared(b[1], (a ?? b)[1]) : ["stopped"],
      a && b ? [number(Math.max(...a.map((value, i) => Math.abs(value - b[i]))), 1)] : [],
    ];
    const attributes = current ? { "aria-current": "step" } : {};
    return html("tr", attributes, html("th", { scope: "row" }, String(k)), ...cells.map((cell) => html("td", {}, ...cell)));
  }

  return {
    refit(state) {
      slip.set(slipped(state));
      const now = [state.points, state.run, slipped(state)];
      if (now.every((value, i) => value === inputs[i])) return;
      [inputs, drawn] = [now, ""];
      sums = run(bySums(state.points), state);
      matrices = run(byMatrices(state.points, slipped(state)), state);
    },

    draw({ step, last, veiled }) {
      const key = `${step} ${veiled}`;
      if (key === drawn) return;
      drawn = key;
      const first = Math.max(0, step - ROWS + 1);
      const steps = Array.from({ length: step - first + 1 }, (_, k) => first + k);
      const shown = steps.map((k) => row(k, k === step));
      // A route that is still going when the player ends gets a row for where it arrives.
      const longest = Math.max(sums.w.length, matrices.w.length) - 1;
      const finished = step === last && !veiled;
      if (finished && longest > last) shown.push(row(longest, false));
      redraw(rows, ...shown);
      const waiting = step ? "" : "Both start here. Each step adds a row.";
      totals.textContent = finished ? `By sums: ${ending(sums)}. By matrices: ${ending(matrices)}.` : waiting;
    },
  };
}
