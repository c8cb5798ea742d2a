// An upload button that sends no file over the limit: Jupyter would drop the connection, and say nothing.

function render({ model, el }) {
  const input = Object.assign(document.createElement("input"), { type: "file", accept: model.get("accept"), hidden: true });
  const button = Object.assign(document.createElement("button"), { className: "jupyter-widgets jupyter-button", textContent: "Upload" });
  button.addEventListener("click", () => input.click());
  input.addEventListener("change", async () => {
    const [file] = input.files;
    if (!file) return;
    const fits = file.size <= model.get("limit");
    const buffers = fits ? await file.arrayBuffer().then((content) => [content], () => []) : [];
    input.value = ""; // or the same file, once mended, could not be chosen again
    model.send({ type: "file", name: file.name, size: file.size }, undefined, buffers);
  });
  el.toggleAttribute("data-live", true);
  el.append(button, input);
  setTimeout(() => el.closest(".jp-OutputArea-child") && model.send({ type: "rest" }), 250);
}

export default { render };
