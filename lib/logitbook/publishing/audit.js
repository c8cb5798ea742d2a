// Evaluated in a page of the site by browser.py.
async () => {
  const article = document.querySelector("article.bd-article");
  const all = (selector) => [...article.querySelectorAll(selector)];

  const toggled = all("details:not([open])").map((details) => new Promise((resolve) => {
    details.addEventListener("toggle", resolve, { once: true });
    details.open = true;
  }));
  await Promise.all(toggled);
  await MathJax.startup.promise;
  await document.fonts.ready;

  const errors = [];
  const overflow = [];
  for (const { math, typesetRoot: formula } of MathJax.startup.document.math) {
    if (!article.contains(formula)) continue;
    const tex = math.trim().replace(/\s+/g, " ").slice(0, 110);
    const error = formula.querySelector("[data-mjx-error]");
    if (error) errors.push(`${error.dataset.mjxError}: ${tex}`);

    // A formula overflows when it is wider than any of the boxes around it.
    const drawn = formula.querySelector("mjx-math").getBoundingClientRect();
    let excess = drawn.right - article.getBoundingClientRect().right;
    for (let box = formula; box !== article; box = box.parentElement) {
      if (box.clientWidth && getComputedStyle(box).overflowX !== "visible") {
        excess = Math.max(excess, drawn.right - box.getBoundingClientRect().right);
      }
    }
    if (excess > 2 && !formula.closest(".folded-math:not(.exercise *)")) {
      overflow.push(`by ${Math.round(excess)}px: ${tex}`);
    }
  }

  const raw = [];
  const walker = document.createTreeWalker(article, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const { data, parentElement } = walker.currentNode;
    if (parentElement.closest("pre, code, script, style, mjx-container")) continue;
    if (/\\[a-zA-Z([]|\$|:::/.test(data)) raw.push(data.trim().slice(0, 110));
  }
  return { errors, raw, overflow };
}
