// Moves a held point once a frame. Gives the milliseconds that each move costs: the refit, then the
// next frame's scripts, style, layout and paint on the main thread.
async (moves) => {
  const mark = document.querySelector("[data-point='0']");
  const { x, y } = mark.getBoundingClientRect();
  const [times, losses] = [[], new Set()];
  const { port1, port2 } = new MessageChannel();
  // Each frame asks for the next at once, so this stays ahead of the figure's own callback.
  (function stamp() {
    requestAnimationFrame(stamp);
    port2.postMessage(performance.now()); // arrives when the frame is done
  })();
  const frame = () => new Promise((done) => (port1.onmessage = ({ data }) => done(performance.now() - data)));
  for (let k = 0; k < 3; k++) await frame();

  for (let k = 0; k < moves; k++) {
    const place = { clientX: x + 25 * Math.cos(k), clientY: y + 25 * Math.sin(k), pointerId: 1 };
    const start = performance.now();
    mark.closest("svg").dispatchEvent(new PointerEvent("pointermove", place));
    const refit = performance.now() - start;
    times.push(refit + (await frame()));
    losses.add(document.querySelectorAll(".lb-numbers b")[1].textContent);
  }
  if (losses.size < moves / 2) throw new Error("The drag did not refit.");
  return times;
};
