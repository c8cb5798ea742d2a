// A page on disk may not download a file beside it: the browser would show the notebook's JSON.
// It may load a script, so each notebook is also a script that calls this.
/* exported saveNotebook */
function saveNotebook(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/x-ipynb+json" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[download][href$='.ipynb']");
  if (!link || location.protocol !== "file:") return;
  event.preventDefault();
  document.head.append(Object.assign(document.createElement("script"), { src: `_static/${link.getAttribute("href")}.js` }));
});
