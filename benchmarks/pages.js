// Runs before the page's own scripts. Both promises give milliseconds since navigation began.
window.complete = new Promise((resolve) => {
  document.addEventListener("typeset", () => resolve(performance.now()), { once: true });
});

window.usable = new Promise((resolve) => {
  const onScreen = (element) => element.getBoundingClientRect().top < innerHeight;
  const unset = (math) => math.offsetParent && !math.querySelector("mjx-container");
  // In reading order, and no further than the first screen: measuring the rest would lay it out.
  function waiting() {
    for (const element of document.querySelectorAll("article :is(h2, .math, .lb-host)")) {
      if (!onScreen(element)) return false;
      if (element.matches(".math") ? unset(element) : element.matches(".lb-host:not(:has(.lb))")) return true;
    }
    return false;
  }
  const look = () => {
    if (waiting()) requestAnimationFrame(look);
    else setTimeout(() => resolve(performance.now()));
  };
  document.addEventListener("DOMContentLoaded", () => requestAnimationFrame(look));
});
