// Loads Python when a reader turns to a box, and runs the boxes' questions in a worker, one at a time.
// The build defines RUNTIME. A page on disk may load scripts, but may fetch no file and no worker.

const STATIC = new URL(".", document.currentScript.src);
const MOST_SECONDS = { start: 120, marked: 45, worked: 180, loss: 60 };
const PATIENCE_MS = 1000; // An unwanted question that has run this long is not waited for.

const received = new Map();
const queue = [];
let [arrived, loading, worker, ready, running] = [0, null, null, false, null];

const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
const tell = () => [running, ...queue].forEach((job) => job?.progress?.());

async function load() {
  const one = (piece) =>
    new Promise((resolve, reject) => {
      const script = make("script", { src: new URL(piece, STATIC), onerror: reject });
      script.onload = () => resolve(script.remove(), arrived++, tell());
      document.head.append(script);
    });
  arrived = 0;
  await Promise.all(RUNTIME.pieces.map(one));
  const inOrder = (pieces) => [...pieces].sort(([a], [b]) => a - b).map(([, text]) => text);
  return [...received].map(([name, pieces]) => [name, inOrder(pieces)]);
}

function end(job, { reply, error }) {
  clearTimeout(job.timer);
  running = null;
  if (error) {
    worker?.terminate();
    [worker, ready] = [null, false];
  }
  job.done(reply, error);
  next();
}

function send(job, message, seconds) {
  worker.onmessage = ({ data: { reply, error } }) => end(job, { reply, error: error && `Python failed: ${error}` });
  worker.onerror = () => end(job, { error: "Python failed." });
  job.timer = setTimeout(() => end(job, { error: `It was stopped after ${seconds} seconds.` }), 1000 * seconds);
  job.since = performance.now();
  worker.postMessage(message);
}

async function start() {
  if (worker || running) return;
  const job = {
    done(_, error) {
      ready = !error;
      if (error) for (const waiting of queue.splice(0)) waiting.done(null, error, true);
    },
  };
  running = job;
  try {
    const files = await (loading ??= load());
    worker = new Worker(`data:text/javascript;charset=utf-8,${encodeURIComponent(RUNTIME.worker)}`, { type: "module" });
    send(job, { files, name: "warm_up", given: [queue.length === 0] }, MOST_SECONDS.start);
  } catch {
    loading = null;
    end(job, { error: "Python could not be loaded." });
  }
}

function next() {
  if (!running && queue.length && !ready) start();
  else if (!running && queue.length) {
    running = queue.shift();
    send(running, { name: running.name, given: running.given }, MOST_SECONDS[running.name]);
  }
  tell();
}

function withdraw(job, patience) {
  Object.assign(job, { done() {}, progress: null });
  if (queue.includes(job)) queue.splice(queue.indexOf(job), 1);
  if (running !== job) return;
  const left = patience - (performance.now() - job.since);
  const stop = () => running === job && end(job, { error: "withdrawn" });
  if (left > 0) setTimeout(stop, left);
  else stop();
}

/** `box` gets data-python if there is any, and data-status="working" while `region` shows progress. */
function connect(form, box, region) {
  const { available } = globalThis.logitbookPython;
  const button = form.querySelector("[type=submit]");
  let job = null;
  box.toggleAttribute("data-python", available);
  button.disabled = !available;
  form.addEventListener("focusin", () => available && start());
  form.addEventListener("keydown", (event) => {
    if (event.key.startsWith("Arrow")) event.stopPropagation(); // The theme would turn the page.
    if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    button.click();
  });
  const cancel = (patience = PATIENCE_MS) => job && withdraw(job, patience);
  form.addEventListener("input", () => cancel());

  function ask(name, given, answered, failed) {
    cancel();
    const [words, bar] = [make("span"), make("progress", { ariaLabel: "Progress" })];
    const stop = make("button", { type: "button", textContent: "Stop" });
    stop.onclick = () => {
      cancel(0);
      failed("You stopped it.");
      form.elements.answer.focus({ preventScroll: true });
    };
    const done = (reply, error, isFatal) => {
      if (!error) return answered(reply);
      failed(error);
      if (isFatal) box.toggleAttribute("data-stranded", true);
    };
    function progress() {
      const isLoading = arrived < RUNTIME.pieces.length;
      const text = isLoading ? "Loading Python…" : ready ? "Working…" : "Starting Python…";
      if (words.textContent !== text) words.textContent = text;
      if (isLoading) bar.value = arrived / RUNTIME.pieces.length;
      else bar.removeAttribute("value");
    }
    box.dataset.status = "working";
    box.removeAttribute("data-stranded");
    region.replaceChildren(make("span", { className: "python-progress" }));
    region.firstChild.append(words, bar, stop);
    queue.push((job = { name, given, done, progress }));
    next();
  }
  return { ask };
}

globalThis.logitbookPython = {
  available: RUNTIME.pieces.length > 0 && typeof WebAssembly === "object",
  stamp: RUNTIME.stamp,
  connect,
  receive: (name, start, text) => received.set(name, (received.get(name) ?? new Map()).set(start, text)),
};
