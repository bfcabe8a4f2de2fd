import pytest

from common.wording import left_in_words, wait_in_words
from tests.support.durations import WORDED


@pytest.mark.parametrize(("length", "left", "wait"), WORDED)
def test_time_left_is_never_overstated_nor_a_wait_understated(length, left, wait):
    assert (left_in_words(length), wait_in_words(length)) == (left, wait)
