// Makes a <textarea> indent Python. Tab passes through it until something is typed, and after Esc.

const INDENT = "    ";

function makeEditor(field) {
  let holdsTab = false;

  /** By the old command, which alone keeps the change in the browser's undo. */
  function replace(from, to, text) {
    field.setSelectionRange(from, to);
    if (!document.execCommand(text ? "insertText" : "delete", false, text)) {
      field.setRangeText(text, from, to, "end");
      field.dispatchEvent(new Event("input", { bubbles: true }));
    }
  }

  /** Returns whether the key was used. */
  function edit({ key, shiftKey }) {
    const { value, selectionStart: from, selectionEnd: to } = field;
    const start = from && value.lastIndexOf("\n", from - 1) + 1;
    const before = value.slice(start, from);
    if (key === "Enter") {
      replace(from, to, `\n${/^ */.exec(before)[0]}${/:\s*$/.test(before) ? INDENT : ""}`);
    } else if (key === "Backspace" && from === to && /^( {4})+$/.test(before)) {
      replace(from - INDENT.length, to, "");
    } else if (key !== "Tab" || !holdsTab) {
      return false;
    } else if (from === to && !shiftKey) {
      replace(from, to, INDENT);
    } else {
      const end = `${value}\n`.indexOf("\n", Math.max(from, to - 1));
      const lines = value.slice(start, end);
      const moved = shiftKey ? lines.replace(/^ {1,4}/gm, "") : lines.replace(/^/gm, INDENT);
      if (moved === lines) return false;
      replace(start, end, moved);
      if (from !== to) field.setSelectionRange(start, start + moved.length);
    }
    return true;
  }

  const grow = () => (field.rows = Math.max(4, Math.min(30, field.value.split("\n").length + 1)));
  field.addEventListener("keydown", (event) => {
    if (event.key === "Escape") holdsTab = false;
    if (!event.ctrlKey && !event.metaKey && !event.altKey && !event.isComposing && edit(event)) event.preventDefault();
  });
  for (const name of ["input", "pointerup"]) field.addEventListener(name, () => (holdsTab = true));
  field.addEventListener("blur", () => (holdsTab = false));
  field.addEventListener("input", grow);
  grow();
}
