import time

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from threadpoolctl import threadpool_limits

from nnbook._kernels.blocks import in_parts, parts


@given(st.integers(1, 1000), st.integers(16, 300))
def test_a_batch_is_split_just_when_two_parts_are_worth_it(N, smallest):
    sizes = [len(range(N)[part]) for part in parts(N, smallest)]
    assert sum(sizes) == N
    assert (len(sizes) > 1) == (2 * smallest <= N)


@given(st.integers(1, 1000))
def test_parts_cover_every_example_once_and_in_order(N):
    assert max(len(range(N)[part]) for part in parts(N)) <= 64
    assert np.array_equal(in_parts(np.negative, np.arange(N)), -np.arange(N))


def test_an_interrupt_does_not_wait_for_the_remaining_parts():
    done = []

    def slow(part):
        if part[0] == 0:
            raise KeyboardInterrupt
        time.sleep(0.01)
        done.append(part)

    with threadpool_limits(2), pytest.raises(KeyboardInterrupt):
        in_parts(slow, np.arange(64_000))
    assert len(done) < 900


def test_every_thread_follows_the_callers_rule_for_overflow():
    def rule(part):
        time.sleep(0.001)  # lets the helper take some parts
        return np.array([np.geterr()["over"]])

    with threadpool_limits(2), np.errstate(over="ignore"):
        assert set(in_parts(rule, np.arange(6400))) == {"ignore"}
