import numpy as np
import pytest

from nnbook import data


def contents(folder):
    return {f: f.read_bytes() for f in folder.rglob("*") if f.is_file()}


def test_a_second_call_changes_nothing(tmp_path):
    def write():
        data.write_example_images(tmp_path / "scans")
        data.write_example_table(tmp_path / "patients.csv")
        return contents(tmp_path)

    first = write()
    assert len(first) == 241
    assert write() == first


@pytest.mark.parametrize("own", ["table.csv", "nine/39.png", "cats/1.png"])
def test_a_readers_files_are_neither_overwritten_nor_mixed_with_examples(tmp_path, own):
    (file := tmp_path / own).parent.mkdir(exist_ok=True)
    file.write_bytes(b"mine")
    write, path = data.write_example_images, tmp_path
    if file.suffix == ".csv":
        write, path = data.write_example_table, file
    with pytest.raises(FileExistsError, match=file.name):
        write(path)
    assert contents(tmp_path) == {file: b"mine"}


@pytest.mark.parametrize("duplicates", [0, 1])
def test_there_are_as_many_duplicates_as_were_asked_for(tmp_path, duplicates):
    X, _ = data.load_images(data.write_example_images(tmp_path, duplicates), (28, 28))
    assert (len(X), len(np.unique(X, axis=0))) == (240 + duplicates, 240)
