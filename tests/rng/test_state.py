import numpy as np
import pytest

import rstats_cluster as rs
from tests.exchange.objects import stored


def test_the_state_is_that_of_r():
    saved = stored("seed")
    rs.set_seed(3)
    rs.runif(700)
    assert rs.get_random_seed().tolist() == saved["seed"].tolist()
    rs.set_seed(4)
    rs.set_random_seed(saved["seed"])
    assert rs.rnorm(3).tolist() == saved["draws"].tolist()


def test_the_sampler_travels_with_the_state():
    rs.set_seed(7)
    seed = rs.get_random_seed()
    try:
        rs.set_random_seed([403, *seed[1:]])
        assert rs.get_random_seed()[0] == 403
        assert rs.sample(10, 4).tolist() == [10, 4, 1, 8]
    finally:
        rs.set_random_seed(seed)
    assert rs.sample(10, 4).tolist() == [10, 3, 7, 4]


def test_the_word_that_r_shows_as_na(tmp_path):
    seed = rs.get_random_seed()
    seed[5] = -(2**31)
    rs.set_random_seed(seed)
    rs.write_rds(rs.get_random_seed(), tmp_path / "seed.rds")
    draws = rs.runif(700)
    saved = rs.read_rds(tmp_path / "seed.rds")
    assert np.flatnonzero(saved.isna()).tolist() == [5]
    rs.set_random_seed(saved)
    assert rs.runif(700).tolist() == draws.tolist()


@pytest.mark.parametrize(
    ("seed", "message"),
    [
        (42, "wrong length"),
        ([10407, *range(6)], "only Mersenne-Twister"),
        ([10403, 625, *range(624)], "position in 1…624"),
        ([10403, 1, 0.5, *range(623)], "element 3 is 0.5"),
        ([10403, 1, 2**31, *range(623)], "element 3 is 2147483648"),
        ([403, 1, *[0] * 624], "all its words are 0"),
    ],
)
def test_a_bad_state_changes_nothing(seed, message):
    before = rs.get_random_seed()
    with pytest.raises(ValueError, match=message):
        rs.set_random_seed(seed)
    assert rs.get_random_seed().tolist() == before.tolist()
