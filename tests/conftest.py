import os

import pytest
from hypothesis import settings

from service.client import Client
from service.local import temporary_service

# As in the workers; it must be set before numpy is loaded.
os.environ["OPENBLAS_NUM_THREADS"] = "1"

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=30, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def service():
    """A real `vegsort serve`, with its Redis and workers, shared by the tests that do it no harm."""
    with temporary_service({"workers": 2}) as running:
        yield running


@pytest.fixture
def client(service):
    return Client(service.url, patience=0)
