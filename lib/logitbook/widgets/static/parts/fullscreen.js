// Full screen, for a lecture hall. The figure is zoomed, so type, marks and lines grow together.

import { button } from "./dom.js";

const NARROWEST = 680; // before zooming: any less, and the panels would stack as on a phone
const TALLEST = 830; // a figure taller than this scrolls, so that its type stays large

export function createFullScreen(root) {
  const isFull = () => root.matches(":fullscreen");
  const element = button({}, () => (isFull() ? document.exitFullscreen() : root.requestFullscreen()), "Full screen");
  element.hidden = !document.fullscreenEnabled;

  /** The largest zoom at which the whole figure is on the screen. */
  function fit() {
    element.textContent = isFull() ? "Leave full screen" : "Full screen";
    root.style.zoom = "";
    if (!isFull()) return;
    const most = Math.max(1, innerWidth / NARROWEST);
    const least = Math.min(most, Math.max(1, innerHeight / TALLEST));
    for (let zoom = most; ; zoom *= 0.96) {
      root.style.zoom = Math.max(zoom, least);
      if (zoom <= least || root.scrollHeight <= root.clientHeight) return;
    }
  }

  root.addEventListener("fullscreenchange", fit);
  const refit = () => isFull() && fit();
  addEventListener("resize", refit);
  return { element, dispose: () => removeEventListener("resize", refit) };
}
