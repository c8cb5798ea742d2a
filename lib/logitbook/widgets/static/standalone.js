// Mounts the widget where there is no kernel. It is a classic script so that it can find its own
// place in the page, and a block so that any number of copies can share one.
{
  const host = document.currentScript.parentElement;
  const state = JSON.parse(host.querySelector("script[type='application/json']").textContent);
  const model = {
    standalone: true,
    get: (name) => state[name],
    set: (name, value) => (state[name] = value),
    save_changes() {},
    on() {},
    off() {},
  };
  const el = host.appendChild(document.createElement("div"));
  import(`data:text/javascript;charset=utf-8,${encodeURIComponent(state._esm)}`).then((loader) =>
    loader.default.render({ model, el }),
  );
}
