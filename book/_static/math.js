/* exported mathJaxLoaded */
// MathJax reads this configuration when its deferred script starts.
window.MathJax = {
  // One fixed scale: measuring the text around each of hundreds of formulas is slow.
  chtml: { matchFontHeight: false, scale: 1.09, mtextInheritFont: true },
  startup: { pageReady: typesetInBatches },
};

const BATCH = 20;

// Until its turn comes, a section out of sight is not laid out (book.css). A page that is to
// scroll to a place needs every height at once.
const fromTheTop = !location.hash && performance.getEntriesByType("navigation")[0]?.type === "navigate";
document.documentElement.toggleAttribute("data-typesetting", fromTheTop);
const layOutAll = () => document.documentElement.removeAttribute("data-typesetting");
document.addEventListener("click", ({ target }) => target.closest("a") && layOutAll(), true);

/** What is on screen comes first, and the page answers the reader between batches. */
async function typesetInBatches() {
  const all = [...document.querySelectorAll(".math")];
  const target = document.getElementById(location.hash.slice(1));
  const after = (math) => target.compareDocumentPosition(math) & Node.DOCUMENT_POSITION_FOLLOWING;
  const first = target ? Math.max(0, all.findIndex(after)) : 0;
  const waiting = [...all.slice(first), ...all.slice(0, first)];
  const onScreen = (math) => math.getBoundingClientRect().top < innerHeight;
  let size = fromTheTop ? Math.max(1, waiting.findIndex((math) => !onScreen(math))) : BATCH;
  for (; waiting.length; size = BATCH) {
    const batch = waiting.splice(0, size);
    for (const math of batch) {
      keepPunctuation(math);
      math.closest("article > section > section")?.toggleAttribute("data-reached", true);
    }
    await MathJax.typesetPromise(batch);
    await pause();
  }
  layOutAll();
  document.dispatchEvent(new Event("typeset"));
}

/** Until a frame has been drawn, or is overdue. A background tab draws none, and holds timers back for a second. */
function pause() {
  const { port1, port2 } = new MessageChannel();
  const post = () => port2.postMessage(null);
  if (document.hidden) post();
  requestAnimationFrame(post);
  setTimeout(post, 100);
  return new Promise((resolve) => (port1.onmessage = resolve));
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
