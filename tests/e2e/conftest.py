import os

import pytest

from tests.services import Redis


@pytest.fixture(scope="session")
def broker_url(worker_id):
    """CELERY_BROKER_URL, or "" for the embedded broker.

    Installations on one broker would consume each other's messages, so under xdist each worker
    starts a private Redis instead.
    """
    url = os.environ["TEST_BROKER_URL"]
    if url and worker_id != "master":
        with Redis() as redis:
            yield redis.url
    else:
        yield url
