// The data as marks that can be moved, added, relabelled and removed.

import { button, html, icon, set, svg, uniqueId } from "./dom.js";
import { draggable } from "./drag.js";
import { number, subscript } from "./format.js";
import { CLASS_SHAPES } from "./marks.js";
import { roundValue } from "./scales.js";

const HINTS = {
  move: `${matchMedia("(pointer: coarse)").matches ? "Hold any point, then drag it" : "Drag any point"}, and Newton refits.`,
  add: "Click or tap the plot to add a point there.",
  relabel: "Click or tap a point to change its class.",
  remove: "Click or tap a point to remove it.",
  keys: "Arrows move, N and P pick the next or previous, Enter relabels, A adds, Delete removes.",
};
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** Draws the points on `plot` and puts their tools in the toolbar. `refit` also sets the axes. */
export function editablePoints(figure, plot) {
  const { state } = figure;
  const layer = plot.layer({ class: "lb-points" });
  const halo = plot.layer().appendChild(svg("circle", { r: 11, class: "lb-halo" }));
  const hint = html("div", { class: "lb-hint", id: uniqueId() }, HINTS.move);
  const tools = html("div", { class: "lb-segments", role: "group", "aria-label": "Editing tool" });
  figure.toolbar.append(tools, hint);
  set(plot.element, { role: "group", "data-tool": "move" });
  const marks = [];
  let tool = { name: "move" };
  let current = 0; // the one point in the tab order
  let [origin, source] = [null, null];

  const count = () => state.points.y.length;
  const pixelOf = (n) => plot.pixel(state.points.X[n]);
  const within = (value, low, high) => Math.max(low + 4, Math.min(high - 4, value));
  const valueAt = ([x, y]) => [
    roundValue(plot.x, within(x, plot.left, plot.right)),
    roundValue(plot.y, within(y, plot.top, plot.bottom)),
  ];

  function edit(X, y, selected) {
    figure.setPoints({ X, y });
    current = selected;
    refit(); // now, not at the next frame: a new mark may be about to take the focus
  }

  function move(n, pixel) {
    edit(state.points.X.with(n, valueAt(pixel)), state.points.y, n);
  }

  function add(pixel, label) {
    const { X, y } = state.points;
    if (count() < state.source.limit) edit([...X, valueAt(pixel)], [...y, label], count());
    else hint.textContent = `The figure holds at most ${state.source.limit} points.`;
  }

  function relabel(n) {
    const { X, y } = state.points;
    edit(X, y.with(n, (y[n] + 1) % state.source.classes.length), n);
  }

  function remove(n) {
    edit(state.points.X.toSpliced(n, 1), state.points.y.toSpliced(n, 1), n);
  }

  function focus(n) {
    current = n;
    refit();
    (marks[current]?.element ?? tools.children[1]).focus({ preventScroll: true });
  }

  function buildTools() {
    const choice = (chosen, ...content) =>
      button(
        { "aria-pressed": chosen.name === tool.name && chosen.label === tool.label },
        (event) => {
          tool = chosen;
          hint.textContent = HINTS[tool.name];
          plot.element.dataset.tool = tool.name;
          for (const other of tools.children) set(other, { "aria-pressed": other === event.currentTarget });
          // A keyboard cannot click on the plot, so its new point starts in the middle.
          if (tool.name === "add" && event.detail === 0) {
            add([(plot.left + plot.right) / 2, (plot.top + plot.bottom) / 2], tool.label);
            focus(current);
          }
        },
        ...content,
      );
    const adders = source.classes.map((name, label) => {
      const shape = icon(CLASS_SHAPES[label], { class: `lb-class${label}` });
      const element = choice({ name: "add", label }, "Add", shape);
      return set(element, { "aria-label": `Add ${name}`, title: `Add ${name}` });
    });
    tools.replaceChildren(
      choice({ name: "move" }, "Move"),
      ...adders,
      choice({ name: "relabel" }, "Relabel"),
      choice({ name: "remove" }, "Remove"),
    );
  }

  function axis(i) {
    const [name, symbol] = [source.axes[i], `x${subscript(i + 1)}`];
    return { domain: source.frame[i], label: name === symbol ? name : `${symbol}: ${name}` };
  }

  function refit() {
    if (source !== state.source) {
      source = state.source;
      buildTools();
    }
    plot.setAxes(axis(0), axis(1));
    const { X, y } = state.points;
    current = Math.max(0, Math.min(current, count() - 1));
    const size = count() > 150 ? 0.72 : count() > 30 ? 0.9 : 1.2;
    for (const { element } of marks.splice(count())) element.remove();
    X.forEach((x, n) => {
      marks[n] ??= {
        element: layer.appendChild(
          svg("path", { "data-point": n, role: "button", "aria-describedby": hint.id }),
        ),
      };
      // A drag changes one point of hundreds, so only marks that differ are touched.
      const mark = marks[n];
      const look = [x[0], x[1], y[n], size, n === current, plot.x, source];
      if (mark.look?.every((value, i) => value === look[i])) return;
      mark.look = look;
      set(mark.element, {
        d: CLASS_SHAPES[y[n]],
        class: `lb-point lb-class${y[n]}`,
        transform: `translate(${plot.pixel(x)})scale(${size})`,
        tabindex: n === current ? 0 : -1,
        "aria-label": `Point ${n + 1}, ${source.classes[y[n]]}, at ${number(x[0])}, ${number(x[1])}`,
      });
    });
    if (count()) set(halo, { transform: `translate(${pixelOf(current)})` });
  }

  draggable(plot.element, {
    pick([x, y], reach) {
      if (tool.name === "add") return null;
      let nearest = null;
      state.points.X.forEach((point, n) => {
        const distance = Math.hypot(plot.x(point[0]) - x, plot.y(point[1]) - y);
        if (distance <= reach) [nearest, reach] = [n, distance];
      });
      return nearest;
    },
    start(n) {
      origin = pixelOf(n);
      current = n;
      refit();
      plot.element.toggleAttribute("data-held", true);
      figure.setEditing(true);
      plot.element.dispatchEvent(new Event("grab"));
    },
    move: (n, shift) => n < count() && move(n, [origin[0] + shift[0], origin[1] + shift[1]]),
    end(n, moved) {
      plot.element.toggleAttribute("data-held", false);
      figure.setEditing(false);
      if (!moved && n < count()) ({ relabel, remove, move: focus })[tool.name](n);
    },
    miss: (pixel) => tool.name === "add" && plot.contains(pixel) && add(pixel, tool.label),
  });

  // Listening for focus on an SVG element would make it a tab stop of its own.
  plot.element.parentElement.addEventListener("focusin", ({ target }) => {
    if (!layer.contains(target)) return; // another view's handle
    current = Number(target.dataset.point);
    refit();
    if (target.matches(":focus-visible")) hint.textContent = HINTS.keys;
  });
  plot.element.parentElement.addEventListener("focusout", () => (hint.textContent = HINTS[tool.name]));
  layer.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const [x, y] = pixelOf(current);
    const [key, stride] = [event.key.toLowerCase(), event.shiftKey ? 25 : 5];
    const arrow = ARROWS[event.key];
    if (arrow) move(current, [x + stride * arrow[0], y + stride * arrow[1]]);
    else if (key === "n" || key === "pagedown") current = (current + 1) % count();
    else if (key === "p" || key === "pageup") current = (current + count() - 1) % count();
    else if (key === "enter" || key === " ") relabel(current);
    else if (key === "a" || key === "insert") add([x + 12, y - 12], state.points.y[current]);
    else if (key === "delete" || key === "backspace") remove(current);
    else return;
    event.preventDefault();
    event.stopPropagation();
    focus(current);
  });

  return { refit, element: (n) => marks[n].element };
}
