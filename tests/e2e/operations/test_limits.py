"""Limits that a deployment imposes: a transaction pooler, and the number of open files."""

import http.client
import json
import resource
import shutil
import subprocess
import sys
from contextlib import ExitStack, closing

import pytest

from tests.installation import Installation
from tests.services import PgBouncer

pytestmark = pytest.mark.slow

ROW_COUNT, ROW_BYTES = 20_000, 5000
READ_ROWS = f"""
import json, psutil
from lexeval.startup import set_up_django
set_up_django()
from django.db import connection, models
from annotations.core.snapshots import read_snapshot

class Row(models.Model):
    content = models.BinaryField()
    class Meta:
        app_label, db_table = "pooling", "pooling_row"

connection.cursor().execute(
    "CREATE TABLE pooling_row AS SELECT id, repeat('x', {ROW_BYTES})::bytea AS content "
    "FROM generate_series(1, {ROW_COUNT}) AS id"
)
process = psutil.Process()
before = peak = process.memory_info().rss
byte_count = 0
for row in Row.objects.order_by("id").iterator(100):
    byte_count += len(row.content)
    if row.id % 1000 == 1:
        assert Row.objects.filter(id=row.id).exists()
        peak = max(peak, process.memory_info().rss)
with read_snapshot():
    ids = list(Row.objects.order_by("id").values_list("id", flat=True).iterator(100))
    isolation = connection.cursor()
    isolation.execute("SHOW transaction_isolation")
    assert isolation.fetchone() == ("repeatable read",)
assert ids == list(range(1, {ROW_COUNT} + 1))
print(json.dumps([byte_count, peak - before]))
"""


def test_iterator_works_in_bounded_memory_behind_a_transaction_pooler(
    require_servers, database_url, tmp_path
):
    if not PgBouncer.executable:
        pytest.skip("needs pgbouncer")
    with PgBouncer(database_url) as pooler:
        environment = Installation(tmp_path, pooler.url).environment
        environment["DJANGO_SETTINGS_MODULE"] = "lexeval.settings"
        output = subprocess.check_output([sys.executable, "-c", READ_ROWS], env=environment)
    byte_count, memory_growth = json.loads(output)
    assert byte_count == ROW_COUNT * ROW_BYTES
    assert memory_growth < byte_count / 4


@pytest.mark.parametrize("ulimit_option", ["-Sn", "-n"], ids=["soft limit", "hard limit"])
def test_idle_connections_do_not_stall_a_server_with_few_open_files(tmp_path, ulimit_option):
    class LimitedInstallation(Installation):
        def _build_command(self, arguments):
            script = f'ulimit {ulimit_option} 128 && exec "$@"'
            return [shutil.which("sh"), "-c", script, "sh", *super()._build_command(arguments)]

    if resource.getrlimit(resource.RLIMIT_NOFILE)[0] < 1000:
        pytest.skip("needs a limit of 1,000 open files")
    site = LimitedInstallation(tmp_path, command=("serve", "--workers", "0"))
    with site, ExitStack() as stack:
        for _ in range(600):
            connection = http.client.HTTPConnection("127.0.0.1", site.port, timeout=20)
            stack.enter_context(closing(connection)).request("GET", "/healthz")
            response = connection.getresponse()
            response.read()
            assert response.status == 200
