"""Schemathesis sends each API operation requests made from the schema, valid and not."""

import os

import pytest
import schemathesis
from django.core.handlers.wsgi import WSGIHandler
from django.core.management import call_command
from django.core.signals import request_finished, request_started
from django.db import close_old_connections, transaction
from drf_spectacular.generators import SchemaGenerator
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

from annotations.accounts.researchers import issue_api_token
from tests.annotations.accounts.route_objects import RouteObjects

KINDS = {"batches": "batch", "studies": "study", "playground": "trial"}
EXAMPLES = int(os.environ.get("LEXEVAL_EXAMPLES", "8"))
PHASES = [Phase.generate]


def test_the_schema_is_valid_and_complete(tmp_path):
    call_command("spectacular", "--validate", "--fail-on-warn", "--file", tmp_path / "schema.yaml")
    assert "/api/studies/{id}/launch/" in (tmp_path / "schema.yaml").read_text()


@pytest.fixture
def application():
    """The site, inside the test's transaction."""
    for signal in (request_started, request_finished):
        signal.disconnect(close_old_connections)
    yield WSGIHandler()
    for signal in (request_started, request_finished):
        signal.connect(close_old_connections)


def use_existing_ids(case, site_data):
    """With generated ids, every request would return 404."""
    resource = "annotators" if "{study_id}" in case.path else case.path.split("/")[2]
    names = {"id": "pk"}
    parameters = [names.get(name, name) for name in case.path_parameters]
    if parameters:
        values = site_data.get_route_kwargs(
            parameters, KINDS.get(resource, resource.removesuffix("s"))
        )
        case.path_parameters = dict(zip(case.path_parameters, values.values(), strict=True))
    if isinstance(case.body, dict) and "dataset" in case.body:
        case.body["dataset"] = site_data.objects["dataset"].pk


@pytest.mark.slow
def test_no_request_causes_a_server_error(researcher, stranger, application):
    site_data = RouteObjects(researcher, stranger)
    headers = {"Authorization": f"Token {issue_api_token(researcher, 'fuzzing')}"}
    schema = schemathesis.openapi.from_dict(SchemaGenerator().get_schema(public=True))
    schema.app = application

    def fuzz_operation(operation):
        modes = schemathesis.GenerationMode
        cases = st.one_of([operation.as_strategy(generation_mode=mode) for mode in modes])

        @settings(max_examples=EXAMPLES, suppress_health_check=list(HealthCheck), phases=PHASES)
        @given(cases, st.integers(0, 3))
        def send_request(case, id_choice):
            if id_choice < 3:
                use_existing_ids(case, site_data)
            with transaction.atomic():
                response = case.call(headers=headers)
                transaction.set_rollback(True)
            assert response.status_code < 500

        send_request()

    for operation in schema.get_all_operations():
        fuzz_operation(operation.ok())
