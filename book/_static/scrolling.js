// A formula or table that scrolls by itself must be reachable by keyboard, and only then.
(() => {
  const BOXES = `.lb-left, .lb-right, .lb-formula, .lb-definitions > div, .lb-side > :last-child,
    .math, mjx-container[display], .pst-scrollable-table-container, .output, pre`;
  let frame = 0;

  function mark() {
    frame = 0;
    const boxes = [...document.querySelectorAll(`article :is(${BOXES})`)];
    const scrolls = boxes.map(
      (box) => box.scrollWidth > box.clientWidth + 1 && /auto|scroll/.test(getComputedStyle(box).overflowX),
    );
    boxes.forEach((box, k) => (scrolls[k] ? (box.tabIndex = 0) : box.removeAttribute("tabindex")));
  }

  const soon = () => (frame ||= requestAnimationFrame(mark));
  addEventListener("resize", soon);
  document.addEventListener("typeset", soon);
  document.addEventListener("toggle", soon, true);
  // The theme turns the page on an arrow key, which here has to scroll.
  document.addEventListener("keydown", (event) => {
    if (event.key.startsWith("Arrow") && event.target.matches(BOXES)) event.stopPropagation();
  }, true);
})();
