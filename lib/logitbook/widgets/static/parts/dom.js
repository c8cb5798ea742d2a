// Building elements. Strings become text nodes, so a reader's labels can never become markup.

export function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    // Writing even the same value can cost a restyle and a repaint.
    if (element.getAttribute(name) !== `${value}`) element.setAttribute(name, value);
  }
  return element;
}

function fill(element, attributes, children) {
  if (children.length) element.append(...children);
  for (const name in attributes) element.setAttribute(name, attributes[name]);
  return element;
}

export const html = (tag, attributes = {}, ...children) =>
  fill(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** Make `old` look like `node`, or put a copy of `node` in its place. */
function patch(old, node) {
  if (old.nodeName !== node.nodeName) return old.replaceWith(node.cloneNode(true));
  if (old.isEqualNode(node)) return;
  if (old.nodeType === Node.TEXT_NODE) return void (old.data = node.data);
  for (const name of old.getAttributeNames()) if (!node.hasAttribute(name)) old.removeAttribute(name);
  for (const name of node.getAttributeNames()) {
    const value = node.getAttribute(name);
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  redraw(old, ...node.childNodes);
}

/**
 * Like `replaceChildren`, but it changes only what differs, so that the browser lays out less.
 * The children given are copied and left as they are, so a listener on one has no effect.
 */
export function redraw(parent, ...children) {
  const old = [...parent.childNodes];
  for (const extra of old.splice(children.length)) extra.remove();
  children.forEach((child, i) => {
    const node = child instanceof Node ? child : new Text(child);
    if (old[i]) patch(old[i], node);
    else parent.append(node.cloneNode(true));
  });
}

const drawn = new WeakMap();

/** Give `group` one `tag` for each set of attributes. Keeping its children spares a drag their restyling. */
export function repeat(group, tag, sets) {
  const kept = drawn.get(group) ?? [];
  drawn.set(group, kept);
  for (const { element } of kept.splice(sets.length)) element.remove();
  sets.forEach((attributes, i) => {
    const child = (kept[i] ??= { element: group.appendChild(svg(tag)), attributes: {} });
    for (const name in attributes) {
      if (attributes[name] !== child.attributes[name]) child.element.setAttribute(name, attributes[name]);
    }
    child.attributes = attributes;
  });
}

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
