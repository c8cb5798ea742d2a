// Mounts the widget where there is no kernel. It is a classic script so that it can find its own
// place in the page, and a block so that any number of copies can share one.
{
  const host = document.currentScript.parentElement;
  const { key, name } = host.dataset;
  const kept = host.closest(".lb-kept"); // in a notebook, in case its live figure is gone
  const copy = [...document.querySelectorAll(`.lb-host[data-key="${key}"]`)].indexOf(host);
  const anchor = `newton-${name ?? `${key}-${copy}`}`;

  const mount = async () => {
    const text = host.querySelector("script[type='application/octet-stream']").textContent;
    const bytes = Uint8Array.from(atob(text), (c) => c.charCodeAt(0));
    const state = await new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).json();
    const model = {
      standalone: true,
      anchor: kept ? null : anchor,
      veiled: state._veiled,
      visit: globalThis.logitbookVisit,
      get: (name) => state[name],
      set: (name, value) => (state[name] = value),
      save_changes() {},
      on() {},
      off() {},
    };
    const loader = await import(`data:text/javascript;charset=utf-8,${encodeURIComponent(state._esm)}`);
    let el = host.appendChild(document.createElement("div"));
    let dispose = await loader.default.render({ model, el });
    return async (script) => {
      dispose();
      state._bundle.sources[state._bundle.family] = script;
      Object.assign(state, { _run: null, start: null, step: -1 });
      Object.assign(model, { anchor: null, veiled: false }); // A link would not carry the family.
      el.replaceWith((el = document.createElement("div")));
      dispose = await loader.default.render({ model, el });
    };
  };

  // A figure that is out of sight waits until the rest of the page has loaded and is idle.
  const wanted = new Promise((resolve) => {
    const near = new IntersectionObserver((entries) => entries.at(-1).isIntersecting && go(), { rootMargin: "50%" });
    const go = () => resolve(near.disconnect());
    const whenIdle = () => (globalThis.requestIdleCallback ?? setTimeout)(go, { timeout: 2000 });
    near.observe(host);
    if (kept) return;
    if (location.hash.startsWith(`#${anchor}-`)) go();
    else if (document.readyState === "complete") whenIdle();
    else addEventListener("load", whenIdle);
  });
  // The still shows the whole run, so a glimpse of it would spoil a prediction.
  host.toggleAttribute("data-mounting", true);
  const mounted = wanted.then(mount).finally(() => host.toggleAttribute("data-mounting", false));
  /** Run the figure on another family's script, with the points as they are. */
  host.useFamily = async (script) => (await mounted)(script);
}
