"""What tests need besides Python. CI installs all of it, so nothing may be skipped there."""

import os

import pytest


def require(condition, reason):
    if condition:
        return
    if os.environ.get("CI") == "true":
        pytest.fail(reason, pytrace=False)
    pytest.skip(reason)
