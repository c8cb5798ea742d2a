// Newton's path through (w₁, w₂), over contours of the loss.
//
// The contours are a profile: at each (w₁, w₂) the intercept takes its best value. A slice at a
// fixed w₀ would be a thin canyon whenever the features are not centred, and would shift at
// every step.

import { html, redraw } from "../parts/dom.js";
import { weightUnit } from "../parts/format.js";
import { levelCurves } from "../parts/levels.js";
import { crossAt, trail } from "../parts/marks.js";
import { createPlot } from "../parts/plot.js";
import { createRoom, labelAt } from "../parts/room.js";
import { extent, padded, spaced } from "../parts/scales.js";

const LEVELS = 9;

/** The range of weight i that shows the path and the minimum, but not a flight to infinity. */
function wantedRange({ run, source }, i) {
  const flight = run.loss.findIndex((L) => L - run.loss[0] > 3 * Math.abs(run.loss[0]));
  const shown = run.w.slice(0, flight < 0 ? undefined : flight);
  const [low, high] = source.frame[i - 1];
  const least = 3 / (high - low); // changes the score by 3 across the data
  const values = shown.map((w) => w[i]);
  const centre = (run.minimum ?? shown.at(-1))[i];
  const reach = Math.max(least, 1e-6 * Math.abs(centre), run.minimum ? 0.45 * Math.abs(centre - values[0]) : 0);
  return padded(extent([...values, centre - reach, centre + reach]), 0.14);
}

export default function weights(figure) {
  const title = html("span", {}, html("b", {}, "The weights"), "over a profile of L: w₀ at its best");
  const plot = createPlot(figure, "weights", title, "Newton's path over contours of the loss");
  const contours = levelCurves(figure, plot);
  const path = trail(plot, plot.layer(), { numbered: true });
  const [minimum, note] = [plot.layer(), plot.layer()];
  let [ranges, noteSpot, contoured] = [null, null, []];

  function showContours({ points, settings, run }) {
    const profile = figure.family.profile(points, settings);
    contours.show(profile, (heights) => {
      const floor = run.minimum ? Math.min(heights[0], profile(...run.minimum.slice(1))) : heights[0];
      const rise = heights[Math.floor(0.9 * heights.length)] - floor;
      // Levels that rise as squares are evenly spaced round a quadratic bowl.
      return rise > 1e-9 ? spaced([1, 1 / LEVELS], LEVELS).map((share) => floor + rise * share ** 2) : [];
    });
  }

  return {
    refit(state) {
      const { run, source, editing, veiled, reached } = state;
      // The axes hold still during a drag, so that it is the minimum that is seen to move.
      const end = run.minimum ?? run.w.at(-1);
      const holds = ranges?.every(([low, high], i) => end[i + 1] > low && end[i + 1] < high);
      if (!editing || !holds) ranges = [1, 2].map((i) => wantedRange(state, i));
      plot.setAxes(
        { domain: ranges[0], label: `w₁${weightUnit(source.axes[0])}` },
        { domain: ranges[1], label: `w₂${weightUnit(source.axes[1])}` },
      );
      const room = createRoom(plot);
      const cross = run.minimum && !veiled && plot.pixel(run.minimum.slice(1));
      if (cross) room.avoid(cross, 7);
      path.place(run.w.map((w) => plot.pixel(w.slice(1))), reached, room);
      redraw(minimum, ...(cross ? [crossAt(cross), ...room.beside(cross, "minimum", Math.PI / 4)] : []));
      noteSpot = room.corner("step 100 is off the chart");

      // Contours cost more than all else, and neither a step nor another view's memory moves them.
      const inputs = [run, state.points, editing, plot.x];
      if (inputs.every((input, i) => input === contoured[i])) return;
      contoured = inputs;
      showContours(state);
    },

    draw({ position, step }) {
      redraw(note, ...(path.show(position) ? [] : labelAt(noteSpot, `step ${step} is off the chart`)));
    },
  };
}
