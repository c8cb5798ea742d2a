// Full screen, for a lecture hall. The figure is scaled, so type, marks and lines grow together.

import { button } from "./dom.js";

const NARROWEST = 680; // before scaling: any less, and the panels would stack as on a phone
const SMALLEST = 0.7; // a figure that would have to shrink further scrolls
const SPARE = 24; // pixels, for a sentence that grows by a line

/** A browser will not transform the element that fills the screen, so `stage` lies inside `root`. */
export function createFullScreen(root, stage, state) {
  const isFull = () => root.matches(":fullscreen");
  const element = button({}, () => (isFull() ? document.exitFullscreen() : root.requestFullscreen()), "Full screen");
  element.hidden = !document.fullscreenEnabled;

  /** The largest scale at which the whole figure is on the screen. */
  function fit() {
    element.textContent = isFull() ? "Leave full screen" : "Full screen";
    stage.removeAttribute("style");
    if (!isFull()) return;
    const [width, height] = [root.offsetWidth, root.offsetHeight];
    const least = width < NARROWEST ? 1 : SMALLEST;
    let scale = Math.max(1, width / NARROWEST);
    for (; ; scale = Math.max(least, 0.96 * scale)) {
      stage.style.width = `${width / scale}px`;
      if (scale === least || scale * (stage.offsetHeight + SPARE) <= height) break;
    }
    Object.assign(stage.style, { minHeight: `${Math.floor(height / scale)}px`, transform: `scale(${scale})` });
  }

  const outgrown = () => isFull() && !state.editing && root.scrollHeight > root.clientHeight + 1;
  const grown = new ResizeObserver(() => outgrown() && requestAnimationFrame(fit));
  grown.observe(stage);
  root.addEventListener("fullscreenchange", fit);
  const refit = () => isFull() && fit();
  addEventListener("resize", refit);
  return {
    element,
    dispose() {
      grown.disconnect();
      removeEventListener("resize", refit);
    },
  };
}
