import pytest

from nnbook import MLPClassifier, data
from nnbook.studies import STUDIES, recorded, run_and_record
from nnbook.studies.drift import drift, without_times
from nnbook.studies.fingerprints import taking_fingerprints


def small_run(fingerprints=(1.0, 2.0, 3.0), error=10.0, epochs=4):
    return {
        "results": {"Error, %": {"row": [error]}, "settings": {"epochs": epochs}},
        "fingerprints": {"Model": list(fingerprints)},
    }


@pytest.mark.parametrize("change", [{"fingerprints": (1.01, 2, 3)}, {"error": 11.0}])
def test_rounding_is_no_drift(change):
    assert not drift(small_run(), small_run(**change))


@pytest.mark.parametrize(
    "change",
    [
        {"fingerprints": (1.005, 2.01, 3)},
        {"fingerprints": (1.05, 2, 3)},
        {"fingerprints": (float("nan"), 2, 3)},
        {"fingerprints": (1, 2)},
        {"error": 13.0},
        {"epochs": 3},
        {"epochs": [4, 4]},
    ],
)
def test_a_change_is_drift(change):
    assert drift(small_run(), small_run(**change))


def test_times_are_left_out():
    row = {"training, s": 1, "answer, µs": 2, "seconds of a run": 3, "weights": 4}
    assert without_times({"Time, s": {}, "row": row}) == {"row": {"weights": 4}}


def test_a_fingerprint_notices_what_the_accuracy_does_not():
    X, y = data.make_letters("TC")
    models = [MLPClassifier(max_epochs=epochs, random_state=0) for epochs in (5, 5, 9)]
    with taking_fingerprints() as taken:
        assert [model.fit(X, y).score(X, y) for model in models] == [1, 1, 1]
    models[0].fit(X, y)  # no longer watched
    first, same, longer = taken["MLPClassifier"]
    assert first == same != longer


def test_a_full_run_records_its_small_run(tmp_path):
    for small in (False, True):
        run_and_record("old_faithful", tmp_path / str(small), small)
    full, small = (recorded("old_faithful", tmp_path / k) for k in ("False", "True"))
    assert full["seeds"] == list(STUDIES["old_faithful"].seeds) != small["seeds"]
    assert full["small run"] == small["small run"]
