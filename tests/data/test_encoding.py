import numpy as np
import pandas as pd
import pytest

from nnbook.data import TableEncoder

TABLE = pd.DataFrame(
    {
        "Mass": [1.0, None, 5, 2],
        "town": ["Lviv", "Nice", None, "Lviv"],
        "code": ["7", "12", "7", "7"],
        "blank": np.nan,
    }
)


@pytest.fixture
def encoder():
    return TableEncoder().fit(TABLE)


def test_gaps_are_filled_and_marked_and_text_is_one_hot(encoder):
    assert encoder.set_output(transform="pandas").transform(TABLE).to_dict("list") == {
        "Mass": [1, 2, 5, 2],
        "town=Lviv": [1, 0, 0, 1],
        "town=Nice": [0, 1, 0, 0],
        "code=12": [0, 1, 0, 0],
        "code=7": [1, 0, 1, 1],
        "Mass missing": [0, 1, 0, 0],
        "town missing": [0, 0, 1, 0],
    }
    assert TABLE["Mass"].isna().sum() == 1


@pytest.mark.filterwarnings("error")
def test_new_rows_may_be_typed_and_read_in_another_way(encoder):
    new = pd.DataFrame({"id": [1], "CODE": [12.0], " Town": ["NICE "], "mass": [None]})
    assert np.array_equal(encoder.transform(new), encoder.transform(TABLE[1:2]))
    no_text = TABLE[2:3].assign(town=np.nan)
    assert np.array_equal(encoder.transform(no_text), encoder.transform(TABLE[2:3]))


def test_categories_that_differ_only_in_capitals_stay_apart():
    letters = pd.DataFrame({"letter": ["A", "a"]})
    assert TableEncoder().fit_transform(letters).tolist() == [[1, 0], [0, 1]]


def test_an_unknown_category_is_named_and_counts_as_none(encoder):
    with pytest.warns(UserWarning, match="'town' holds 'Oslo'"):
        assert not encoder.transform(TABLE.assign(town="Oslo"))[:, 1:3].any()


def test_what_cannot_be_encoded_is_named(encoder):
    with pytest.raises(ValueError, match="no column 'Mass'"):
        encoder.transform(TABLE.drop(columns="Mass"))
    with pytest.raises(ValueError, match=r"'Mass' should hold numbers.*heavy"):
        encoder.transform(TABLE.assign(Mass="heavy"))
    with pytest.raises(ValueError, match="'day' holds dates"):
        encoder.fit(TABLE.assign(day=pd.date_range("2020", periods=4)))
    with pytest.raises(ValueError, match="'name' has 1,001 different"):
        encoder.fit(pd.DataFrame({"name": [f"n{k}" for k in range(1001)]}))
