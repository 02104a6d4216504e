from tests.oracle.replay import assert_replays
from tests.oracle.stored import stored_cases


@stored_cases("pam")
def test_matches_stored_r(case, inputs):
    assert_replays(case, inputs)
