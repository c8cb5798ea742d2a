// The text of whatever a box cuts off, or that runs past the column, with no sign that there is more.
() => {
  const article = document.querySelector("article.bd-article");
  const cued = !document.documentElement.hasAttribute("data-paper");
  function isCut(element) {
    const { right } = element.getBoundingClientRect();
    for (let box = element; box !== article; box = box.parentElement) {
      if (cued && box.dataset.more) return false;
      if (getComputedStyle(box).overflowX === "visible" || !box.clientWidth) continue;
      if (box === element ? box.scrollWidth > box.clientWidth + 2 : right > box.getBoundingClientRect().right + 2) return true;
    }
    return right > article.getBoundingClientRect().right + 2;
  }
  return [...article.querySelectorAll(":is(mjx-math, pre, table, img):not(.lb *)")]
    .filter((element) => element.checkVisibility() && isCut(element))
    .map((element) => `${element.nodeName} in ${element.closest("[id]").id}: ${element.textContent.slice(0, 40)}`);
}
