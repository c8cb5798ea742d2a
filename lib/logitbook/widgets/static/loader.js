// The widget's entry point. A page opened from disk may not fetch modules, so their sources travel
// in the model, and each relative import is pointed at a data: URL here.

const RELATIVE_IMPORT = /(\bfrom\s+)"(\.{1,2}\/[^"]+)"/g;

export function importer(sources) {
  const urls = new Map();
  function url(path) {
    if (!urls.has(path)) {
      const linked = sources[path].replace(RELATIVE_IMPORT, (_, from, relative) => {
        const target = new URL(relative, `file:///${path}`).pathname.slice(1);
        return `${from}"${url(target)}"`;
      });
      const named = `${linked}\n//# sourceURL=logitbook/${path}`;
      urls.set(path, `data:text/javascript;charset=utf-8,${encodeURIComponent(named)}`);
    }
    return urls.get(path);
  }
  return (path) => import(url(path));
}

async function render({ model, el }) {
  const { sources, css, family, views, names } = model.get("_bundle");
  const modules = await Promise.all(["figure.js", family, ...views].map(importer(sources)));
  const [mount, chosenFamily, ...chosenViews] = modules.map((module) => module.default);
  return mount({ el, model, css, family: { ...chosenFamily, names }, views: chosenViews });
}

export default { render };
