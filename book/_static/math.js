// MathJax reads this configuration when its deferred script starts.
window.MathJax = {
  // Without these two packages, bad TeX is an error that the tests can see.
  tex: { packages: { "[-]": ["noerrors", "noundefined"] } },
  // One fixed scale: measuring the text around each of hundreds of formulas is slow.
  chtml: { matchFontHeight: false, scale: 1.09, mtextInheritFont: true },
  // The menu's options load scripts that the site does not carry.
  options: { enableMenu: false },
  startup: { pageReady: typesetInBatches },
};

const BATCH = 40;

/** What is on screen comes first, and the page answers the reader between batches. */
async function typesetInBatches() {
  const all = [...document.querySelectorAll(".math")];
  all.forEach(keepPunctuation);
  const target = document.getElementById(location.hash.slice(1));
  const after = (math) => target.compareDocumentPosition(math) & Node.DOCUMENT_POSITION_FOLLOWING;
  const first = target ? Math.max(0, all.findIndex(after)) : 0;
  const waiting = [...all.slice(first), ...all.slice(0, first)];
  while (waiting.length) {
    await MathJax.typesetPromise(waiting.splice(0, BATCH));
    // Not a timer, which a background tab would hold back for a second each time.
    const { port1, port2 } = new MessageChannel();
    await new Promise((resolve) => {
      port1.onmessage = resolve;
      port2.postMessage(null);
    });
  }
  document.dispatchEvent(new Event("typeset"));
}

/** Or a line could begin with the comma that follows a formula. */
function keepPunctuation(math) {
  const text = math.nextSibling;
  const marks = math.matches("span") && text?.nodeType === Node.TEXT_NODE && /^[,.;:?)]+/.exec(text.data);
  if (!marks) return;
  text.data = text.data.slice(marks[0].length);
  math.append(marks[0]);
  math.style.whiteSpace = "nowrap";
}

// What SymPy compared is most of a page's TeX and is seldom read, so it waits to be unfolded.
document.addEventListener("toggle", ({ target }) => {
  const waiting = [...target.querySelectorAll(".folded-math:not([data-typeset])")];
  if (!target.open || waiting.length === 0) return;
  for (const span of waiting) span.dataset.typeset = "";
  mathJaxLoaded.then(() => {
    MathJax.startup.promise = MathJax.startup.promise
      .then(() => MathJax.typesetPromise(waiting))
      .then(() => document.dispatchEvent(new Event("typeset")));
  });
}, true); // toggle events do not bubble

// Deferred scripts, MathJax among them, have run by the time this settles.
const mathJaxLoaded = new Promise((resolve) => {
  document.addEventListener("DOMContentLoaded", resolve);
});
