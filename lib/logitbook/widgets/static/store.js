// The one state that drives every panel, and the only code that talks to the model.

import { solve } from "./solver/run.js";

const SETTINGS = ["start", "line_search", "ridge", "options"];
const [REHEARSALS, REHEARSAL_MS] = [20, 200];

/** `notify(stale)` is called after every change; `stale` is false if only the step moved. */
export function createStore(model, family, notify) {
  if (!model.get("_run")) model.set("_run", solve(family, read().points, read().settings));
  const state = {
    ...read(),
    position: 0, // a real number: between two iterates while the player animates
    waiting: false, // an edit has gone to Python and its run has not come back
    editing: false, // a drag is under way
    veiled: false, // the reader has yet to see how the run ends, so nothing may give that away
    reached: 0, // the furthest step that may be shown: `last`, unless veiled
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
  state.veiled = model.veiled ?? opening.step === 0;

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

  /** Returns whether the move uncovered a step. */
  function moveTo(position) {
    const before = state.reached;
    state.position = position;
    state.veiled &&= position < state.last;
    state.reached = state.veiled ? Math.max(before, Math.floor(position)) : state.last;
    return state.reached !== before;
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
    moveTo(chosenStep());
    notify(true);
  }

  function pointsEdited() {
    state.veiled = false;
    refresh();
  }

  function change(changes, veiled) {
    if (model.standalone) {
      send(changes);
      const { points, settings } = read();
      send({ _run: solve(family, points, settings) });
    } else {
      send({ ...changes, _edit: model.get("_edit") + 1 });
    }
    Object.assign(state, { veiled, reached: 0 });
    refresh();
  }

  function restore({ points, settings, step, memory, veiled }) {
    const { X, y } = points ?? state.source;
    const chosen = Object.fromEntries(SETTINGS.map((name) => [name, settings[name]]));
    change({ _points: { X, y }, ...chosen, step, memory }, veiled);
  }

  const follow = () => notify(moveTo(chosenStep()));

  function recall() {
    state.memory = model.get("memory");
    notify(true);
  }

  const listeners = [
    ...["_source", "_points"].map((name) => [`change:${name}`, pointsEdited]),
    ...[...SETTINGS, "_run"].map((name) => [`change:${name}`, refresh]),
    ["change:step", follow],
    ["change:memory", recall],
  ].map(([event, act]) => [event, () => sending || act()]);
  for (const [event, listener] of listeners) model.on(event, listener);
  moveTo(chosenStep());

  return {
    state,
    /** Replace the points, `{X, y}`, and show the new fit. */
    setPoints: (points) => change({ _points: points, step: -1 }, false),
    /** Change any of `start`, `line_search`, `ridge` and `options`, and refit. A veil stays. */
    configure: (settings) => change(settings, state.veiled),
    /** Keep a view's own state, any JSON, as `state.memory[name]`, and redraw. */
    remember(name, value) {
      send({ memory: { ...state.memory, [name]: value } });
      recall();
    },
    /** All that the reader can change, as JSON for `restore`. Untouched points are null. */
    snapshot() {
      const { points, source, settings, memory, veiled } = state;
      const untouched = JSON.stringify([points.X, points.y]) === JSON.stringify([source.X, source.y]);
      return { points: untouched ? null : points, settings, step: model.get("step"), memory, veiled };
    },
    restore,
    reset: () => restore({ ...opening, veiled: opening.step === 0 }),
    /** Show a position without choosing it: one frame of an animation. */
    show: (position) => notify(moveTo(position)),
    /** Show the end of a veiled run, until the function returned is called. */
    unveil() {
      const { position, veiled, reached } = state;
      if (veiled) notify(moveTo(state.last));
      return () => {
        Object.assign(state, { position, veiled, reached });
        notify(true);
      };
    },
    seek(step) {
      send({ step: step >= state.last ? -1 : Math.max(0, step) });
      follow();
    },
    setEditing(editing) {
      state.editing = editing;
      notify(!editing);
    },
    /** A browser runs new code slowly. A few refits that no one sees spare the first drag that. */
    *rehearse() {
      for (let [k, spent] = [0, 0]; model.standalone && !state.editing && k < REHEARSALS && spent < REHEARSAL_MS; k++) {
        const start = performance.now();
        solve(family, state.points, state.settings);
        spent += performance.now() - start;
        yield;
      }
    },
    dispose() {
      for (const [event, listener] of listeners) model.off(event, listener);
    },
  };
}
