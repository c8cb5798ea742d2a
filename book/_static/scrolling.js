// A formula, table or figure that scrolls by itself shows that there is more, and can be reached by keyboard.
(() => {
  const BOXES = `.lb-left, .lb-right, .lb-part, .lb-formula, .lb-definitions > div, .lb-side > :last-child,
    .math, mjx-container[display], p:has(> :is(.math, .folded-math)), .pst-scrollable-table-container, .cell_output, .output, pre`;
  let frame = 0;

  const more = (box) => (box.scrollLeft + box.clientWidth < box.scrollWidth - 2 ? "right" : "left");

  function mark() {
    frame = 0;
    const boxes = [...document.querySelectorAll(`article :is(${BOXES}):not(.lb *)`)];
    const scrolls = (box) => box.scrollWidth > box.clientWidth + 1 && /auto|scroll/.test(getComputedStyle(box).overflowX);
    const sides = boxes.map((box) => scrolls(box) && more(box));
    boxes.forEach((box, k) => {
      if (sides[k]) Object.assign(box, { tabIndex: 0 }).dataset.more = sides[k];
      else for (const name of ["tabindex", "data-more"]) box.removeAttribute(name);
    });
  }

  const soon = () => (frame ||= requestAnimationFrame(mark));
  addEventListener("resize", soon);
  document.addEventListener("typeset", soon);
  document.addEventListener("toggle", soon, true);
  document.addEventListener("scroll", ({ target }) => target.dataset?.more && (target.dataset.more = more(target)), true);
  // The theme turns the page on an arrow key, which here has to scroll.
  document.addEventListener("keydown", (event) => {
    if (event.key.startsWith("Arrow") && event.target.matches(BOXES)) event.stopPropagation();
  }, true);
})();
