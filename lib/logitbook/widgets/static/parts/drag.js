// Dragging by mouse, pen or touch.

const TAP_PIXELS = 4;
const HOLD_MS = 300;
const SWIPE_SLOPE = 1.5; // a finger that sets off more steeply than this is scrolling

/** Where an event falls in a plot. Browsers disagree about `getScreenCTM` when a figure is enlarged. */
export function pixelIn(picture, { clientX, clientY }) {
  const { left, top, width, height } = picture.getBoundingClientRect();
  const view = picture.viewBox.baseVal;
  return [((clientX - left) * view.width) / width, ((clientY - top) * view.height) / height];
}

/**
 * `pick(pixel, reach)` returns what is under the pointer, or null to leave the event to the page.
 * Then `move(target, shift)` gets the distance from where the drag began, and
 * `end(target, moved)` tells a drag from a tap. `miss(pixel)` gets a click on nothing.
 * A finger takes hold by resting, or by setting off sideways. Otherwise it scrolls the page.
 */
export function draggable(element, { pick, start, move, end, miss }) {
  let held = null;
  let picked = false;

  const pixel = (event) => pixelIn(element.closest("svg"), event);
  const under = (event) => pick(pixel(event), event.pointerType === "touch" ? 22 : 12);

  function takeHold() {
    if (held.gripped) return;
    held.gripped = true;
    start?.(held.target);
  }

  function letGo() {
    clearTimeout(held.timer);
    held = null;
  }

  element.addEventListener("pointerdown", (event) => {
    if (held || event.button !== 0) return;
    const target = under(event);
    picked = target !== null;
    if (!picked) return;
    event.preventDefault();
    element.setPointerCapture(event.pointerId);
    held = { target, origin: pixel(event), pointer: event.pointerId, moved: false, gripped: false };
    if (event.pointerType === "mouse") takeHold();
    else held.timer = setTimeout(takeHold, HOLD_MS);
  });
  element.addEventListener("pointermove", (event) => {
    if (!held) element.toggleAttribute("data-over", under(event) !== null);
    if (held?.pointer !== event.pointerId) return;
    const shift = pixel(event).map((value, i) => value - held.origin[i]);
    held.moved ||= Math.hypot(...shift) > TAP_PIXELS;
    if (!held.moved) return;
    if (!held.gripped && Math.abs(shift[1]) > SWIPE_SLOPE * Math.abs(shift[0])) return letGo();
    takeHold();
    move(held.target, shift);
  });
  for (const type of ["pointerup", "pointercancel"]) {
    element.addEventListener(type, (event) => {
      if (held?.pointer !== event.pointerId) return;
      if (type === "pointerup") takeHold();
      const { target, moved, gripped } = held;
      letGo();
      if (gripped) end?.(target, moved || type === "pointercancel");
    });
  }
  for (const type of ["touchmove", "contextmenu"]) {
    element.addEventListener(type, (event) => held?.gripped && event.preventDefault(), { passive: false });
  }
  element.addEventListener("click", (event) => picked || miss?.(pixel(event)));
}
