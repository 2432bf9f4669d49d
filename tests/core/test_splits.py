import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from nnbook import MLPClassifier
from nnbook.core.splits import hold_out

SIZES = st.lists(st.integers(1, 30), min_size=1, max_size=12)


@given(SIZES, st.floats(0.05, 0.99), st.integers(0, 10_000))
def test_every_class_keeps_an_example_and_folds_do_not_overlap(sizes, share, seed):
    rng = np.random.default_rng(seed)
    classes = rng.permutation(np.repeat(np.arange(len(sizes)), sizes))
    folds = hold_out(classes, int(np.ceil(share * len(classes))), rng, folds=4)
    for used, held_out in folds:
        assert sorted([*used, *held_out]) == list(range(len(classes)))
        assert set(classes[used]) == set(classes)
    held = [i for _, held_out in folds for i in held_out]
    assert len(held) == len(set(held))


@pytest.mark.parametrize("seed", range(5))
def test_each_class_gives_its_share(seed):
    classes = np.repeat([0, 1, 2], [200, 40, 10])
    ((_, held_out),) = hold_out(classes, 50, np.random.default_rng(seed))
    assert np.bincount(classes[held_out]) == pytest.approx([40, 8, 2], abs=1)


def test_rare_classes_are_learned_under_validation():
    rng = np.random.default_rng(0)
    y = np.r_[np.zeros(20, int), np.repeat(np.arange(1, 9), [1, 2] * 4)]
    X = rng.normal(3 * np.eye(9)[y], 0.05)
    for seed in range(4):
        model = MLPClassifier(validation_fraction=0.5, random_state=seed).fit(X, y)
        assert model.score(X, y) == 1


def test_one_example_of_each_class_cannot_be_split():
    with pytest.raises(ValueError, match="a class with two examples"):
        MLPClassifier(validation_fraction=0.3).fit(np.eye(5), range(5))
