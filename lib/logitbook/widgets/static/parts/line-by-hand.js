// Two grips and a slider with which the reader chooses Newton's start.

import { controlRow, createSlider } from "./controls.js";
import { button, set, svg } from "./dom.js";
import { draggable } from "./drag.js";
import { number } from "./format.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const INSET = 0.1; // the grips open this far in from the ends of the line
const CLOSEST = 24; // pixels between the grips, so that they always fix a line
// The slider stops at round numbers, which a text can name.
const DECADE = [10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 22, 25, 28, 30, 32, 35, 38, 40, 45, 50, 55, 60, 65, 70, 75, 80, 90];
const RISE = [1, 150]; // the least and most that the score can rise along the plot's diagonal

export function lineByHand(figure, plot) {
  const { state } = figure;
  const start = () => state.settings.start ?? [0, 0, 0];
  const diagonal = () => Math.hypot(...state.source.frame.map(([low, high]) => high - low));
  const length = () => Math.hypot(...start().slice(1));
  let [ends, placedFor] = [[], ""]; // the grips in data units, and what they were placed for
  const key = (w) => JSON.stringify([w, state.source.frame]);

  function choose(w) {
    placedFor = key(w);
    figure.configure({ start: w, step: 0 });
  }

  /** The line through the grips, with class 1 on the left of the way from the first to the second. */
  function chooseLine(steepness = length() || 10 / diagonal()) {
    const [[a1, a2], [b1, b2]] = ends;
    const factor = steepness / Math.hypot(b1 - a1, b2 - a2);
    const [w1, w2] = [(a2 - b2) * factor, (b1 - a1) * factor];
    choose([-w1 * a1 - w2 * a2, w1, w2]);
  }

  /** Grips on the start's boundary or, where that misses the plot, across the middle. */
  function openingEnds() {
    const [w0, w1, w2] = start();
    const centre = state.source.frame.map(([low, high]) => (low + high) / 2);
    const [u1, u2] = [w1 / length(), w2 / length()];
    const distance = (w0 + w1 * centre[0] + w2 * centre[1]) / length();
    const at = (t) => plot.pixel([centre[0] - distance * u1 + t * u2, centre[1] - distance * u2 - t * u1]);
    const middle = plot.y(centre[1]);
    const across = [[plot.left, middle], [plot.right, middle]];
    const [from, to] = (length() && plot.clip(at(-diagonal()), at(diagonal()))) || across;
    return [INSET, 1 - INSET].map((t) => plot.value(from.map((value, i) => value + t * (to[i] - value))));
  }

  function move(k, [x, y]) {
    const inside = (value, low, high) => Math.max(low + 8, Math.min(high - 8, value));
    const pixel = [inside(x, plot.left, plot.right), inside(y, plot.top, plot.bottom)];
    const other = plot.pixel(ends[1 - k]);
    if (Math.hypot(pixel[0] - other[0], pixel[1] - other[1]) < CLOSEST) return;
    ends[k] = plot.value(pixel);
    chooseLine();
  }

  const grips = [0, 1].map((k) => {
    const grip = svg(
      "g",
      { class: "lb-grip", "data-grip": k, role: "button", "aria-roledescription": "handle", tabindex: 0 },
      svg("circle", { r: 17 }),
      svg("path", { d: "M0-10 10 0 0 10-10 0Z" }),
      svg("path", { d: "M-4 0h8M0-4v8" }),
    );
    const layer = plot.layer();
    layer.append(grip);
    let origin;
    draggable(layer, {
      pick: () => k,
      start() {
        origin = plot.pixel(ends[k]);
        figure.setEditing(true);
      },
      move: (_, shift) => move(k, [origin[0] + shift[0], origin[1] + shift[1]]),
      end(_, moved) {
        figure.setEditing(false);
        if (!moved) grip.focus({ preventScroll: true });
      },
    });
    // The plot would take these for the point beneath.
    for (const type of ["pointerdown", "click"]) layer.addEventListener(type, (event) => event.stopPropagation());
    grip.addEventListener("focusin", (event) => event.stopPropagation());
    grip.addEventListener("keydown", (event) => {
      const arrow = ARROWS[event.key];
      if (!arrow || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      move(k, plot.pixel(ends[k]).map((value, i) => value + (event.shiftKey ? 20 : 4) * arrow[i]));
    });
    return grip;
  });

  const steepness = (stop) => Number(`${DECADE.at(stop % DECADE.length)}e${Math.floor(stop / DECADE.length) - 1}`);
  function nearestStop(value) {
    let stop = DECADE.length * Math.floor(Math.log10(value));
    while (steepness(stop) * steepness(stop + 1) < value * value) stop++;
    return stop;
  }
  const [min, max] = RISE.map((rise) => nearestStop(rise / diagonal()));
  const format = (stop) => number(steepness(stop));
  const slider = createSlider({ label: "Steepness", min, max, step: 1, format }, (stop) => chooseLine(steepness(stop)));
  const swap = button({}, () => {
    ends.reverse();
    chooseLine();
  }, "Swap sides");

  return {
    element: controlRow(slider, swap),
    refit() {
      if (placedFor !== key(start())) [ends, placedFor] = [openingEnds(), key(start())];
      grips.forEach((grip, k) => {
        const place = ends[k].map((value) => number(value, 3)).join(", ");
        const name = `End ${k + 1} of your line, at ${place}. Arrows move it`;
        set(grip, { transform: `translate(${plot.pixel(ends[k])})`, "aria-label": name });
      });
      slider.set(length() ? nearestStop(length()) : min, number(length(), 3));
    },
  };
}
