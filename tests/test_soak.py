from tests.soak import soak


def test_a_short_soak_loses_nothing():
    report = soak(jobs=150, minutes=4, seed=1, jobs_between_kills=10)
    assert report.is_clean(150), report
    assert report.kills
