// Runs before the page's own scripts. Both promises give milliseconds since navigation began.
window.complete = new Promise((resolve) => {
  document.addEventListener("typeset", () => resolve(performance.now()), { once: true });
});

window.usable = new Promise((resolve) => {
  const waiting = (math) =>
    math.getBoundingClientRect().top < innerHeight && math.offsetParent && !math.querySelector("mjx-container");
  const look = () => {
    if ([...document.querySelectorAll(".math")].slice(0, 60).some(waiting)) requestAnimationFrame(look);
    else setTimeout(() => resolve(performance.now()));
  };
  document.addEventListener("DOMContentLoaded", () => requestAnimationFrame(look));
});
