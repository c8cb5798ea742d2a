// Brings a reader back to the same paragraph after a reload or Back. The browser would restore a
// distance from the top, and that changes by screenfuls as the mathematics is typeset.
(() => {
  const key = `logitbook-place:${location.pathname}`;
  const blocks = () => [...document.querySelectorAll("article section > :not(section)")];

  addEventListener("pagehide", () => {
    const boxes = blocks().map((block) => block.getBoundingClientRect());
    const k = boxes.findIndex((box) => box.bottom > 0);
    sessionStorage.setItem(key, JSON.stringify(k < 0 || scrollY === 0 ? null : [k, boxes[k].top]));
  });

  const returning = performance.getEntriesByType("navigation")[0]?.type !== "navigate";
  const place = returning && JSON.parse(sessionStorage.getItem(key));
  if (!place) return;
  history.scrollRestoration = "manual";
  const leaving = new AbortController();
  const { signal } = leaving;

  function goBack() {
    const top = blocks()[place[0]]?.getBoundingClientRect().top ?? place[1];
    scrollBy({ top: top - place[1], behavior: "instant" });
  }
  for (const type of ["DOMContentLoaded", "typeset"]) document.addEventListener(type, goBack, { once: true, signal });
  // Once the reader moves, the place is theirs.
  for (const type of ["wheel", "keydown", "pointerdown"]) addEventListener(type, () => leaving.abort(), { signal, passive: true });
  document.addEventListener("typeset", () => (history.scrollRestoration = "auto"), { once: true });
})();
