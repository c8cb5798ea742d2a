// Milliseconds that each move of a held point costs: the refit, then the frame that shows it, from
// the figure's drawing to the end of the browser's style, layout and paint on the main thread.
async (moves) => {
  const mark = document.querySelector("[data-point='0']");
  const { x, y } = mark.getBoundingClientRect();
  const [times, losses] = [[], new Set()];
  for (let k = 0; k < moves; k++) {
    await new Promise((done) => setTimeout(done, 30));
    // Asked for before the move, so that it comes before the figure's own callback.
    const frame = new Promise((done) =>
      requestAnimationFrame(() => {
        const [start, { port1, port2 }] = [performance.now(), new MessageChannel()];
        port1.onmessage = () => done(performance.now() - start);
        port2.postMessage(null);
      }),
    );
    const place = { clientX: x + 25 * Math.cos(k), clientY: y + 25 * Math.sin(k), pointerId: 1 };
    const start = performance.now();
    mark.closest("svg").dispatchEvent(new PointerEvent("pointermove", place));
    const refit = performance.now() - start;
    times.push(refit + (await frame));
    losses.add(document.querySelectorAll(".lb-numbers b")[1].textContent);
  }
  if (losses.size < moves / 2) throw new Error("The drag did not refit.");
  return times;
};
