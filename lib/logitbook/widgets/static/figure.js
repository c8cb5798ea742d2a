// Assembles a figure from its views, and decides when they draw.

import { createClipboard } from "./parts/clipboard.js";
import { codeButton } from "./parts/code.js";
import { html, set } from "./parts/dom.js";
import { createFullScreen } from "./parts/fullscreen.js";
import { createLink } from "./parts/link.js";
import { paperCopy, whilePrinting } from "./parts/paper.js";
import { createPlayer } from "./parts/player.js";
import { createReadout } from "./parts/readout.js";
import { createStore } from "./store.js";

// Drawing and background work get this much of a frame, and less when a drag needs the rest.
const [SLICE_MS, DRAG_SLICE_MS] = [8, 3];
const REST_MS = 250;

export default function mount({ el, model, css, family, views }) {
  const root = html("div", {
    class: "lb tex2jax_ignore mathjax_ignore",
    role: "group",
    "aria-label": "Newton's method, live",
    "data-widget": "newton",
    "data-lm-suppress-shortcuts": "true", // or JupyterLab takes the arrow keys
  });
  const [stage, toolbar, panels] = ["lb-stage", "lb-toolbar", "lb-panels"].map((name) => html("div", { class: name }));
  const [tasks, bodies] = [new Map(), []];
  let [visible, stale, dirty, frame, laidOut, resting] = [false, true, true, 0, [0], 0];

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
  const readout = createReadout(model.get("_bundle"), family.names);
  const figure = {
    ...store,
    family,
    root: stage,
    toolbar,
    playbar: player.element,
    plots: {},
    /** Add a titled panel and return the element to draw in. */
    panel(name, title) {
      const body = html("div", { class: "lb-body" });
      const heading = html("div", { class: "lb-title" }, title);
      panels.append(html("div", { class: "lb-panel", "data-view": name }, heading, body));
      bodies.push(body);
      return body;
    },
    /** Run a generator a few milliseconds a frame, in place of any earlier one of that name. */
    background(name, task) {
      if (!task) return void tasks.delete(name);
      tasks.set(name, task);
      schedule();
    },
    /** Ask for `refit` and `draw` after a change in something that only a view knows. */
    invalidate() {
      stale = dirty = true;
      schedule();
    },
  };

  // A notebook has no address that would bring a reader to this figure, so it has no link.
  const clipboard = createClipboard();
  const link = model.anchor && createLink(figure, model, restore, clipboard);
  const fullScreen = createFullScreen(root, stage, store.state);
  const buttons = [codeButton(store.state, clipboard), link?.element ?? "", fullScreen.element];
  const footer = html("div", { class: "lb-footer" }, clipboard.note, ...buttons);

  stage.append(toolbar, panels, player.element, readout.element, footer);
  root.append(stage);
  el.replaceChildren(html("style", {}, css), root);
  const mounted = views.map((view) => view(figure) ?? {});

  function restore(snapshot) {
    player.halt();
    if (snapshot) store.restore(snapshot);
    else store.reset();
    paint(); // now, so that a state which a view cannot draw is known to be damaged
  }

  function updateControls() {
    root.toggleAttribute("data-veiled", store.state.veiled);
    set(root, { "data-solver": store.state.run.solver, "data-outcome": store.state.run.outcome });
    player.update();
    readout.update(store.state, player.playing);
    clearTimeout(resting);
    const busy = store.state.editing || store.state.waiting || player.moving;
    if (!model.standalone && !busy) resting = setTimeout(reportRest, REST_MS);
  }

  /** JupyterLab saves no widget with its notebook, so Python then writes a copy of the figure there. */
  function reportRest() {
    if (root.closest(".jp-OutputArea-child")) model.send({ type: "rest", veiled: store.state.veiled });
  }

  /** Paper cannot play, so it has the end of a run that is still veiled. */
  function finishedCopy() {
    if (!root.isConnected || !laidOut[0]) return null;
    const veil = store.unveil();
    paint();
    while (tasks.size) work(Infinity);
    const copy = paperCopy(root, laidOut[0] + 2); // with its border
    veil();
    return copy;
  }

  const layout = () => [root.clientWidth, ...bodies.flatMap((b) => [b.clientWidth, b.clientHeight])];

  function paint() {
    if (!laidOut[0]) return; // hidden, or not yet in the page
    if (stale) for (const view of mounted) view.refit?.(store.state);
    if (dirty) for (const view of mounted) view.draw?.(store.state);
    stale = dirty = false;
  }

  function schedule() {
    if (visible && !frame) frame = requestAnimationFrame(tick);
  }

  function work(deadline) {
    for (const [name, task] of tasks) {
      do if (task.next().done && tasks.get(name) === task) tasks.delete(name);
      while (tasks.get(name) === task && performance.now() < deadline);
    }
  }

  function tick(now) {
    frame = 0;
    if (!visible) return;
    const deadline = performance.now() + (dirty && store.state.editing ? DRAG_SLICE_MS : SLICE_MS);
    player.advance(now);
    paint();
    work(deadline);
    if (player.moving || tasks.size) schedule();
  }

  const onScreen = new IntersectionObserver((entries) => {
    visible = entries.at(-1).isIntersecting;
    schedule();
  });
  const resized = new ResizeObserver(() => {
    if (`${laidOut}` === `${layout()}`) return;
    laidOut = layout();
    figure.invalidate();
  });
  onScreen.observe(root);
  for (const element of [root, ...bodies]) resized.observe(element);
  // The book's theme turns the page on an arrow key.
  root.addEventListener("keydown", (event) => {
    if (event.key.startsWith("Arrow")) event.stopPropagation();
  });
  updateControls();
  laidOut = layout();
  paint();
  link?.arrive();
  const stopPrinting = whilePrinting(finishedCopy);
  root.finishedCopy = finishedCopy; // for a page that is made into a PDF
  root.addEventListener("pointerenter", () => figure.background("rehearsal", store.rehearse()), { once: true });

  return () => {
    visible = false; // or what is disposed of below could ask for one more frame
    onScreen.disconnect();
    resized.disconnect();
    cancelAnimationFrame(frame);
    clearTimeout(resting);
    stopPrinting();
    for (const view of mounted) view.dispose?.();
    readout.dispose();
    link?.dispose();
    fullScreen.dispose();
    store.dispose();
  };
}
