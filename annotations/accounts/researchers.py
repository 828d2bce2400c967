"""Researcher accounts and their credentials."""

import hashlib
import secrets
from datetime import timedelta
from typing import Any, cast

from django.contrib.auth.hashers import make_password
from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone

from annotations.accounts.models import ApiToken, Researcher, SignInLink
from annotations.web.links import build_absolute_url, make_token
from simplifier.errors import InputError

LINK_LIFETIME = timedelta(days=7)
OPERATOR_EMAIL = "operator@localhost"


def get_researcher(request: Any) -> Researcher:
    """Return the user of `request`, a page or API request that has passed authentication."""
    return cast(Researcher, request.user)


def invite_researcher(email: str) -> Researcher:
    """Create an account without a password for `email`, or reactivate a removed one."""
    email = Researcher.normalize_username(email)
    try:
        validate_email(email)
    except ValidationError:
        raise InputError(f"'{email}' is not an email address.") from None
    return Researcher.objects.update_or_create(
        email=email,
        defaults={"is_active": True},
        create_defaults={"password": make_password(None)},
    )[0]


def find_researcher(email: str) -> Researcher:
    """Return the active researcher with `email`, or raise `InputError`."""
    email = Researcher.normalize_username(email)
    if researcher := Researcher.objects.filter(email=email, is_active=True).first():
        return researcher
    raise InputError(f"'{email}' has no account. Invite them with: lexeval researcher add {email}")


def remove_researcher(researcher: Researcher) -> None:
    """Revoke all credentials of `researcher`. Their data stays, for its collaborators."""
    researcher.is_active = False
    researcher.set_unusable_password()
    researcher.save()
    researcher.tokens.all().delete()
    researcher.sign_in_links.all().delete()


def choose_owner(email: str | None) -> Researcher:
    """Return a command's user: that of `email`, else the only researcher, else the operator."""
    if email:
        return find_researcher(email)
    active = list(Researcher.objects.filter(is_active=True)[:2])
    return active[0] if len(active) == 1 else invite_researcher(OPERATOR_EMAIL)


def issue_sign_in_link(researcher: Researcher) -> str:
    """Return a new single-use sign-in URL for `researcher`."""
    token = make_token()
    researcher.sign_in_links.create(digest=_hash_token(token))
    return build_absolute_url(reverse("accounts:link", args=[token]))


def find_sign_in_link(token: str) -> QuerySet[SignInLink]:
    """Return the unexpired link with `token`, as a queryset."""
    return SignInLink.objects.filter(
        digest=_hash_token(token), created__gt=timezone.now() - LINK_LIFETIME
    )


def redeem_sign_in_link(token: str) -> Researcher | None:
    """Delete the link with `token` and return its researcher, or None if there is none."""
    link = find_sign_in_link(token).select_related("researcher").first()
    # Of two concurrent requests, only one deletes the row.
    return link.researcher if link and link.delete()[0] else None


def issue_api_token(researcher: Researcher, name: str) -> str:
    """Return a new API token of `researcher`, listed under `name`."""
    token = secrets.token_hex(24)
    researcher.tokens.create(digest=_hash_token(token), name=name)
    return token


def find_api_token(token: str) -> ApiToken | None:
    """Return the row for `token`, if its researcher is active."""
    tokens = ApiToken.objects.select_related("researcher")
    return tokens.filter(digest=_hash_token(token), researcher__is_active=True).first()


def get_lockout_username(request: HttpRequest, credentials: dict[str, Any] | None) -> str:
    """Return the lockout key in `credentials` or `request`, ignoring letter case."""
    values = credentials or request.POST
    return Researcher.normalize_username(str(values.get("username") or values.get("email") or ""))


def _hash_token(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
