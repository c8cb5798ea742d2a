// Shows a derivation one line at a time. Every derivation carries this; the first copy serves all.
window.logitbookReveal ??= (() => {
  function show(button, count) {
    const steps = [...button.closest(".derivation").querySelectorAll(".lb-step")];
    steps.forEach((step, k) => step.classList.toggle("lb-veiled", k >= count));
    const more = count < steps.length;
    button.dataset.shown = more ? count : 0;
    button.textContent = more ? "next" : "step";
    button.ariaLabel = more ? `next line: ${count} of ${steps.length} shown` : "step line by line";
  }
  document.addEventListener("click", ({ target }) => {
    if (target.matches(".lb-reveal")) show(target, Number(target.dataset.shown ?? 0) + 1);
  });
  document.addEventListener("keydown", ({ target, key }) => {
    if (key === "Escape" && target.matches(".lb-reveal")) show(target, Infinity);
  });
  return true;
})();
