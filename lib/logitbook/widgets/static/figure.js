// Assembles a figure from its views, and decides when they draw.

import { html } from "./parts/dom.js";
import { createPlayer } from "./parts/player.js";
import { createReadout } from "./parts/readout.js";
import { createStore } from "./store.js";

// Background work gets this much of each frame, which leaves the rest for a drag.
const SLICE_MS = 6;

export default function mount({ el, model, css, family, views }) {
  const root = html("div", {
    class: "lb tex2jax_ignore mathjax_ignore",
    role: "group",
    "aria-label": "Newton's method, live",
    "data-widget": "newton",
    "data-lm-suppress-shortcuts": "true", // or JupyterLab takes the arrow keys
  });
  const [toolbar, panels] = ["lb-toolbar", "lb-panels"].map((name) => html("div", { class: name }));
  const tasks = new Map();
  let [visible, stale, dirty, frame] = [false, true, true, 0];

  const store = createStore(model, family, (changed) => {
    stale ||= changed;
    dirty = true;
    if (run !== store.state.run) {
      run = store.state.run;
      player.interrupt();
    }
    updateControls();
    schedule();
  });
  let run = store.state.run;
  const player = createPlayer(store, schedule);
  const readout = createReadout(model.get("_bundle").sentences, family.names);
  const figure = {
    ...store,
    family,
    root,
    toolbar,
    playbar: player.element,
    plots: {},
    /** Add a titled panel and return the element to draw in. */
    panel(name, title) {
      const body = html("div", { class: "lb-body" });
      const heading = html("div", { class: "lb-title" }, title);
      panels.append(html("div", { class: "lb-panel", "data-view": name }, heading, body));
      return body;
    },
    /** Run a generator a few milliseconds a frame, in place of any earlier one of that name. */
    background(name, task) {
      if (task) tasks.set(name, task);
      else tasks.delete(name);
      schedule();
    },
    /** Ask for `refit` and `draw` after a change in something that only a view knows. */
    invalidate() {
      stale = dirty = true;
      schedule();
    },
  };

  root.append(toolbar, panels, player.element, readout.element);
  el.replaceChildren(html("style", {}, css), root);
  const mounted = views.map((view) => view(figure) ?? {});

  function updateControls() {
    root.dataset.solver = store.state.run.solver;
    root.dataset.outcome = store.state.run.outcome;
    player.update();
    readout.update(store.state, player.playing);
  }

  function paint() {
    if (!root.clientWidth) return;
    if (stale) for (const view of mounted) view.refit?.(store.state);
    if (dirty) for (const view of mounted) view.draw?.(store.state);
    stale = dirty = false;
  }

  function schedule() {
    if (visible && !frame) frame = requestAnimationFrame(tick);
  }

  function tick(now) {
    frame = 0;
    const deadline = performance.now() + SLICE_MS;
    player.advance(now);
    paint();
    for (const [name, task] of tasks) {
      while (tasks.get(name) === task && performance.now() < deadline) {
        if (task.next().done) tasks.delete(name);
      }
    }
    if (player.moving || tasks.size) schedule();
  }

  const onScreen = new IntersectionObserver((entries) => {
    visible = entries.at(-1).isIntersecting;
    schedule();
  });
  let width = root.clientWidth;
  const resized = new ResizeObserver(() => {
    if (width === root.clientWidth) return;
    width = root.clientWidth;
    stale = dirty = true;
    paint(); // even off screen, so that a printed page is laid out for the paper
  });
  onScreen.observe(root);
  resized.observe(root);
  // The book's theme turns the page on an arrow key.
  root.addEventListener("keydown", (event) => {
    if (event.key.startsWith("Arrow")) event.stopPropagation();
  });
  updateControls();
  paint();

  return () => {
    onScreen.disconnect();
    resized.disconnect();
    cancelAnimationFrame(frame);
    for (const view of mounted) view.dispose?.();
    readout.dispose();
    store.dispose();
  };
}
