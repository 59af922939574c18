import numpy as np
import pytest
from scipy.optimize import linear_sum_assignment

from tilewright.screenshots.assignment import assigned


@pytest.mark.parametrize("count", [1, 2, 5, 16, 100])
def test_an_assignment_costs_no_more_than_scipys(count):
    rng = np.random.default_rng(count)
    for _ in range(10):
        for costs in rng.normal(size=(count, count)), rng.integers(4, size=(count, count)):
            cols = assigned(costs)
            assert sorted(cols) == list(range(count))
            least = costs[linear_sum_assignment(costs)].sum()
            assert costs[range(count), cols].sum() == pytest.approx(least)
