// Makes the joined book ready to print. printing.py calls `prepare`, then `numberPages`.
/* exported prepare, numberPages */
/* global keepPunctuation -- from book/_static/math.js */

// Mathematics waits for the widgets, whose every frame would otherwise lay all of it out again.
MathJax.startup = { typeset: false };
MathJax.options = { enableAssistiveMml: false };

const TALLEST_STILL = 800; // pixels, of the page's 964
const SMALLEST_OUTPUT = 0.75; // a printed table wider than this allows is wrapped
const PATIENCE_MS = 300_000;
const all = (selector, root = document) => [...root.querySelectorAll(selector)];

// A widget asks for frames until it has drawn everything, so none asked for means finished.
const nextFrame = requestAnimationFrame.bind(window);
const frame = () => new Promise(nextFrame);
let framesAsked = 0;
window.requestAnimationFrame = (callback) => {
  framesAsked += 1;
  return nextFrame(callback);
};

async function settled() {
  const deadline = performance.now() + PATIENCE_MS;
  for (let quiet = 0; quiet < 4; ) {
    if (performance.now() > deadline) throw new Error("A widget never finished drawing.");
    const before = framesAsked;
    await frame();
    quiet = framesAsked === before ? quiet + 1 : 0;
  }
}

/** Swap a widget for a copy of itself at its last step. A copy has no script to redraw it. */
async function freeze(host) {
  host.scrollIntoView();
  while (host.hasAttribute("data-mounting")) await frame();
  await settled();
  const widget = host.querySelector("[data-widget]");
  if (!widget) return; // It keeps its matplotlib still.

  const steps = widget.querySelector(".lb-player input[type=range]");
  if (steps) {
    steps.value = steps.max;
    steps.dispatchEvent(new Event("input"));
  }
  const tools = ".lb-toolbar > .lb-segments:has(+ .lb-hint)";
  const unchosen = ":is(.lb-toolbar, .lb-segments, .lb-controls) button:not([aria-pressed=true])";
  host.classList.add("still");
  for (const control of all(`${tools}, ${unchosen}`, widget)) control.classList.add("idle");
  await settled();

  const still = widget.parentElement.cloneNode(true);
  still.className = "still";
  const canvases = all("canvas", widget);
  all("canvas", still).forEach((copy, k) => {
    if (copy.width && copy.height) copy.getContext("2d").drawImage(canvases[k], 0, 0);
  });
  still.style.width = `${widget.offsetWidth}px`;
  still.style.zoom = Math.min(host.parentElement.clientWidth / widget.offsetWidth, TALLEST_STILL / widget.offsetHeight);
  host.replaceWith(still);
}

/** The share of its width that an element has room for, inside every box around it. */
function room(element) {
  const { left, width } = element.getBoundingClientRect();
  let edge = Infinity;
  for (let box = element.parentElement; !box.matches(".bd-content"); box = box.parentElement) {
    if (box.clientWidth && !box.matches("mjx-container")) {
      edge = Math.min(edge, box.getBoundingClientRect().right);
    }
  }
  return left + width > edge + 1 ? (edge - left - 3) / width : 1;
}

/** Measure all, then change all: one layout a round. Shrinking one box can move its neighbour. */
function shrink(selector, share) {
  for (let round = 0; round < 4; round++) {
    const wide = all(selector).map((element) => [element, share(element)]).filter(([, s]) => s > 0 && s < 1);
    if (wide.length === 0) return;
    for (const [element, s] of wide) element.style.zoom = (element.style.zoom || 1) * s;
  }
}

const shown = (box) => (box.scrollWidth > box.clientWidth + 1 ? box.clientWidth / box.scrollWidth - 0.02 : 1);

function fit() {
  const outputs = all(".output pre").filter((pre) => shown(pre) < SMALLEST_OUTPUT);
  for (const pre of outputs) pre.classList.add("wrapped");
  shrink(".output pre", shown);
  shrink("table:not(.still *)", room);
  shrink("mjx-math", room);
}

/** Where something still reaches beyond its box or the page. */
function clipped() {
  const wide = [
    ...all("mjx-math, table, img, .still").filter((element) => room(element) < 1),
    ...all("article, pre").filter((box) => box.scrollWidth > box.clientWidth + 4),
  ];
  return wide.map((element) => `${element.localName} in ${element.closest("[id]")?.id}`);
}

async function prepare() {
  await document.fonts.ready;
  for (const host of all(".lb-host")) await freeze(host);
  scrollTo(0, 0);
  await MathJax.startup.promise;
  const formulas = all(".math");
  formulas.forEach(keepPunctuation);
  await MathJax.typesetPromise(formulas);
  document.body.offsetHeight; // Only a layout makes the browser fetch the fonts.
  await document.fonts.ready;
  fit();
  return clipped();
}

/** `pages` maps an id to its page. Returns the contents, as [id, title, whether a section]. */
function numberPages(pages) {
  for (const blank of all("[data-page-of]")) blank.textContent = pages[blank.dataset.pageOf];
  return all(".contents nav a").map((link) => [
    link.lastChild.dataset.pageOf,
    link.firstChild.textContent,
    link.matches(".section"),
  ]);
}
