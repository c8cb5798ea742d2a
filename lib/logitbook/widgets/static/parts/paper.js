// A figure on paper: a copy with the same views, finished and without its controls.

const [WIDEST, TALLEST] = [640, 800]; // pixels, on A4 or Letter
const TOOLS = ".lb-toolbar > .lb-segments:has(+ .lb-hint)";
const UNCHOSEN = ":is(.lb-toolbar, .lb-segments, .lb-controls) button:not([aria-pressed=true])";

/** The copy has no script to redraw it, so it keeps the sizes that its plots were drawn at. */
export function paperCopy(root, width) {
  const copy = root.cloneNode(true);
  const all = (selector) => copy.querySelectorAll(selector);
  copy.classList.add("lb-paper-copy");
  copy.removeAttribute("data-widget");
  for (const control of all(`${TOOLS}, ${UNCHOSEN}`)) control.remove();
  for (const plot of all(".lb-body > .lb-plot[viewBox]:not([data-view=blocks] *)")) {
    Object.assign(plot.parentElement.style, { flex: "none", height: `${plot.viewBox.baseVal.height}px` });
  }
  copy.style.width = `${width}px`;
  root.before(copy); // First, so that its clip paths are found before their hidden originals.
  const zoom = Math.min(1, WIDEST / width, TALLEST / copy.offsetHeight);
  copy.style.zoom = zoom;
  return copy;
}

/** Keeps a copy from `make` in the page for as long as the browser prints. Returns a function that ends this. */
export function whilePrinting(make) {
  const [printing, ending] = [matchMedia("print"), new AbortController()];
  let [copy, asked] = [null, false];
  function update() {
    if (asked || printing.matches) copy ??= make();
    else copy = copy?.remove();
  }
  for (const type of ["beforeprint", "afterprint"]) {
    addEventListener(type, () => update((asked = type === "beforeprint")), ending);
  }
  printing.addEventListener("change", update, ending);
  return () => ending.abort();
}
