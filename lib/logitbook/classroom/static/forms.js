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

function remember(key, fields) {
  try {
    localStorage.setItem(key, JSON.stringify({ version: STORED_VERSION, ...fields }));
  } catch {
    // Blocked or full. Checking works without it.
  }
}

const element = (tag, textContent) => Object.assign(document.createElement(tag), { textContent });

function whenInView(target, act) {
  const watcher = new IntersectionObserver((entries) => entries.at(-1).isIntersecting && act(watcher.disconnect()));
  watcher.observe(target);
}

function connect(form) {
  const exercise = form.closest("[data-exercise]");
  const key = `logitbook/exercise/${exercise.dataset.exercise}`;
  const source = form.querySelector("script").textContent;
  const spec = JSON.parse(source);
  const field = form.elements.answer;
  const region = form.querySelector("[aria-live]");
  const isCode = form.querySelector("textarea") !== null;
  const python = spec.stored && logitbookPython.connect(form, exercise, region);
  // Python's verdict is kept, so that coming back does not load it. It is good for this marker alone.
  const marker = `${logitbookPython.stamp} ${source}`;

  function show({ status, message, mistake = "", detail }) {
    Object.assign(exercise.dataset, { status, mistake });
    const parts = message.split("`").map((part, k) => (k % 2 ? element("code", part) : part));
    region.replaceChildren(element("strong", HEADLINES[status]), " ", ...parts, detail ? element("pre", detail) : "");
  }

  function check() {
    const answer = field.value;
    if (!python || !answer.trim()) return show(mark(spec, answer));
    const keep = (feedback) => {
      show(feedback);
      if (feedback.status !== "undecided") remember(key, { answer, checked: true, marker, feedback });
    };
    python.ask("marked", [spec.kind, spec.stored, answer], keep, (message) => show({ status: "undecided", message }));
  }

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    remember(key, { answer: field.value, checked: true });
    check();
  });
  form.addEventListener("input", () => {
    // The verdict was on other text.
    delete exercise.dataset.status;
    delete exercise.dataset.mistake;
    region.replaceChildren();
    remember(key, { answer: field.value, checked: false });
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
  if (!python) form.querySelector("button").disabled = false;

  const kept = recall(key);
  if (kept?.answer) field.value = kept.answer;
  if (isCode) makeEditor(field);
  if (kept?.checked !== true || !field.value) return;
  if (!python) check();
  else if (kept.marker === marker && kept.feedback?.status in HEADLINES) show(kept.feedback);
  else if (!isCode && logitbookPython.available) {
    whenInView(form, () => field.value === kept.answer && !exercise.dataset.status && check());
  }
}

document.querySelectorAll("form.exercise-answer").forEach(connect);
