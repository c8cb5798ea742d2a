// MathJax reads this configuration when its deferred script starts.
window.MathJax = {
  // Without these two packages, bad TeX is an error that the tests can see.
  tex: { packages: { "[-]": ["noerrors", "noundefined"] } },
  // One fixed scale: measuring the text around each of hundreds of formulas is slow.
  chtml: { matchFontHeight: false, scale: 1.09, mtextInheritFont: true },
  // The menu's options load scripts that the site does not carry.
  options: { enableMenu: false },
  startup: { elements: [".math"] },
};

// What SymPy compared is most of a page's TeX and is seldom read, so it waits to be unfolded.
document.addEventListener("toggle", ({ target }) => {
  const waiting = [...target.querySelectorAll(".folded-math:not([data-typeset])")];
  if (!target.open || waiting.length === 0) return;
  for (const span of waiting) span.dataset.typeset = "";
  mathJaxLoaded.then(() => {
    MathJax.startup.promise = MathJax.startup.promise.then(() => MathJax.typesetPromise(waiting));
  });
}, true); // toggle events do not bubble

// Deferred scripts, MathJax among them, have run by the time this settles.
const mathJaxLoaded = new Promise((resolve) => {
  document.addEventListener("DOMContentLoaded", resolve);
});
