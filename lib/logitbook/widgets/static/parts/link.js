// A figure's state as a link: #newton-NAME-STATE. It lies in the fragment, so it works from
// disk and reaches no server. The state is deflated JSON, whose checksum betrays a damaged link.

import { button } from "./dom.js";

const [LONGEST_LINK, LONGEST_STATE] = [100_000, 300_000]; // room for 2000 points at full precision
const LARGEST = 1e50; // as in widgets/newton.py

async function packed(state) {
  const stream = new Blob([JSON.stringify(state)]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  const text = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return text.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

async function unpacked(text) {
  if (text.length > LONGEST_LINK) throw new RangeError("The link is too long.");
  const bytes = Uint8Array.from(atob(text.replaceAll("-", "+").replaceAll("_", "/")), (c) => c.charCodeAt(0));
  const inflated = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  const reader = inflated.pipeThrough(new TextDecoderStream()).getReader();
  let json = "";
  for (let part; !(part = await reader.read()).done; ) {
    json += part.value;
    if (json.length > LONGEST_STATE) throw new RangeError("The state is too large.");
  }
  return JSON.parse(json);
}

const isRecord = (value) => value?.constructor === Object;
const isNumber = (value) => typeof value === "number" && Math.abs(value) <= LARGEST;
const isVector = (value, length) => Array.isArray(value) && value.length === length && value.every(isNumber);

function arePoints({ X, y }, { frame, classes, limit }) {
  const inFrame = (x) => isVector(x, 2) && x.every((value, i) => value >= frame[i][0] && value <= frame[i][1]);
  const isClass = (label) => Number.isInteger(label) && label >= 0 && label < classes.length;
  return X.length <= limit && X.every(inFrame) && isVector(y, X.length) && y.every(isClass);
}

/** Whether this is a snapshot that the figure could have made. Views check their own memory. */
function isSnapshot({ points, settings, step, memory, veiled }, { state, family }) {
  const { start, line_search, ridge, options } = settings;
  return (
    (points === null || arePoints(points, state.source)) &&
    (start === null || isVector(start, family.names.length)) &&
    [line_search, veiled].every((flag) => typeof flag === "boolean") &&
    isNumber(ridge) &&
    ridge >= 0 &&
    Number.isInteger(step) &&
    [options, memory].every(isRecord)
  );
}

/**
 * `restore(snapshot)` shows a state and throws if it cannot; with no argument, the opening one.
 * A page may offer `visit(name, read)`, which keeps what `read` gives, and returns what it kept last time.
 */
export function createLink(figure, { anchor, visit }, restore, { copy, say }) {
  const prefix = `#${anchor}-`;
  const url = async () => location.href.split("#")[0] + prefix + (await packed(figure.snapshot()));
  const opening = JSON.stringify(figure.snapshot());
  const left = visit?.(anchor, () => (JSON.stringify(figure.snapshot()) === opening && !location.hash.startsWith(prefix) ? null : figure.snapshot()));

  async function show(snapshot, otherwise) {
    try {
      if (!isSnapshot(await snapshot, figure)) throw new TypeError("This is not a state of the figure.");
      restore(await snapshot);
      say();
    } catch {
      restore();
      say(otherwise);
    }
  }

  async function follow() {
    if (!location.hash.startsWith(prefix)) return;
    const damaged = "That link is damaged, so this is the figure as it usually opens.";
    await show(unpacked(location.hash.slice(prefix.length)), damaged);
    const scroll = () => figure.root.scrollIntoView({ behavior: "instant" });
    scroll();
    // Pictures and mathematics above the figure may not have taken their room yet.
    if (document.readyState !== "complete") await new Promise((done) => addEventListener("load", done));
    await globalThis.MathJax?.startup?.promise;
    scroll();
  }

  addEventListener("hashchange", follow);
  return {
    element: button({}, () => copy("Link", url()), "Copy link"),
    /** Show the figure as the reader left it, or else as the address has it. */
    arrive: () => (left ? show(left, "") : follow()),
    dispose: () => removeEventListener("hashchange", follow),
  };
}
