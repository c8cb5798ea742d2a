// The figure in words and numbers.

import { html, redraw, set } from "./dom.js";
import { number } from "./format.js";

const PATIENCE_MS = 1000;

export function createReadout({ sentences, letter, infinite }, names) {
  const [numbers, verdict] = ["lb-numbers", "lb-verdict"].map((name) => html("div", { class: name }));
  const element = html("div", { class: "lb-readout", role: "status" }, numbers, " ", verdict);
  let [shown, timer] = [{}, 0];

  function say(key, steps) {
    const count = `${steps} step${steps === 1 ? "" : "s"}`;
    const { tone, headline, detail } = sentences[key];
    element.dataset.tone = tone;
    redraw(verdict, html("strong", {}, headline.replace("{steps}", count)), " ", detail);
  }

  function dispose() {
    clearTimeout(timer);
    timer = 0;
  }

  function update({ run, step, last, waiting, editing, veiled }, playing) {
    // Otherwise a screen reader would queue up every frame of a drag.
    set(element, { "aria-busy": editing || playing });
    if (!waiting || run !== shown.run) dispose();
    if (waiting) timer ||= setTimeout(say, PATIENCE_MS, "waiting");
    const news = run !== shown.run || veiled !== shown.veiled;
    if (!news && step === shown.step) return;
    // A verdict is on the end of the run, and would be false of any other step.
    if (news || (step === last) !== (shown.step === last)) say(veiled ? "veiled" : step < last ? "under_way" : run.outcome, last);
    shown = { run, step, veiled };
    const entry = (name, value) => [html("span", {}, `${name} `, html("b", {}, value)), " "];
    const weights = run.w[step].map((value, i) => entry(`${names[i]} =`, number(value)));
    // In threes, which a line does not break: each three make one score.
    const threes = weights.flatMap((_, i) => (i % 3 ? [] : [weights.slice(i, i + 3).flat()]));
    const loss = infinite.includes(run.outcome) ? "∞" : number(run.loss[step], 6);
    const progress = [...entry("Step", veiled ? `${step}` : `${step} of ${last}`), ...entry(`loss ${letter} =`, loss)];
    redraw(numbers, ...[progress, ...threes].map((group) => html("div", {}, ...group)));
  }

  return { element, update, dispose };
}
