"""Requests every route as every kind of user. A new route fails until it is listed here."""

import pytest
from django.db import transaction
from django.test import Client
from django.urls import get_resolver, reverse

from annotations.accounts.researchers import invite_researcher, issue_api_token
from tests.annotations.accounts.route_objects import PRIVATE, RouteObjects

# Routes without authentication. Those that take a token are tested in their own apps.
PUBLIC = {
    *("health", "schema", "api_docs", "accounts:sign_in", "accounts:link"),
    *("questionnaires:enter", "questionnaires:answer"),
}
# Routes that name no object: any researcher may use them, and sees only their own work.
SIGNED_IN = """
    api accounts:sign_out accounts:account datasets:list datasets:create runs:playground
    datasets:home
    studies:list bundles:import external_judgements:list
    token-list dataset-list dataset-preview batch-list
    run-list trial-list system-list study-list study-from-file bundle-list upload-list
"""
# The other routes, by the object that their `pk` names.
SHARED = {
    "dataset": """
        datasets:detail datasets:download datasets:settings runs:list runs:batch_create runs:upload
        runs:compare runs:leaderboard runs:coverage studies:create studies:upload dataset-detail
        dataset-download dataset-sentences dataset-coverage dataset-leaderboard
        datasets:unshare dataset-remove-collaborator questionnaires:task_preview
    """,
    "batch": "runs:batch runs:batch_cancel runs:batch_retry batch-detail batch-cancel batch-retry",
    "run": "runs:run runs:download runs:delete run-detail run-counts run-download run-outputs",
    "output": "runs:output output-detail",
    "study": """
        studies:detail studies:edit studies:items studies:launch studies:pause studies:resume
        studies:close studies:top_up studies:clone studies:delete studies:file
        questionnaires:links questionnaires:submissions
        study-monitor-links study-monitor-submissions
        questionnaires:preview questionnaires:monitor questionnaires:flags questionnaires:review
        questionnaires:simulate gold:detail gold:disagreements
        gold:settle gold:jsonl gold:tsv gold:complex gold:mlsp bundles:judgements report-judgements
        gold:dataset reports:report reports:edges bundles:export reports:file
        reports:items reports:review power:forecast bundles:progress
        study-detail study-clone study-close study-estimate study-file study-items study-launch
        study-pause study-resume study-top-up study-monitor-flags
        study-monitor-progress study-monitor-simulate study-gold-gold study-gold-gold-dataset
        study-gold-list-verdicts study-gold-settle study-power-power annotator-list report-bands
        report-bundle report-report report-file report-items report-retry report-reviews
    """,
    "annotator": "annotator-exclude annotator-include annotator-release annotator-erase",
}
OWNER_ONLY = {
    "dataset": "datasets:share datasets:delete dataset-collaborators",
    "token": "accounts:revoke_token token-detail",
    "draft": "datasets:preview",
    "outputs_draft": "runs:preview",
    "judgements_draft": "external_judgements:preview",
    "trial": "runs:trial trial-detail",
    "upload": """
        external_judgements:detail external_judgements:delete external_judgements:file
        upload-detail upload-file
    """,
}
METHODS = ["GET", "POST", "PUT", "PATCH", "DELETE"]
BODY = '{"email": "stranger@example.org"}'
DENIED_STATUSES = {401, 403, 404, 405}


def list_routes(resolver=None, prefix=""):
    for entry in (resolver or get_resolver()).url_patterns:
        if hasattr(entry, "url_patterns"):
            yield from list_routes(entry, f"{entry.namespace}:" if entry.namespace else prefix)
        else:
            yield prefix + entry.name, list(entry.pattern.regex.groupindex)


def index_by_route(table):
    return {route: kind for kind, routes in table.items() for route in routes.split()}


ROUTES = dict(list_routes())
KINDS = index_by_route(SHARED) | index_by_route(OWNER_ONLY)


def sign_in(researcher):
    client = Client(HTTP_AUTHORIZATION=f"Token {issue_api_token(researcher, 'tests')}")
    client.force_login(researcher, "django.contrib.auth.backends.ModelBackend")
    return client


def send_request(client, method, path):
    """Return whether the request was allowed, and the response body. Writes are rolled back."""
    cookies = client.cookies.output(header="", sep=";")
    with transaction.atomic():
        response = client.generic(method, path, BODY, "application/json")
        body = response.getvalue()
        transaction.set_rollback(True)
    client.cookies.load(cookies)
    assert response.status_code < 500, (method, path)
    needs_sign_in = response.get("Location", "").startswith("/sign-in/?next=")
    return response.status_code not in DENIED_STATUSES and not needs_sign_in, body


@pytest.fixture
def site_data(researcher):
    return RouteObjects(researcher, invite_researcher("collaborator@example.org"))


def test_every_route_has_an_access_rule():
    assert set(ROUTES) == PUBLIC | set(SIGNED_IN.split()) | set(KINDS)


def test_each_route_allows_exactly_the_expected_users(site_data, stranger):
    clients = {
        "owner": sign_in(site_data.owner),
        "collaborator": sign_in(site_data.collaborator),
        "another researcher": sign_in(stranger),
        "annotator": site_data.join_as_annotator(),
        "stranger": Client(),
    }
    for route in sorted(ROUTES.keys() - PUBLIC):
        if route in SIGNED_IN.split():
            expected = {"owner", "collaborator", "another researcher"}
        else:
            expected = {"owner", "collaborator"} if route in index_by_route(SHARED) else {"owner"}
        path = reverse(route, kwargs=site_data.get_route_kwargs(ROUTES[route], KINDS.get(route)))
        allowed_users = set()
        for name, client in clients.items():
            responses = [send_request(client, method, path) for method in METHODS]
            if any(allowed for allowed, _ in responses):
                allowed_users.add(name)
            if name not in ("owner", "collaborator"):
                assert not any(PRIVATE.encode() in body for _, body in responses), (route, name)
        assert allowed_users == expected, route


def test_public_routes_show_nothing_private(site_data, client):
    for route in PUBLIC:
        path = reverse(route, kwargs=dict.fromkeys(ROUTES[route], "guessed"))
        for method in ("GET", "POST"):
            assert PRIVATE.encode() not in send_request(client, method, path)[1]


def test_ids_in_request_bodies_are_scoped_to_the_user(site_data, stranger):
    foreign, own = site_data.objects, RouteObjects(stranger, stranger).objects
    dataset, settings = foreign["dataset"].pk, {"name": "Mine"}
    attempts = {
        "batches": {"dataset": dataset, "systems": [{"system": "frequency"}]},
        "runs": {"dataset": dataset, "label": "Mine", "text": "Una frase."},
        "studies": {"dataset": dataset, "settings": settings},
    }
    client = sign_in(stranger)
    for route, body in attempts.items():
        assert client.post(f"/api/{route}/", body, "application/json").status_code == 404, route
    mixed = {"dataset": own["dataset"].pk, "runs": [foreign["run"].pk], "settings": settings}
    assert client.post("/api/studies/", mixed, "application/json").status_code == 400
    annotator = f"/api/studies/{own['study'].pk}/annotators/{foreign['annotator'].pk}/exclude/"
    assert client.post(annotator, {}, "application/json").status_code == 404


def test_a_collaborator_cannot_delete_the_dataset(site_data):
    path = f"/api/datasets/{site_data.objects['dataset'].pk}/"
    assert sign_in(site_data.collaborator).delete(path).status_code == 403
