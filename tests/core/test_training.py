import time
from functools import partial

import numpy as np
import pytest
from sklearn.exceptions import ConvergenceWarning, NotFittedError
from sklearn.pipeline import make_pipeline

from nnbook import Adaline, Perceptron, data, record
from nnbook.core import training

X, Y = data.make_clouds(40, gap=-0.5, random_state=0)


def test_record_keeps_independent_copies():
    snapshots = record(Adaline(max_epochs=7, random_state=0), X, Y, every=3)
    assert list(snapshots) == [3, 6, 7]
    for epochs, snapshot in snapshots.items():
        alone = Adaline(max_epochs=epochs, random_state=0).fit(X, Y)
        assert np.array_equal(snapshot.weights_, alone.weights_)
        assert snapshot.history_ == alone.history_


@pytest.mark.parametrize("learning_rate", [1.5, 1e6])
def test_divergence_raises_and_leaves_no_model(learning_rate):
    model = Adaline(learning_rate, decay=0, random_state=0)
    with pytest.raises(FloatingPointError, match="learning_rate"):
        model.fit(X, Y)
    with pytest.raises(NotFittedError):
        model.predict(X)


def test_running_out_of_epochs_warns():
    with pytest.warns(ConvergenceWarning, match="epoch 3.*separable"):
        assert not Perceptron(max_epochs=3).fit(X, Y).converged_
    with pytest.warns(ConvergenceWarning, match="tol"):
        assert not Adaline(max_epochs=3, tol=1e-9).fit(X, Y).converged_


@pytest.mark.filterwarnings("error")
def test_no_warning_when_the_test_is_met_or_there_is_none():
    assert Adaline(tol=0.01, random_state=0).fit(X, Y).n_epochs_ < 100
    assert Adaline().fit(X, Y).converged_
    assert Adaline(max_epochs=7).fit(X, Y).n_epochs_ == 7


def test_only_a_slow_fit_shows_progress(capsys, monkeypatch):
    class Slow(Adaline):
        def _epochs(self, X, y):
            for report in super()._epochs(X, y):
                time.sleep(0.12)
                yield report

    monkeypatch.setattr(training, "SECONDS_BEFORE_PROGRESS_BAR", 1e6)
    Slow(max_epochs=2).fit(X, Y)
    assert capsys.readouterr().err == ""
    monkeypatch.setattr(training, "SECONDS_BEFORE_PROGRESS_BAR", 0.01)
    Slow(max_epochs=2).fit(X, Y)
    assert "2/2" in capsys.readouterr().err


@pytest.mark.parametrize("power", [0, 0.5, 1])
def test_a_decaying_step_runs_on_from_epoch_to_epoch(power):
    steps = training.decaying(3, power, 4)
    expected = 3 / (1 + np.arange(8) / 4) ** power
    np.testing.assert_allclose(np.r_[next(steps), next(steps)], expected)


@pytest.mark.parametrize("seconds", [0, 1e6], ids=["with a progress bar", "without"])
def test_a_warning_points_at_the_callers_line(seconds, monkeypatch):
    monkeypatch.setattr(training, "SECONDS_BEFORE_PROGRESS_BAR", seconds)
    model = Perceptron(max_epochs=3)
    for train in (model.fit, make_pipeline(model).fit, partial(record, model)):
        with pytest.warns(ConvergenceWarning) as caught:
            train(X, Y)
        assert [warning.filename for warning in caught] == [__file__]


def test_a_model_that_never_levels_off_says_so(monkeypatch):
    monkeypatch.setattr(training, "MOST_EPOCHS", 4)
    with pytest.warns(ConvergenceWarning, match="epoch 4: the loss is still falling"):
        assert not Adaline().fit(X, Y).converged_
