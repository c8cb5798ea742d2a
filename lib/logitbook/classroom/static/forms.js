// Connects each exercise's form to the marking, and keeps its answer in the browser.

const STORED_VERSION = 1;

function recall(key) {
  try {
    const kept = JSON.parse(localStorage.getItem(key));
    return kept.version === STORED_VERSION && typeof kept.answer === "string" ? kept : null;
  } catch {
    return null; // Storage may be blocked, empty or damaged.
  }
}

function remember(key, answer, checked) {
  try {
    localStorage.setItem(key, JSON.stringify({ version: STORED_VERSION, answer, checked }));
  } catch {
    // Blocked or full. Checking works without it.
  }
}

const element = (tag, textContent) => Object.assign(document.createElement(tag), { textContent });

function connect(form) {
  const exercise = form.closest("[data-exercise]");
  const key = `logitbook/exercise/${exercise.dataset.exercise}`;
  const spec = JSON.parse(form.querySelector("script").textContent);
  const field = form.elements.answer;
  const region = form.querySelector("[aria-live]");

  function check() {
    const { status, message, mistake } = mark(spec, field.value);
    Object.assign(exercise.dataset, { status, mistake });
    const parts = message.split("`").map((part, k) => (k % 2 ? element("code", part) : part));
    region.replaceChildren(element("strong", LANGUAGE.headlines[status]), " ", ...parts);
  }

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    check();
    remember(key, field.value, true);
  });
  form.addEventListener("input", () => {
    // The verdict was on other text.
    delete exercise.dataset.status;
    delete exercise.dataset.mistake;
    region.replaceChildren();
    remember(key, field.value, false);
  });
  // The theme turns the page on an arrow key.
  form.addEventListener("keydown", (event) => event.key.startsWith("Arrow") && event.stopPropagation());
  // An option may hold paragraphs and displayed formulas, which a <label> may not.
  for (const option of form.querySelectorAll(".exercise-option")) {
    const radio = option.querySelector("input");
    option.lastElementChild.addEventListener("click", ({ target }) => {
      if (target.closest("a")) return;
      radio.focus();
      radio.click();
    });
  }
  form.querySelector("button").disabled = false;

  const kept = recall(key);
  if (kept) field.value = kept.answer;
  if (kept?.checked === true && field.value) check();
}

document.querySelectorAll("form.exercise-answer").forEach(connect);
