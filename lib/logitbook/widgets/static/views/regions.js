// Three classes of points, over the regions in which each class is the likeliest.

import { html, icon, redraw, svg } from "../parts/dom.js";
import { CLASS_SHAPES, stepColour } from "../parts/marks.js";
import { createPlot } from "../parts/plot.js";
import { editablePoints } from "../parts/points.js";
import { createRoom, labelAt } from "../parts/room.js";

const CLASSES = [0, 1, 2];
// A region is painted once for each of these leads in score, so it deepens away from its edges.
const LEADS = [0, 0.4, 0.8, 1.3, 1.9, 2.7, 4];

/** The part of a convex polygon on which the linear function `height` is positive. */
function cut(polygon, height) {
  return polygon.flatMap((from, k) => {
    const to = polygon[(k + 1) % polygon.length];
    const [a, b] = [height(from), height(to)];
    const crossing = a > 0 !== b > 0 ? [from.map((value, i) => value + (a / (a - b)) * (to[i] - value))] : [];
    return [...(a > 0 ? [from] : []), ...crossing];
  });
}

export default function regions(figure) {
  const { scores } = figure.family;
  const legend = html("span", { class: "lb-legend" });
  const title = html("span", {}, html("b", {}, "The data"), legend);
  // It stands in for the two-class panel, so it takes that name and that place in the layout.
  const plot = createPlot(figure, "data", title, "The points, and the region of each class");
  const shade = plot.layer({ "aria-hidden": "true" });
  plot.points = editablePoints(figure, plot);
  const lines = plot.layer({ class: "lb-overlay", "aria-hidden": "true" });

  /** The outline of the pixels where class c's score beats both others by more than `lead`. */
  function outline(w, c, lead) {
    // A little beyond the axes, so that only the boundaries between classes show.
    const [left, right, top, bottom] = [plot.left - 4, plot.right + 4, plot.top - 4, plot.bottom + 4];
    let polygon = [[left, top], [right, top], [right, bottom], [left, bottom]];
    for (const other of CLASSES.filter((e) => e !== c)) {
      polygon = cut(polygon, (pixel) => {
        const z = scores(w, plot.value(pixel));
        return z[c] - z[other] - lead;
      });
    }
    return polygon.length && polygon.flat().every(Number.isFinite) ? [`M${polygon.join("L")}Z`] : [];
  }

  function note({ X }, text) {
    const room = createRoom(plot);
    for (const x of X) room.avoid(plot.pixel(x), 6);
    return labelAt(room.corner(text), text);
  }

  return {
    refit({ source }) {
      plot.points.refit();
      redraw(
        legend,
        ...source.classes.map((name, c) =>
          html("span", {}, icon(CLASS_SHAPES[c], { class: `lb-class${c}` }), `${name} (${c})`),
        ),
      );
    },

    draw({ w, position, last, points }) {
      redraw(
        shade,
        ...CLASSES.flatMap((c) =>
          LEADS.flatMap((lead) => outline(w, c, lead)).map((d) =>
            svg("path", { d, class: `lb-class${c}`, "fill-opacity": 0.036 }),
          ),
        ),
      );
      const look = { class: "lb-boundary", fill: "none", style: `color:${stepColour(position, last)}` };
      const edges = CLASSES.flatMap((c) => outline(w, c, 0).map((d) => svg("path", { d, ...look, "data-region": c })));
      const tied = points.y.length && w.every((value, i) => value === w[i % 3]);
      redraw(lines, ...edges, ...(tied ? note(points, "Every p is ⅓") : []));
    },
  };
}
