from tests.soak import soak


def test_a_short_soak_loses_nothing():
    report = soak(jobs=150, minutes=3, seed=1, seconds_between_kills=1.5)
    assert report.is_clean(150), report
    assert report.kills
