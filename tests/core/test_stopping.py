from itertools import chain, count, repeat

import numpy as np
import pytest

from nnbook.core.stopping import Goal, until_level


def run(losses, goal=None, window=10, **options):
    return list(until_level(iter(losses), window, goal or Goal(), **options))


def test_a_falling_loss_is_followed_to_its_level_even_through_noise():
    rng = np.random.default_rng(0)
    seen = run(1 + 50 * 0.98**t + rng.normal(0, 0.05) for t in count())
    assert np.mean(seen[-10:]) == pytest.approx(1, abs=0.1)
    assert len(seen) < 1000


def test_a_high_level_stretch_is_waited_out_and_a_low_one_is_not():
    def losses():
        return chain(repeat(1, 80), repeat(0.1))

    assert run(losses(), Goal(poor=0.5))[-1] == 0.1
    assert run(losses(), Goal(poor=2))[-1] == 1


def test_a_loss_that_is_as_good_as_its_least_ends_the_run_at_once():
    assert run([3, 2.5, 2.001, 2], Goal(least=2, enough=0.01)) == [3, 2.5, 2.001]


def test_ever_slower_progress_does_not_go_on_for_ever():
    assert 100 < len(run((1 + t) ** -0.3 for t in count())) < 5000
