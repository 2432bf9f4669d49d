from io import StringIO

import numpy as np
import pandas as pd
import pytest

from nnbook import data

AGES = np.random.default_rng(0).integers(18, 90, 60)


def table_with(column):
    text = pd.DataFrame({"age": AGES, "c": column, "y": AGES % 2}).to_csv(index=False)
    return pd.read_csv(StringIO(text))


@pytest.mark.parametrize(
    ("column", "message"),
    [
        (range(60), "number the rows"),
        (np.random.default_rng(0).permutation(60) + 1, "number the rows"),
        ([f"{age % 3},5" for age in AGES], "decimal=','"),
        (["?", *AGES[1:]], r"missing=\['\?'\]"),
        ([f"name {k}" for k in range(60)], "60 different texts"),
    ],
)
def test_a_misleading_column_is_named_unless_left_out(column, message):
    with pytest.raises(ValueError, match=f"'c' .*{message}"):
        data.check_table(table_with(column), "y", [])
    data.check_table(table_with(column), "y", ["c"])


@pytest.mark.parametrize(
    "column",
    [
        AGES / 7,
        ["1", "2", "3+"] * 20,
        [True, None] * 30,
        None,
        997 * np.arange(60) % 1009,
    ],
)
def test_ordinary_columns_pass(column):
    assert data.check_table(table_with(column), "y", []) is None


def test_row_numbers_are_found_in_a_loaded_table(tmp_path):
    table_with(range(60)).to_csv(tmp_path / "table.csv", index=False)
    X, _ = data.load_table(tmp_path / "table.csv", "y")
    with pytest.raises(ValueError, match="'c' seems to number the rows"):
        data.check_table(X)
    assert data.check_table(X.assign(rising=np.arange(60) / 7), None, ["c"]) is None


def test_capitals_in_names_do_not_count():
    assert data.check_table(table_with(range(60)), "Y", ["C"]) is None


def test_declared_codes_may_look_like_numbers_but_not_be_countless():
    codes = table_with(["V45", *(np.arange(59) % 20)])
    with pytest.raises(ValueError, match="'V45' among numbers"):
        data.check_table(codes)
    assert data.check_table(codes, text=["C"]) is None
    with pytest.raises(ValueError, match="60 different texts"):
        data.check_table(table_with(["V45", *range(59)]), text=["c"])


def test_a_missing_column_is_named_beside_those_found():
    with pytest.raises(ValueError, match=r"no column 'z' among \['age'"):
        data.check_table(table_with(1), "z", [])
    with pytest.raises(ValueError, match=r"no column 'z' .*LEAVE_OUT"):
        data.check_table(table_with(1), "y", ["z"])
    with pytest.raises(ValueError, match="as a list"):
        data.check_table(table_with(1), "y", "age")


@pytest.mark.parametrize(
    ("labels", "message"),
    [
        (None, "subfolder"),
        (["a"] * 9, "two classes"),
        (["a"] * 9 + ["b"] * 2, r"\['b'\]"),
    ],
)
def test_labels_that_cannot_be_cross_validated(labels, message):
    with pytest.raises(ValueError, match=message):
        data.check_labels(labels)
