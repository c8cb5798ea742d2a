// Finds a place for a label where it covers no mark, no line and no other label.

import { svg } from "./dom.js";

// A label is treated as a row of discs, because measuring text would force a layout.
const [CHARACTER, RADIUS] = [6.3, 6.5];

export const textWidth = (text) => CHARACTER * (text.length + 0.7 * (text.match(/[mw]/g)?.length ?? 0));

function distanceToLine([x, y], [[x1, y1], [x2, y2]]) {
  const [dx, dy] = [x2 - x1, y2 - y1];
  const t = Math.max(0, Math.min(1, ((x - x1) * dx + (y - y1) * dy) / (dx * dx + dy * dy) || 0));
  return Math.hypot(x - x1 - t * dx, y - y1 - t * dy);
}

function discsOf(text, [x, y, angle = 0]) {
  const half = Math.max(0, textWidth(text) / 2 - 3);
  const gaps = Math.ceil(half / 3);
  return Array.from({ length: gaps + 1 }, (_, k) => {
    const along = gaps ? half * ((2 * k) / gaps - 1) : 0;
    return [x + along * Math.cos(angle), y + along * Math.sin(angle), RADIUS];
  });
}

/** The free room in a plot. A spot is a label's centre and, if it leans, its angle in radians. */
export function createRoom(plot) {
  const [discs, lines] = [[], []];
  const inside = ([x, y, r]) => plot.contains([x - r, y - r]) && plot.contains([x + r, y + r]);
  const clear = ([x, y, r]) => discs.every((d) => (x - d[0]) ** 2 + (y - d[1]) ** 2 >= (r + d[2]) ** 2);
  const uncrossed = (disc) => lines.every((ends) => distanceToLine(disc, ends) >= RADIUS);

  const room = {
    avoid: ([x, y], radius) => discs.push([x, y, radius]),
    avoidLine: (ends) => ends && lines.push(ends),

    /** Take the first free spot, or else one that only a line crosses. Undefined if there is none. */
    take(text, spots) {
      const free = (spot) => discsOf(text, spot).every((disc) => inside(disc) && clear(disc));
      const spot = spots.find((each) => discsOf(text, each).every(uncrossed) && free(each)) ?? spots.find(free);
      if (spot) for (const disc of discsOf(text, spot)) room.avoid(disc, RADIUS + 6); // room for both halos
      return spot;
    },

    /** A label beside a mark, as a list that is empty if there is no room. */
    beside([x, y], text, direction = -Math.PI / 2) {
      const spots = [17, 24].flatMap((gap) =>
        [0, 4, 1, -1, 3, -3, 2, -2].map((turn) => {
          const angle = direction + (turn * Math.PI) / 4;
          const aside = Math.sign(Math.round(2 * Math.cos(angle))) * (textWidth(text) / 2 - 3);
          return [x + gap * Math.cos(angle) + aside, y + gap * Math.sin(angle)];
        }),
      );
      return labelAt(room.take(text, spots), text);
    },

    /** A spot for a note that must be shown: in a corner if possible, or along the top or bottom. */
    corner(text) {
      const half = textWidth(text) / 2 + 8;
      const [left, right] = [plot.left + half, plot.right - half];
      const spots = [0, 14, 28].flatMap((inset) =>
        [plot.top + 11 + inset, plot.bottom - 11 - inset].flatMap((y) =>
          [left, right, (left + right) / 2].map((x) => [x, y]),
        ),
      );
      return room.take(text, spots) ?? spots[0];
    },
  };
  return room;
}

export function labelAt(spot, text) {
  if (!spot) return [];
  const [x, y, angle = 0] = spot;
  const transform = `translate(${x} ${y})rotate(${(angle * 180) / Math.PI})`;
  return [svg("text", { class: "lb-label", "text-anchor": "middle", y: 4, transform }, text)];
}
