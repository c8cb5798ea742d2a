// The workbench, and the box for a loss. What is typed is kept in the browser, and shown only as text.
{
  const MOST_EARLIER = 20;
  const make = (tag, properties, ...children) => {
    const element = Object.assign(document.createElement(tag), properties);
    element.append(...children);
    return element;
  };

  function stored(key) {
    const read = () => {
      try {
        const kept = JSON.parse(localStorage.getItem(key));
        return kept.version === 1 && typeof kept.answer === "string" ? kept : {};
      } catch {
        return {}; // Storage may be blocked, empty or damaged.
      }
    };
    const write = (fields) => {
      try {
        localStorage.setItem(key, JSON.stringify({ ...read(), version: 1, ...fields }));
      } catch {
        // Blocked or full. The box works without it.
      }
    };
    return { read, write };
  }

  async function typeset(result) {
    await mathJaxLoaded;
    // In place, and not after the rest of a long page.
    await MathJax.typesetPromise([...result.querySelectorAll(".math")]);
    document.dispatchEvent(new Event("typeset"));
  }

  /** Shows Python's replies in a box. `extra(reply)` finishes one that is not a refusal. */
  function connect(box, extra) {
    const [form, status, result] = ["form", ".box-status", ".box-result"].map((part) => box.querySelector(part));
    const python = logitbookPython.connect(form, box, status);
    let turn = 0;

    function clear() {
      turn++;
      delete box.dataset.status;
      status.replaceChildren();
      MathJax.typesetClear?.([result]);
      result.replaceChildren();
    }

    function refuse(message, kind = "unproved") {
      box.dataset.status = kind;
      const parts = message.split("`").map((part, k) => (k % 2 ? make("code", {}, part) : part));
      status.replaceChildren(make("p", {}, ...parts));
    }

    async function show(reply) {
      if (!reply.html) return refuse(reply.message, reply.status);
      const own = turn;
      result.innerHTML = reply.html;
      await Promise.all([typeset(result), extra(reply, result)]);
      if (own !== turn) return;
      const headline = result.querySelector(".lb-report b")?.textContent ?? "Derived.";
      status.replaceChildren(make("span", { className: "visually-hidden" }, headline));
      box.dataset.status = reply.status;
    }

    form.addEventListener("input", () => {
      turn++;
      delete box.dataset.status; // What is on show is dimmed, since it is about other text.
      status.replaceChildren();
    });
    return (name, given) => {
      clear();
      python.ask(name, given, show, refuse);
    };
  }

  function copying(button, text, otherwise) {
    const label = button.textContent;
    button.addEventListener("click", async () => {
      try {
        await navigator.clipboard.writeText(text());
        button.textContent = "Copied";
      } catch {
        button.textContent = otherwise();
      }
      setTimeout(() => (button.textContent = label), 2500);
    });
    return button;
  }

  function exports(reply, result) {
    const forms = ["LaTeX", "NumPy"].filter((name) => reply[name]);
    const folded = forms.map((name) => make("details", { className: "box-source" }, make("summary", {}, name), make("pre", { tabIndex: 0 }, reply[name])));
    const buttons = forms.map((name, k) =>
      copying(make("button", { type: "button" }, `Copy ${name}`), () => reply[name], () => {
        folded[k].open = true;
        getSelection().selectAllChildren(folded[k].lastChild);
        return "Selected below";
      }),
    );
    if (forms.length) result.append(make("div", { className: "box-row" }, ...buttons), ...folded);
  }

  function workbench(box) {
    const form = box.querySelector("form");
    const { answer, by } = form.elements;
    const [store, ask] = [stored("logitbook/workbench"), connect(box, exports)];
    const examples = [...form.querySelectorAll("[data-example]")];
    const back = form.querySelector("[data-earlier]");
    const kept = store.read();
    const earlier = Array.isArray(kept.earlier) ? kept.earlier.filter((text) => typeof text === "string") : [];
    const address = (hash) => history.replaceState(history.state, "", hash || location.pathname + location.search);
    const linked = () => new URLSearchParams(location.hash.slice(1));
    const link = () => `#${new URLSearchParams({ text: answer.value, by: by.value })}`;

    function changed() {
      answer.rows = Math.max(6, Math.min(20, answer.value.split("\n").length + 1));
      back.hidden = earlier.length === 0;
      back.textContent = earlier.length > 1 ? `Back to my texts (${earlier.length})` : "Back to my text";
    }

    /** The reader's own text is set aside, never lost. */
    function put(text) {
      const isOwn = answer.value.trim() && !examples.some(({ dataset }) => dataset.example === answer.value);
      if (isOwn && answer.value !== text && !earlier.includes(answer.value)) earlier.unshift(answer.value);
      earlier.splice(MOST_EARLIER);
      answer.value = text;
      answer.dispatchEvent(new Event("input", { bubbles: true }));
    }

    function follow() {
      const given = linked();
      if (!given.has("text")) return;
      by.value = given.get("by") === "indices" ? "indices" : "vectors";
      put(given.get("text"));
      address(link());
    }

    form.addEventListener("input", ({ target }) => {
      if (linked().has("text")) address("");
      store.write({ answer: answer.value, by: by.value, earlier });
      changed();
      if (target.name === "by" && box.querySelector(".box-source")) form.requestSubmit();
    });
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      if (!answer.value.trim()) return answer.focus();
      address(link());
      ask("worked", [answer.value, by.value]);
    });
    for (const example of examples) {
      example.addEventListener("click", () => {
        put(example.dataset.example);
        form.querySelector("[type=submit]").click();
      });
    }
    back.addEventListener("click", () => {
      const [text, own] = [earlier.shift(), earlier.length];
      put(text);
      earlier.push(...earlier.splice(0, earlier.length - own)); // Pressed again, it goes further back.
      answer.focus();
    });
    copying(form.querySelector("[data-link]"), () => new URL(link(), location.href).href, () => {
      address(link());
      return "It is in the address bar";
    });
    answer.value = kept.answer ?? "";
    by.value = kept.by ?? "vectors";
    changed();
    follow();
    addEventListener("hashchange", follow);
  }

  /** It drives the next figure on the page, which opens with the loss that the box opens with. */
  function loss(box) {
    const form = box.querySelector("form");
    const { answer, labels } = form.elements;
    const follows = (host) => box.compareDocumentPosition(host) & Node.DOCUMENT_POSITION_FOLLOWING;
    const host = [...document.querySelectorAll(".lb-host")].find(follows);
    const store = stored("logitbook/loss");
    const kept = store.read();
    let drawn = `${answer.value} ${labels.value}`;
    const note = make("p", { className: "box-note" }, "The figure is still that of an earlier loss. Press Run.");
    const dim = () => (note.hidden = !host.classList.toggle("box-stale", drawn !== `${answer.value} ${labels.value}`));
    box.append(note);
    let asked = drawn;
    const ask = connect(box, async ({ script }, result) => {
      const lines = make("details", { className: "box-source" }, make("summary", {}, "Its derivatives"), ...result.childNodes);
      result.append(lines);
      drawn = asked;
      await host.useFamily(script);
      dim();
    });
    form.addEventListener("input", () => {
      store.write({ answer: answer.value, labels: labels.value });
      dim();
    });
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      asked = `${answer.value} ${labels.value}`;
      ask("loss", [answer.value, labels.value]);
    });
    if (kept.answer && logitbookPython.available) {
      answer.value = kept.answer;
      if ([...labels.options].some(({ value }) => value === kept.labels)) labels.value = kept.labels;
    }
    dim();
  }

  document.querySelectorAll("[data-workbench]").forEach(workbench);
  document.querySelectorAll(".box[data-loss]").forEach(loss);
}
