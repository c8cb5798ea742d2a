// After a reload or Back, a page is as the reader left it: the same panels open, the figures as they
// were, and the same paragraph on screen. The browser would restore only a distance from the top, and
// that changes by screenfuls as the mathematics is typeset. Each entry of the history has its own record.
(() => {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const [blocks, panels] = ["article section > :not(section)", "article details"].map((each) => () => all(each));
  const readers = new Map();

  function entry() {
    if (!history.state?.visit) history.replaceState({ visit: `logitbook-visit:${Math.random()}` }, "");
    return history.state.visit;
  }

  let key = entry();
  const left = JSON.parse(sessionStorage.getItem(key)) ?? {};
  const returning = left.place && new AbortController();

  /** For a live figure: `read` gives what to keep, and what was kept last time is returned. */
  window.logitbookVisit = (name, read) => {
    readers.set(name, read);
    return left.figures?.[name];
  };

  function place() {
    const k = scrollY ? blocks().findIndex((block) => block.getBoundingClientRect().bottom > 0) : -1;
    return k < 0 ? null : [k, blocks()[k].getBoundingClientRect().top];
  }

  function keep() {
    const figures = { ...left.figures, ...Object.fromEntries([...readers].map(([name, read]) => [name, read()])) };
    const open = panels().flatMap((panel, k) => (panel.open ? [k] : []));
    try {
      sessionStorage.setItem(key, JSON.stringify({ place: place(), open, figures }));
    } catch {
      // The store is full, and the page will open afresh.
    }
  }

  function goTo([k, top]) {
    scrollBy({ top: (blocks()[k]?.getBoundingClientRect().top ?? top) - top, behavior: "instant" });
  }

  addEventListener("pagehide", keep);
  document.addEventListener("click", ({ target }) => target.closest("a") && keep(), true);
  addEventListener("popstate", () => {
    key = entry();
    // The browser knows the place itself, unless the page has been loaded again since.
    const kept = left.open && JSON.parse(sessionStorage.getItem(key))?.place;
    if (kept) requestAnimationFrame(() => goTo(kept));
  });
  document.addEventListener("DOMContentLoaded", () => {
    const found = panels();
    for (const k of left.open ?? []) found[k]?.toggleAttribute("open", true);
  });

  if (!returning) return;
  history.scrollRestoration = "manual";
  const { signal } = returning;
  for (const type of ["DOMContentLoaded", "typeset"]) document.addEventListener(type, () => goTo(left.place), { signal });
  // Once the reader moves, the place is theirs.
  for (const type of ["wheel", "keydown", "pointerdown", "popstate"]) {
    addEventListener(type, () => returning.abort(), { signal, passive: true });
  }
  document.addEventListener("typeset", () => (history.scrollRestoration = "auto"), { once: true });
})();
