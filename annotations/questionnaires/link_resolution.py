"""Resolves an annotator's link to its group, seat and annotator."""

import re
from dataclasses import dataclass, field

from django.http import Http404, HttpRequest

from annotations.questionnaires.identity import compute_identity
from annotations.questionnaires.models import Annotator
from annotations.studies.models import Group, Seat

BROWSER_COOKIE = "lexeval_browser"
PROLIFIC_PARAMETERS = {"participant": "PROLIFIC_PID", "study": "STUDY_ID", "session": "SESSION_ID"}
PROLIFIC_ID = re.compile(r"[A-Za-z0-9_-]{1,64}")


@dataclass(frozen=True)
class ResolvedLink:
    group: Group
    # None for a browser that has no cookie yet, or a Prolific link that has no participant.
    identity: str | None
    seat: Seat | None = None
    prolific: dict[str, str] = field(default_factory=dict)
    annotator: Annotator | None = None


def resolve_link(request: HttpRequest, token: str) -> ResolvedLink:
    """Resolve `token`, or raise `Http404` if it is not valid for its study's recruitment mode.

    This is read-only, so a link preview claims no seat.
    """
    group = Group.objects.select_related("study").filter(token=token).first()
    if group and group.study.config.is_crowd:
        return _resolve_shared_link(request, group)
    identity = compute_identity(token)
    annotator = Annotator.objects.select_related("group__study").find_by_identity(identity)
    if annotator:
        annotator.study = annotator.group.study
        return ResolvedLink(annotator.group, identity, annotator=annotator)
    seat = Seat.objects.select_related("group__study").filter(token=token).first()
    if seat and not seat.group.study.config.is_crowd:
        return ResolvedLink(seat.group, identity, seat)
    raise Http404


def _resolve_shared_link(request: HttpRequest, group: Group) -> ResolvedLink:
    prolific = {}
    if group.study.config.recruitment == "prolific":
        query = {name: request.GET.get(key, "") for name, key in PROLIFIC_PARAMETERS.items()}
        prolific = {name: value for name, value in query.items() if PROLIFIC_ID.fullmatch(value)}
        participant = prolific.get("participant", "").lower()
    else:
        participant = request.COOKIES.get(BROWSER_COOKIE, "")
    if not participant:
        return ResolvedLink(group, None)
    # Keyed by study, so that one participant cannot join two of its groups.
    identity = compute_identity(group.study_id, participant)
    annotator = group.study.annotators.find_by_identity(identity)
    return ResolvedLink(group, identity, prolific=prolific, annotator=annotator)
