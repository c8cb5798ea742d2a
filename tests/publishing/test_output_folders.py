import pytest

from logitbook.publishing.output_folders import NOTEBOOK_RECORD, add_notebooks, replace_site
from logitbook.publishing.sources import BookError


def filled(folder, **files):
    folder.mkdir(exist_ok=True)
    for name, text in files.items():
        (folder / name).write_text(text)
    return folder


def contents(folder):
    return {file.name: file.read_text() for file in folder.glob("[!.]*")}


def test_a_new_site_removes_old_pages_and_keeps_the_users_files(tmp_path):
    out = filled(tmp_path / "out", CNAME="mine")
    replace_site(filled(tmp_path / "first", index="1", dropped="1"), out, "first")
    replace_site(filled(tmp_path / "second", index="2"), out, "second")
    assert contents(out) == {"CNAME": "mine", "index": "2"}


def test_a_site_never_replaces_a_file_that_it_did_not_write(tmp_path):
    out = filled(tmp_path / "out", index="mine")
    with pytest.raises(BookError, match="did not write"):
        replace_site(filled(tmp_path / "html", index="1", other="1"), out, "stamp")
    assert contents(out) == {"index": "mine"}


def test_export_updates_untouched_notebooks_and_keeps_the_rest(tmp_path):
    add_notebooks({"edited": "1", "untouched": "1", "deleted": "1"}, tmp_path)
    filled(tmp_path, edited="mine", foreign="mine")
    (tmp_path / "deleted").unlink()
    for edition in "23":  # a second export must not take the kept files for its own
        texts = dict.fromkeys(["edited", "untouched", "deleted", "foreign"], edition)
        assert add_notebooks(texts, tmp_path) == ["edited", "foreign"]
        assert contents(tmp_path) == texts | {"edited": "mine", "foreign": "mine"}


@pytest.mark.parametrize("record", ["{", "[]", "{}", '{"stamp": "", "files": 3}'])
def test_a_damaged_record_stops_the_export_before_it_writes(tmp_path, record):
    filled(tmp_path, page="mine", **{NOTEBOOK_RECORD: record})
    with pytest.raises(BookError, match="is damaged"):
        add_notebooks({"page": "new"}, tmp_path)
    assert contents(tmp_path) == {"page": "mine"}
