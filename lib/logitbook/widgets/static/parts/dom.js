// Building elements. Strings become text nodes, so a reader's labels can never become markup.

export function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    // Writing even the same value can cost a restyle and a repaint.
    if (element.getAttribute(name) !== `${value}`) element.setAttribute(name, value);
  }
  return element;
}

function fill(element, attributes, children) {
  element.append(...children);
  return set(element, attributes);
}

export const html = (tag, attributes = {}, ...children) =>
  fill(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

export const icon = (d, attributes = {}) =>
  svg(
    "svg",
    { class: "lb-icon", viewBox: "-8 -8 16 16", "aria-hidden": "true" },
    svg("path", { d, ...attributes }),
  );

export function button(attributes, onClick, ...children) {
  const element = html("button", { type: "button", ...attributes }, ...children);
  element.addEventListener("click", onClick);
  return element;
}

/** An id for a clip path or gradient. Copies of this module on one page share no counter. */
export const uniqueId = () => `lb-${Math.random().toString(36).slice(2)}`;
