from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone
from rest_framework.test import APIClient

from annotations.accounts import researchers
from annotations.accounts.models import ApiToken, SignInLink
from simplifier.errors import InputError

PASSWORD = "a long and unusual phrase"


def is_signed_in(client):
    return "_auth_user_id" in client.session


def test_a_link_is_single_use_and_a_get_does_not_consume_it(researcher):
    link, first, second = researchers.issue_sign_in_link(researcher), Client(), Client()
    assert first.get(link).status_code == 200
    assert not is_signed_in(first)
    first.post(link)
    assert is_signed_in(first)
    assert second.post(link).status_code == 404
    assert not is_signed_in(second)


def test_an_expired_link_is_rejected(researcher, client):
    link = researchers.issue_sign_in_link(researcher)
    SignInLink.objects.update(created=timezone.now() - timedelta(days=8))
    assert client.post(link).status_code == 404


def test_a_new_account_has_no_password_until_its_owner_sets_one(researcher, signed_in):
    assert not researcher.has_usable_password()
    fields = {"action": "password", "new_password1": PASSWORD, "new_password2": PASSWORD}
    signed_in.post("/account/", fields)
    new_client = Client()
    new_client.post("/sign-in/", {"username": "Researcher@Example.org", "password": PASSWORD})
    assert is_signed_in(new_client)


def change_password(client, **fields):
    changed = {"new_password1": PASSWORD[::-1], "new_password2": PASSWORD[::-1]}
    return client.post("/account/", {"action": "password", **changed, **fields}).status_code == 302


def test_changing_a_password_requires_the_current_one(researcher, client):
    researcher.set_password(PASSWORD)
    researcher.save()
    client.post("/sign-in/", {"username": researcher.email, "password": PASSWORD})
    assert not change_password(client)
    assert not change_password(client, old_password="wrong")
    assert change_password(client, old_password=PASSWORD)


def test_a_recent_sign_in_link_allows_one_password_reset(researcher, client, monkeypatch):
    researcher.set_password(PASSWORD)
    researcher.save()
    client.post(researchers.issue_sign_in_link(researcher))
    assert change_password(client)
    assert not change_password(client)
    monkeypatch.setattr("annotations.accounts.views.PASSWORD_RESET_SECONDS", -1)
    client.post(researchers.issue_sign_in_link(researcher))
    assert not change_password(client)


def test_five_failed_attempts_in_any_letter_case_lock_the_account(researcher, client):
    researcher.set_password(PASSWORD)
    researcher.save()
    for index in range(5):
        name = researcher.email[:index].upper() + researcher.email[index:]
        client.post("/sign-in/", {"username": name, "password": "wrong"})
    response = client.post("/sign-in/", {"username": researcher.email, "password": PASSWORD})
    assert response.status_code == 429
    assert not is_signed_in(client)
    client.post(researchers.issue_sign_in_link(researcher))
    assert is_signed_in(client)


def test_a_token_is_not_stored_and_stops_working_once_revoked(researcher, signed_in):
    token = signed_in.post("/account/", {"action": "token", "name": "CI"}).context["new_token"]
    assert token not in str(list(ApiToken.objects.values()))
    api = APIClient(HTTP_AUTHORIZATION=f"Token {token}")
    (listed,) = api.get("/api/tokens/").json()["results"]
    signed_in.post(f"/account/tokens/{listed['id']}/revoke/")
    assert api.get("/api/tokens/").status_code == 401


def test_removal_revokes_sessions_tokens_and_links(researcher, signed_in, api):
    link = researchers.issue_sign_in_link(researcher)
    researchers.remove_researcher(researcher)
    assert signed_in.get("/account/").status_code == 302
    assert api.get("/api/tokens/").status_code == 401
    assert Client().post(link).status_code == 404


def test_the_default_owner_is_the_only_researcher_or_else_the_operator(researcher):
    assert researchers.choose_owner(None) == researcher
    other = researchers.invite_researcher("other@example.org")
    assert researchers.choose_owner(None).email == researchers.OPERATOR_EMAIL
    assert researchers.choose_owner("OTHER@example.org") == other
    with pytest.raises(InputError, match="researcher add"):
        researchers.choose_owner("nobody@example.org")
