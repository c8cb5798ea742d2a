// Copies text for the reader, and says so. Where the browser refuses, the text is shown to be copied by hand.

import { html } from "./dom.js";

export function createClipboard() {
  const note = html("span", { class: "lb-note", "aria-live": "polite" });
  let timer = 0;

  function say(...content) {
    clearTimeout(timer);
    note.replaceChildren(...content);
  }

  /** `text` may be a promise. The write must begin at once, while the click still counts. */
  async function copy(what, text) {
    const blob = Promise.resolve(text).then((ready) => new Blob([ready], { type: "text/plain" }));
    try {
      await navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
      say(`${what} copied.`);
      timer = setTimeout(say, 4000);
    } catch {
      const field = html("textarea", { readonly: "", rows: 1 }, await text);
      say(html("label", {}, `Copy this ${what.toLowerCase()}:`, field));
      field.focus();
      field.select();
    }
  }

  return { note, say, copy };
}
