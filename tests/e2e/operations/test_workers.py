import os

import pytest

from tests.annotations.questionnaires.remote import call_api
from tests.e2e.operations.load import Batches
from tests.installation import Installation, wait_until

pytestmark = pytest.mark.slow

CHUNKS_QUERY = "SELECT id FROM jobs_job WHERE queue = 'runs' AND status = '{}'"


def test_workers_share_a_batch_at_lower_priority_than_the_playground_and_the_site(
    tmp_path, database_url, broker_url
):
    command = ("serve", "--workers", 2)
    with Installation(tmp_path / "home", database_url, broker_url, command) as site:
        batches = Batches(site, 5000)
        batches.launch()
        wait_until(
            lambda: len(site.query(CHUNKS_QUERY.format("running"))) == 2, description="both workers"
        )
        for _ in range(50):
            batches.launch()

        body = {"language": "es", "sentence": "Fue un día aciago.", "target": "aciago"}
        route = f"playground/{call_api(site.api.post, 'playground/', json=body)['id']}/"
        wait_until(lambda: call_api(site.api.get, route)["status"] == "done", 600, "the playground")
        assert site.query(CHUNKS_QUERY.format("queued"))

        web, reports, runs = map(site.find_child, ["web", "interactive", "runs"])
        assert web.nice() < reports.nice() < runs.nice()
        assert os.getsid(web.pid) == os.getsid(runs.pid)  # Autogroups apply niceness per session.
