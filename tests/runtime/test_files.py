import pytest

from logitbook.runtime import new_folder


def test_an_interrupted_or_overtaken_run_leaves_no_folder_of_its_own(tmp_path):
    def write(meanwhile):
        with new_folder(tmp_path / "out") as folder:
            (folder / "mine").touch()
            meanwhile()

    with pytest.raises(ZeroDivisionError):
        write(lambda: 1 / 0)
    assert list(tmp_path.iterdir()) == []
    with pytest.raises(ValueError, match="Something else"):
        write(lambda: (tmp_path / "out/theirs").mkdir(parents=True))
    assert sorted(path.name for path in tmp_path.rglob("*")) == ["out", "theirs"]
