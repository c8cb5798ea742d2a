// The search page. publishing/sphinx/search.py writes BOOK, and MiniSearch ranks its entries.
/* global BOOK, MiniSearch, mathJaxLoaded */
(() => {
  const [MOST_HITS, SNIPPET, LEAD, LONGEST_QUERY] = [40, 240, 70, 200];
  const TEX = /(\\\(.*?\\\)|\\\[.*?\\\])/s;
  const HAN = "\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}ー";
  const WORD = new RegExp(`\\d+\\.\\d+|[${HAN}]+|(?:(?![${HAN}])[\\p{L}\\p{N}\\p{M}])+`, "gu");
  const isHan = (word) => new RegExp(`^[${HAN}]`, "u").test(word);

  /** One form for a word's capitals, accents, plural and American spelling. */
  function plain(word) {
    const lower = word.normalize("NFKC").toLowerCase();
    if (isHan(lower)) return lower;
    const bare = lower.normalize("NFD").replace(/\p{M}/gu, "").replace(/(?<=...[iy])z(?=e|ing|ation)/, "s");
    return bare.replace(/(?<=..)ies$/, "y").replace(/(?<=..[^siu])s$/, "");
  }

  /** Japanese and Chinese have no spaces, so they go by pairs of characters. The index has each alone too. */
  function terms(text, singly) {
    const prose = text.normalize("NFKC").split(TEX).filter((_, k) => k % 2 === 0).join(" ");
    return (prose.match(WORD) ?? []).map(plain).flatMap((word) => {
      if (!isHan(word) || word.length === 1) return [word];
      const pairs = [...word].slice(1).map((second, k) => word[k] + second);
      return singly ? [...pairs, ...word] : pairs;
    });
  }

  const entries = BOOK.flatMap(({ page, title, entries }) => entries.map((entry) => ({ ...entry, page, chapter: title })));
  const index = new MiniSearch({
    fields: ["names", "title", "text"],
    extractField: (entry, field) => (field === "id" ? entry.id : [entry[field]].flat().join("\n")),
    tokenize: (text) => terms(text, true),
  });
  index.addAll(entries.map((entry, id) => ({ ...entry, id })));

  function search(query) {
    const isWord = (term) => /^[a-z]{3}/.test(term);
    const options = { tokenize: (text) => terms(text), combineWith: "AND", boost: { names: 6, title: 3 }, prefix: isWord };
    let hits = index.search(query, options);
    const exact = hits.length > 0;
    const known = (word) => index.search(word, options).length > 0;
    // Two swapped letters are two edits, which is too many to allow a short word.
    const swaps = (word) => [...word].slice(1).map((next, k) => word.slice(0, k) + next + word[k] + word.slice(k + 2));
    const mended = query.replace(/[a-z]{4,}/gi, (word) => [word, ...swaps(word)].find(known) ?? word).replace(/\p{sc=Hiragana}+/gu, " ");
    if (!exact) hits = index.search(mended, options);
    if (!hits.length) hits = index.search(mended, { ...options, fuzzy: (term) => isWord(term) && 0.2 });
    const meant = (hit) => `${exact ? terms(query) : hit.terms}`;
    const named = new Set(hits.filter((hit) => entries[hit.id].names.some((name) => `${terms(name)}` === meant(hit))));
    return { exact, hits: [...named, ...hits.filter((hit) => !named.has(hit))] };
  }

  const element = (tag, properties, ...children) => {
    const made = Object.assign(document.createElement(tag), properties);
    made.append(...children);
    return made;
  };

  /** The text in pieces, each a formula, a word or what lies between, and whether each was asked for. */
  function pieces(text, found) {
    const asked = new Set(found);
    return text.split(TEX).flatMap((part, k) =>
      k % 2
        ? [{ text: part.replace(/^\\\[(.*)\\\]$/s, "\\(\\displaystyle $1\\)"), length: part.length / 4, formula: true }]
        : part.split(new RegExp(`(${WORD.source})`, "u")).map((text) => ({ text, length: text.length, hit: terms(text, true).some((t) => asked.has(t)) })),
    );
  }

  const shown = ({ text, formula, hit }) => (formula ? element("span", { className: "math" }, text) : hit ? element("mark", {}, text) : text);

  /** From the passage that has the most of the words, starting a little before the first. */
  function snippet({ text, names }, found) {
    const count = (passage) => new Set(terms(passage, true).filter((term) => found.includes(term))).size;
    const best = text.reduce((a, b) => (count(b) > count(a) ? b : a), text[0] ?? "");
    const all = pieces(names.length ? text.join(" · ") : best, found);
    let from = Math.max(0, names.length ? 0 : all.findIndex(({ hit }) => hit));
    for (let lead = 0; from > 0 && lead < LEAD; ) lead += all[--from].length;
    let to = from;
    for (let length = 0; to < all.length && length < SNIPPET; ) length += all[to++].length;
    return element("p", {}, from ? "…" : "", ...all.slice(from, to).map(shown), to < all.length ? "…" : "");
  }

  function result({ id, terms: found }) {
    const { page, at, title, chapter } = entries[id];
    const link = element("a", { href: `${page}.html#${at}` }, ...pieces(title, found).map(shown));
    return element("li", {}, link, element("small", {}, title === chapter ? "" : chapter), snippet(entries[id], found));
  }

  const [field, status, list] = ["input", "[role=status]", "ol"].map((part) => document.querySelector(`.book-search ${part}`));

  function update() {
    const query = field.value.slice(0, LONGEST_QUERY).replace(/\b(?:eqn?|equation)\b\.?(?= *\(?\d)/i, "").trim();
    const { hits, exact } = search(query);
    const best = hits.length > MOST_HITS ? `, of which these are the best ${MOST_HITS}` : "";
    const count = `${hits.length} place${hits.length === 1 ? "" : "s"}${exact ? "" : " with a similar spelling"}${best}.`;
    status.textContent = hits.length ? count : query && "Nothing was found. Try fewer words, or the index.";
    list.replaceChildren(...hits.slice(0, MOST_HITS).map(result));
    mathJaxLoaded.then(() => {
      MathJax.startup.promise = MathJax.startup.promise.then(() => {
        MathJax.typesetClear();
        return MathJax.typesetPromise([...list.querySelectorAll(".math:not(:has(*))")]);
      });
    });
  }

  let timer = 0;
  field.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(() => {
      history.replaceState(history.state, "", `?${new URLSearchParams({ q: field.value })}`);
      update();
    }, 200);
  });
  field.value = new URLSearchParams(location.search).get("q") ?? "";
  field.focus({ preventScroll: true });
  update();
})();
