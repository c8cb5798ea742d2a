// Dragging by mouse, pen or touch.

const TAP_PIXELS = 4;

/**
 * `pick(pixel, reach)` returns what is under the pointer, or null to leave the event to the page.
 * Then `move(target, shift)` gets the distance from where the drag began, and
 * `end(target, moved)` tells a drag from a tap. `miss(pixel)` gets a click on nothing.
 */
export function draggable(element, { pick, start, move, end, miss }) {
  let held = null;
  let picked = false;

  function pixel({ clientX, clientY }) {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(element.getScreenCTM().inverse());
    return [x, y];
  }
  const under = (event) => pick(pixel(event), event.pointerType === "touch" ? 22 : 12);

  element.addEventListener("pointerdown", (event) => {
    if (held || event.button !== 0) return;
    const target = under(event);
    picked = target !== null;
    if (!picked) return;
    event.preventDefault();
    element.setPointerCapture(event.pointerId);
    held = { target, origin: pixel(event), pointer: event.pointerId, moved: false };
    start?.(target);
  });
  element.addEventListener("pointermove", (event) => {
    if (!held) element.toggleAttribute("data-over", under(event) !== null);
    if (held?.pointer !== event.pointerId) return;
    const shift = pixel(event).map((value, i) => value - held.origin[i]);
    held.moved ||= Math.hypot(...shift) > TAP_PIXELS;
    if (held.moved) move(held.target, shift);
  });
  for (const type of ["pointerup", "pointercancel"]) {
    element.addEventListener(type, (event) => {
      if (held?.pointer !== event.pointerId) return;
      const { target, moved } = held;
      held = null;
      end?.(target, moved || type === "pointercancel");
    });
  }
  // A finger on a target drags it; anywhere else it still scrolls the page.
  element.addEventListener("touchstart", (event) => held && event.preventDefault(), { passive: false });
  element.addEventListener("click", (event) => picked || miss?.(pixel(event)));
}
