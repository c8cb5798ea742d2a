// The one state that drives every panel, and the only code that talks to the model.

import { solve } from "./solver/run.js";

const SETTINGS = ["start", "line_search", "ridge", "options"];

/** `notify(stale)` is called after every change; `stale` is false if only the step moved. */
export function createStore(model, family, notify) {
  const state = {
    ...read(),
    position: 0, // a real number: between two iterates while the player animates
    waiting: false, // an edit has gone to Python and its run has not come back
    editing: false, // a drag is under way
    get last() {
      return this.run.w.length - 1;
    },
    get step() {
      return Math.round(this.position);
    },
    /** The weights at `position`, on the straight line between two iterates. */
    get w() {
      const k = Math.floor(this.position);
      const [from, to = from] = this.run.w.slice(k, k + 2);
      return from.map((value, i) => value + (this.position - k) * (to[i] - value));
    },
  };
  const opening = { settings: state.settings, step: model.get("step"), memory: state.memory };
  let sending = false;

  function read() {
    return {
      source: model.get("_source"),
      points: model.get("_points"),
      settings: Object.fromEntries(SETTINGS.map((name) => [name, model.get(name)])),
      run: model.get("_run"),
      memory: model.get("memory"),
    };
  }

  /** The model's step counts from the end when negative, so −1 follows the fit as it changes. */
  function chosenStep() {
    const step = model.get("step");
    return Math.max(0, Math.min(state.last, step < 0 ? state.last + 1 + step : step));
  }

  function send(changes) {
    sending = true;
    for (const [name, value] of Object.entries(changes)) model.set(name, value);
    sending = false;
    model.save_changes();
  }

  function refresh() {
    Object.assign(state, read());
    state.waiting = !model.standalone && state.run.edit !== model.get("_edit");
    state.position = chosenStep();
    notify(true);
  }

  function change(changes) {
    if (model.standalone) {
      send(changes);
      const { points, settings } = read();
      send({ _run: solve(family, points, settings) });
    } else {
      send({ ...changes, _edit: model.get("_edit") + 1 });
    }
    refresh();
  }

  function follow() {
    state.position = chosenStep();
    notify(false);
  }

  function recall() {
    state.memory = model.get("memory");
    notify(true);
  }

  const listeners = [
    ...["_source", "_points", "_run", ...SETTINGS].map((name) => [`change:${name}`, refresh]),
    ["change:step", follow],
    ["change:memory", recall],
  ].map(([event, act]) => [event, () => sending || act()]);
  for (const [event, listener] of listeners) model.on(event, listener);
  state.position = chosenStep();

  return {
    state,
    /** Replace the points, `{X, y}`, and refit. Step 0 would not show the new fit, so leave it. */
    setPoints: (points) => change({ _points: points, step: model.get("step") || -1 }),
    /** Change any of `start`, `line_search`, `ridge` and `options`, and refit. */
    configure: change,
    /** Keep a view's own state, any JSON, as `state.memory[name]`, and redraw. */
    remember(name, value) {
      send({ memory: { ...state.memory, [name]: value } });
      recall();
    },
    reset() {
      const { X, y } = state.source;
      change({ _points: { X, y }, ...opening.settings, step: opening.step, memory: opening.memory });
    },
    /** Show a position without choosing it: one frame of an animation. */
    show(position) {
      state.position = position;
      notify(false);
    },
    seek(step) {
      send({ step: step >= state.last ? -1 : Math.max(0, step) });
      follow();
    },
    setEditing(editing) {
      state.editing = editing;
      notify(!editing);
    },
    dispose() {
      for (const [event, listener] of listeners) model.off(event, listener);
    },
  };
}
