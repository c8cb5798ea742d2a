// Where a reader has blocked site data, the mere mention of storage throws, and the theme's scripts
// mention it. This runs before them, and stands in a store that lasts as long as the page.
for (const name of ["localStorage", "sessionStorage"]) {
  try {
    window[name].getItem("");
  } catch {
    const items = new Map();
    const value = {
      getItem: (key) => items.get(key) ?? null,
      setItem: (key, text) => void items.set(key, String(text)),
      removeItem: (key) => void items.delete(key),
    };
    Object.defineProperty(window, name, { value });
  }
}
