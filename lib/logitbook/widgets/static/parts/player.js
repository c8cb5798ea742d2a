// Play, pause, step, scrub and reset.

import { button, html, icon, set } from "./dom.js";

const ICONS = {
  play: "M-4-6 6 0-4 6Z",
  pause: "M-5-6h3.5V6H-5ZM1.5-6H5V6H1.5Z",
  first: "M-7-5h2V5h-2ZM1-5V5L-5 0ZM7-5V5L1 0Z",
  previous: "M3-5V5L-5 0ZM4-5h2V5H4Z",
  next: "M-3-5V5L5 0ZM-6-5h2V5h-2Z",
};
const [STEP_MS, RUN_MS, TRAVEL] = [900, 8000, 0.7]; // a step rests for what is left after TRAVEL
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** `wake` asks the figure for frames; it then calls `advance` for as long as `moving` holds. */
export function createPlayer(store, wake) {
  const { state } = store;
  let leg = null; // the move under way: {from, to, duration, elapsed, time}
  let playing = false;

  function travel(to, duration) {
    leg = { from: state.position, to, duration, elapsed: 0 };
    wake();
  }

  function halt() {
    leg = null;
    playing = false;
  }

  function stopAt(step) {
    halt();
    store.seek(step);
  }

  function reset() {
    halt();
    store.reset();
  }

  function playOn() {
    travel(Math.floor(state.position) + 1, Math.min(STEP_MS, RUN_MS / state.last));
  }

  function toggle() {
    if (playing) return stopAt(state.step);
    stopAt(state.step === state.last ? 0 : state.step);
    playing = state.last > 0;
    if (playing) playOn();
    update();
  }

  /** The step is chosen at once, and the picture catches up. */
  function stepBy(change) {
    const from = state.position;
    const to = (leg && !playing ? leg.to : state.step) + change;
    stopAt(to);
    if (to < 0 || to > state.last || reducedMotion.matches) return;
    store.show(from);
    travel(to, STEP_MS / 2);
  }

  const control = (name, shape, act) => button({ "aria-label": name, title: name }, act, icon(shape));
  const play = button({ class: "lb-play" }, toggle);
  const slider = html("input", { type: "range", min: 0, step: 1, "aria-label": "Newton step" });
  slider.addEventListener("input", () => stopAt(slider.valueAsNumber));
  const element = html(
    "div",
    { class: "lb-player" },
    play,
    html(
      "span",
      { class: "lb-segments" },
      control("First step", ICONS.first, () => stopAt(0)),
      control("Previous step", ICONS.previous, () => stepBy(-1)),
      control("Next step", ICONS.next, () => stepBy(1)),
    ),
    slider,
    button({ title: "Put the points and settings back" }, reset, "Reset"),
  );

  function update() {
    const name = playing ? "Pause" : "Play";
    if (play.textContent !== name) play.replaceChildren(icon(ICONS[name.toLowerCase()]), name);
    const of = state.veiled ? "" : ` of ${state.last}`;
    set(slider, { max: state.last, "aria-valuetext": `Step ${state.step}${of}` });
    slider.value = state.step;
    play.disabled = slider.disabled = state.last === 0;
  }

  return {
    element,
    update,
    halt,
    get playing() {
      return playing;
    },
    get moving() {
      return leg !== null;
    },
    /** The run has changed under the animation. Someone who was watching it wants its result. */
    interrupt() {
      leg = null;
      if (playing) stopAt(state.last);
    },
    advance(now) {
      if (!leg) return;
      // A long gap means that the figure was off screen, and that time does not count.
      leg.elapsed += Math.min(now - (leg.time ?? now), 100);
      leg.time = now;
      const t = Math.min(1, leg.elapsed / (TRAVEL * leg.duration));
      const eased = reducedMotion.matches ? Math.floor(t) : t * t * (3 - 2 * t);
      const position = t < 1 ? leg.from + eased * (leg.to - leg.from) : leg.to;
      if (position !== state.position) store.show(position);
      if (leg.elapsed < leg.duration) return;
      if (!playing || leg.to === state.last) return stopAt(leg.to);
      store.seek(leg.to);
      playOn();
    },
  };
}
