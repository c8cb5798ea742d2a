from logitbook.publishing.pruning import prune


def test_what_a_page_reaches_is_kept_and_nothing_else(tmp_path):
    kept = {
        "a.css": "@import 'deep/b.css'; /* a.css.map */",
        "deep/b.css": "url(c.woff2) url(c.ttf)",
        "deep/c.woff2": "",
        "math.js": "MathJax_Main.woff MathJax_Fraktur.woff MathJax_Script.woff",
        "MathJax_Main.woff": "",
        "MathJax_Script.woff": "",
        "LICENCE.txt": "",
    }
    unused = dict.fromkeys(["a.css.map", "c.ttf", "MathJax_Fraktur.woff", "old/e.png"], "")
    static = tmp_path / "_static"
    for name, text in {**kept, **unused, "old/d.css": "url(e.png)"}.items():
        (static / name).parent.mkdir(parents=True, exist_ok=True)
        (static / name).write_text(text)
    (tmp_path / "index.html").write_text(r"a.css math.js \(\mathscr L\)")
    prune(tmp_path)
    assert {file.relative_to(static).as_posix() for file in static.rglob("*")} == {*kept, "deep"}
