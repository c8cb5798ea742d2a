// Fits a page to paper, where nothing can scroll: for the browser's own Print, and for the PDF.
/* exported fitToPaper */

/** Shrinks what is too wide for its box, and returns a function that undoes that. */
function fitToPaper() {
  const SMALLEST_OUTPUT = 0.75; // a printed table wider than this allows is wrapped
  const all = (selector) => [...document.querySelectorAll(`article :is(${selector}):not(.lb *)`)];
  const shown = (box) => (box.scrollWidth > box.clientWidth + 1 ? box.clientWidth / box.scrollWidth - 0.02 : 1);
  const changed = new Set(all(".output pre").filter((pre) => shown(pre) < SMALLEST_OUTPUT));
  for (const pre of changed) pre.classList.add("wrapped");

  // Measure all, then change all: one layout a round. Shrinking one box can move its neighbour.
  for (const [selector, share] of [[".output pre", shown], ["table", roomOnPaper], ["mjx-math", roomOnPaper]]) {
    for (let round = 0; round < 4; round++) {
      const wide = all(selector).map((element) => [element, share(element)]).filter(([, s]) => s > 0 && s < 1);
      if (wide.length === 0) break;
      for (const [element, s] of wide) {
        element.style.zoom = (element.style.zoom || 1) * s;
        changed.add(element);
      }
    }
  }
  return () => {
    for (const element of changed) {
      element.classList.remove("wrapped");
      element.style.zoom = "";
    }
  };
}

/** The share of its width that an element has room for, inside every box around it. */
function roomOnPaper(element) {
  const { left, width } = element.getBoundingClientRect();
  let edge = Infinity;
  for (let box = element.parentElement; !box.matches(".bd-content"); box = box.parentElement) {
    if (box.clientWidth && !box.matches("mjx-container")) edge = Math.min(edge, box.getBoundingClientRect().right);
  }
  return width && left + width > edge + 1 ? (edge - left - 3) / width : 1;
}

// paper.css hangs on an attribute and not on a media query, so that it can be measured beforehand.
if (!document.documentElement.hasAttribute("data-paper")) {
  const page = document.documentElement;
  const printing = matchMedia("print");
  let [asked, undo] = [false, null];

  const toPaper = () => {
    const [{ theme }, top] = [page.dataset, scrollY];
    page.removeAttribute("data-typesetting");
    Object.assign(page.dataset, { paper: "", theme: "light" });
    const unfit = fitToPaper();
    return () => {
      unfit();
      delete page.dataset.paper;
      page.dataset.theme = theme;
      scrollTo({ top, behavior: "instant" });
    };
  };
  const update = () => (undo = asked || printing.matches ? (undo ?? toPaper()) : void undo?.());
  for (const type of ["beforeprint", "afterprint"]) addEventListener(type, () => update((asked = type === "beforeprint")));
  printing.addEventListener("change", update);
}
