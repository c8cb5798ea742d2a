"""Python in the built site: the workbench, the box for a loss, and formula and code exercises."""

from dataclasses import asdict
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from logitbook import derive
from logitbook.classroom import bank, mark_text
from logitbook.classroom.exercise import Code, Formula
from logitbook.publishing.boxes.markup import EXAMPLES
from logitbook.publishing.browser import audit, visit

BENCH, LOSS = "[data-workbench]", "[data-loss]"
FORM = "let A: n x n\nlet x: n\ngrad(x @ A @ x, x)"
EXERCISES = {e.number: e for chapter in bank.chapters() for e in bank.exercises(chapter)}
ASK = """async (questions) => {
    const form = document.querySelector("[data-workbench] form");
    const { ask } = logitbookPython.connect(form, ...[0, 1].map(() => document.createElement("p")));
    const replies = [];
    const marked = (given) => new Promise((done) => ask("marked", given, done, done));
    for (const given of questions) replies.push(await marked(given));
    return replies;
}"""
SPELLINGS = {
    "1.3": ["np.inner(1-y, z)", "np.einsum('n,n', 1-y, z)"],
    "2.2": [
        "X.T @ (p - y) + 6w",
        "∇L = X.T @ (p - y) + 6*w",
        "X.T @ (1/(1 + e^-z) - y) + 6*w",
        "X.T @ (np.divide(1, 1 + np.power(np.e, -z)) - y) + np.multiply(6, w)",
        "X^T (p-y) + 6*w",
    ],
    "3.2": ["X.T @ (a.reshape(N,1)*X) @ B.T"],
    "9.4": ["X.T @ (R + lam*I) @ X"],
    "12.3": ["p * (u - (u @ p)*ones(K))"],
}


def settled(box):
    box.page.wait_for_function(
        "box => box.dataset.status && box.dataset.status !== 'working'",
        arg=box.element_handle(),
        timeout=180_000,
    )
    return box.get_attribute("data-status")


def submit(box, text):
    box.locator("[name=answer]").fill(text)
    box.locator("[type=submit]").click()
    return box


def python_loads(tab):
    loads = []
    tab.on(
        "request", lambda request: "_static/python/" in request.url and loads.append(request.url)
    )
    return loads


@pytest.mark.parametrize("kind", [Formula, Code])
def test_each_solution_and_listed_mistake_gets_the_verdict_of_native_python(kind, site, tab):
    questions, expected = [], []
    for number, exercise in EXERCISES.items():
        if isinstance(spec := exercise.answer, kind):
            right = [spec.solution, *SPELLINGS.get(number, [])]
            questions += [
                (spec.kind, spec.store(), t) for t in (*right, *(w.answer for w in spec.wrong))
            ]
            expected += [("right", "")] * len(right) + [("wrong", w.mistake) for w in spec.wrong]
    tab.goto((site / "workbench.html").as_uri())
    replies = tab.evaluate(ASK, questions)
    assert len(replies) > 40
    for question, reply, verdict in zip(questions, replies, expected, strict=True):
        assert (reply["status"], reply["mistake"]) == verdict, (question[2], reply)
    assert replies[-1] == asdict(mark_text(*questions[-1]))


def test_the_workbench_checks_derives_and_runs_a_loss(site, tab, violations):
    tab.context.grant_permissions(["clipboard-read", "clipboard-write"])
    visit(tab, (site / "workbench.html").as_uri())
    bench = tab.locator(BENCH)
    assert settled(submit(bench, FORM + " == 2*A @ x")) == "refuted"
    expect(bench.locator(".box-result")).to_contain_text("if A is symmetric")
    assert settled(submit(bench, "<img src=x onerror=alert(1)>")) == "unreadable"
    assert bench.locator("img").count() == 0

    assert settled(submit(bench, FORM)) == "derived"
    bench.get_by_label("by indices").check()
    assert settled(bench) == "derived"
    native = derive(FORM, "indices")
    assert bench.locator("[data-verdict=proved]").count() == len(native.steps)
    assert bench.locator(".lb-reason a").first.get_attribute("href") == native.steps[0].link
    bench.get_by_role("button", name="Copy NumPy").click()
    assert tab.evaluate("navigator.clipboard.readText()") == native.code
    bench.get_by_role("button", name="step line by line").click()
    assert bench.locator(".lb-veiled").count() == len(native.steps) - 1

    bench.get_by_label("by vectors").check()
    statuses = []
    for name in EXAMPLES:
        bench.get_by_role("button", name=name).click()
        statuses.append(settled(bench))
        assert bench.locator("[data-verdict=unproved], mjx-merror").count() == 0
    assert statuses == [*["derived"] * 4, "refuted", "proved"]
    assert violations(tab) == []
    bench.get_by_role("button", name="Back to my text").click()
    expect(bench.locator("textarea")).to_have_value(FORM)

    tab.locator("[data-widget]").scroll_into_view_if_needed()
    assert settled(submit(tab.locator(LOSS), "(z - y)**2")) == "derived"
    expect(tab.locator("[data-widget] [role=status]")).to_contain_text("Converged in 1 step")
    assert settled(submit(tab.locator(LOSS), "abs(z - y)")) == "unreadable"
    assert tab.locator(".lb-host.box-stale").count() == 1
    assert audit(tab)["errors"] == []
    assert tab.problems == []


def test_a_link_fills_the_box_and_neither_loads_python_nor_loses_the_readers_text(site, tab):
    page, text = (site / "workbench.html").as_uri(), "∇_x x+y & </textarea> # 100%"
    tab.goto(page)
    field = tab.locator(f"{BENCH} textarea")
    field.fill("my own")
    tab.goto("about:blank")
    loads = python_loads(tab)
    visit(tab, page)
    expect(field).to_have_value("my own")
    tab.goto("about:blank")
    visit(tab, f"{page}#{urlencode({'text': text, 'by': 'indices'})}")
    expect(field).to_have_value(text)
    expect(tab.get_by_label("by indices")).to_be_checked()
    assert tab.locator(BENCH).get_attribute("data-status") is None
    tab.reload()
    assert loads == []
    tab.get_by_role("button", name="Back to my text").click()
    expect(field).to_have_value("my own")
    assert tab.problems == []


def test_code_is_stopped_traced_and_remembered(site, tab):
    exercise, loads = EXERCISES["11.3"], python_loads(tab)
    head = exercise.answer.describe().cell.blank.splitlines()[0]
    visit(tab, (site / "11-your-own-loss.html").as_uri())
    assert loads == []
    box = tab.locator(f"[data-exercise={exercise.key}]")
    said = box.locator("[aria-live]")

    assert settled(submit(box, f"{head}\n    print('<b>')\n    return X @ y")) == "wrong"
    expect(said.locator("pre")).to_have_text("Line 3: return X @ y\n\nIt printed:\n<b>")
    assert settled(submit(box, f"{head}\n    return np.ones((12000, 12000))")) == "wrong"
    expect(said).to_contain_text("out of memory")
    assert settled(submit(box, "from scipy.optimize import minimize")) == "undecided"
    expect(said).to_contain_text("of SciPy only")
    endless = f"{head}\n    while True: pass"
    assert settled(submit(box, endless)) == "undecided"
    expect(said).to_contain_text("Line 2: while True")
    submit(box, "9**9**9").get_by_role("button", name="Stop").click()
    expect(said).to_contain_text("You stopped it")
    expect(box.locator("textarea")).to_have_value("9**9**9")
    assert settled(submit(box, exercise.answer.solution)) == "right"

    for text, status in ((exercise.answer.solution, "right"), (endless, None)):
        if not status:
            submit(box, text)
        tab.goto("about:blank")
        loads.clear()
        visit(tab, (site / "11-your-own-loss.html").as_uri())
        box.scroll_into_view_if_needed()
        expect(box.locator("textarea")).to_have_value(text)
        assert (box.get_attribute("data-status"), loads) == (status, [])
    assert tab.problems == []


def test_the_editor_indents_and_lets_the_keyboard_go(site, tab):
    tab.goto((site / "11-your-own-loss.html").as_uri())
    field = tab.locator("[data-exercise] textarea").first
    field.focus()
    tab.keyboard.press("Tab")
    expect(field).not_to_be_focused()
    field.fill("if a:")
    for key in ["Enter", "b", "Enter", "Tab", "c", "Shift+Tab", "Escape", "Tab"]:
        tab.keyboard.press(key)
    expect(field).to_have_value("if a:\n    b\n    c")
    expect(field).not_to_be_focused()


def test_without_webassembly_each_box_says_where_else_to_answer(site, tab):
    tab.add_init_script("delete globalThis.WebAssembly")
    tab.goto((site / "11-your-own-loss.html").as_uri())
    for exercise in (e for e in bank.exercises(11) if isinstance(e.answer, Formula | Code)):
        box = tab.locator(f"[data-exercise={exercise.key}]")
        box.scroll_into_view_if_needed()
        expect(box.get_by_role("link", name="the chapter's notebook")).to_be_visible()
        expect(box.locator("[type=submit]")).to_be_disabled()
    tab.goto((site / "workbench.html").as_uri())
    for box in (BENCH, LOSS):
        expect(tab.locator(box).get_by_role("link", name="Its notebook")).to_be_visible()
        expect(tab.locator(f"{box} form")).to_be_hidden()
    assert tab.problems == []
