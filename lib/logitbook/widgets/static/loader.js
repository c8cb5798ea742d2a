// The widget's entry point. A page opened from disk may not fetch modules, so their sources travel
// in the model, and each relative import is pointed at a blob: URL here.

const RELATIVE_IMPORT = /(\bfrom\s+)"(\.{1,2}\/[^"]+)"/g;
// The widgets on a page share their modules, so that each is compiled once.
const shared = (globalThis[Symbol.for("logitbook.modules")] ??= new Map());

export function importer(sources) {
  const urls = new Map();
  function url(path) {
    if (!urls.has(path)) {
      const linked = sources[path].replace(RELATIVE_IMPORT, (_, from, relative) => {
        const target = new URL(relative, `file:///${path}`).pathname.slice(1);
        return `${from}"${url(target)}"`;
      });
      const named = `${linked}\n//# sourceURL=logitbook/${path}`;
      // A family may keep state, so each widget has its own.
      if (!shared.has(named) || path === "families/chosen.js") {
        shared.set(named, URL.createObjectURL(new Blob([named], { type: "text/javascript" })));
      }
      urls.set(path, shared.get(named));
    }
    return urls.get(path);
  }
  return (path) => import(url(path));
}

async function render({ model, el }) {
  el.toggleAttribute("data-live", !model.standalone);
  const { sources, css, family, views, names } = model.get("_bundle");
  const modules = await Promise.all(["figure.js", family, ...views].map(importer(sources)));
  const [mount, chosenFamily, ...chosenViews] = modules.map((module) => module.default);
  return mount({ el, model, css, family: { ...chosenFamily, names }, views: chosenViews });
}

export default { render };
