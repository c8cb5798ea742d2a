// Makes the joined book ready to print. printing.py calls `prepare`, then `numberPages`.
/* exported prepare, numberPages */
/* global keepPunctuation -- from book/_static/math.js */
/* global fitToPaper, roomOnPaper -- from book/_static/paper.js */

// Mathematics waits for the widgets, whose every frame would otherwise lay all of it out again.
MathJax.startup = { typeset: false };
MathJax.options = { enableAssistiveMml: false };

const all = (selector) => [...document.querySelectorAll(selector)];
const frame = () => new Promise(requestAnimationFrame);

/** Swap a widget for its copy on paper, at the last step. */
async function freeze(host) {
  host.scrollIntoView();
  while (host.hasAttribute("data-mounting")) await frame();
  const widget = host.querySelector("[data-widget]");
  if (!widget) return; // It keeps its matplotlib still.
  const steps = widget.querySelector(".lb-player input[type=range]");
  steps.value = steps.max;
  steps.dispatchEvent(new Event("input"));
  for (let k = 0; k < 3; k++) await frame(); // Its panels find their sizes.
  host.replaceWith(widget.previousElementSibling, widget.finishedCopy()); // with its style
}

/** Where something still reaches beyond its box or the page. */
function clipped() {
  const wide = [
    ...all("mjx-math, table, img, .lb").filter((element) => roomOnPaper(element) < 1),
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
  fitToPaper();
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
