// Contours of the profiled loss on a plot: rough at once, and fine a moment later.

import { contourPath, refined } from "./contours.js";
import { repeat, uniqueId } from "./dom.js";
import { spaced } from "./scales.js";

const [ROUGH, FINE] = [{ samples: 9, factor: 4 }, { samples: 41, factor: 2 }];

/**
 * `show(height, levels)` draws where `height(x, y)`, over the plot's axes, meets each level.
 * `levels` is given the sampled heights in rising order, and returns the levels.
 */
export function levelCurves(figure, plot) {
  const layer = plot.layer({ class: "lb-contours" });
  const task = uniqueId();
  let [axis, wanted, following] = [null, null, false];

  function* paint(height, levels, { samples, factor }) {
    const rows = [];
    const across = spaced(plot.x.domain, samples);
    for (const y of spaced(plot.y.domain, samples)) {
      // Back and forth, because a profile is quicker to find next to the last one.
      const back = rows.length % 2;
      const row = (back ? across.toReversed() : across).map((x) => height(x, y));
      rows.push(back ? row.reverse() : row);
      yield;
    }
    const smooth = refined(rows, factor);
    const drawable = smooth.every((row) => row.every(Number.isFinite));
    const paths = [];
    for (const level of drawable ? levels(Float64Array.from(rows.flat()).sort()) : []) {
      paths.push({ d: contourPath(plot, smooth, level) });
      yield;
    }
    repeat(layer, "path", paths);
    layer.dataset.samples = samples;
  }

  /** Each picture is finished before the latest is begun, or a slow machine would finish none. */
  function* follow() {
    while (wanted) {
      const [height, levels] = wanted;
      wanted = null;
      yield* paint(height, levels, ROUGH);
    }
    following = false;
  }

  function stop() {
    [wanted, following] = [null, false];
    figure.background(task, null);
  }

  return {
    element: layer,
    show(height, levels) {
      const { editing } = figure.state;
      // While the axes hold still, contours that trail a drag by a frame or two still fit them.
      if (editing && axis === plot.x) {
        wanted = [height, levels];
        if (!following) figure.background(task, follow());
        following = true;
        return;
      }
      stop();
      axis = plot.x;
      Array.from(paint(height, levels, ROUGH));
      if (!editing) figure.background(task, paint(height, levels, FINE));
    },
    clear() {
      stop();
      repeat(layer, "path", []);
    },
  };
}
