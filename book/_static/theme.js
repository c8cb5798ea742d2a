// Mends two habits of the theme.
document.addEventListener("click", ({ target, detail }) => {
  // It takes the focus from its header's buttons, which strands a reader who is using the keyboard.
  const pressed = target.closest(".bd-header-article button");
  if (pressed && detail === 0) pressed.blur = () => delete pressed.blur;
  // A drawer would stay over the section that was chosen in it.
  target.closest("dialog[open] a[href]")?.closest("dialog").close();
}, true);
