"""Builds annotators' links, each with its state."""

import csv
import io
from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import QuerySet, TextChoices
from django.http import HttpRequest, StreamingHttpResponse
from django.urls import reverse

from annotations.questionnaires.identity import compute_identity
from annotations.questionnaires.models import Annotator
from annotations.questionnaires.seats import renew_personal_links, select_reopened_seats
from annotations.studies.models import Group, Seat, Study
from annotations.web.downloads import stream_lines
from annotations.web.links import build_absolute_url

# Prolific fills these in for each participant.
PROLIFIC_QUERY = (
    "?PROLIFIC_PID={{%PROLIFIC_PID%}}&STUDY_ID={{%STUDY_ID%}}&SESSION_ID={{%SESSION_ID%}}"
)


class LinkState(TextChoices):
    SHARED = "shared"
    UNUSED = "unused"
    # Unused, and earlier annotators of its seat have left tasks open.
    REOPENED = "reopened", "New link"
    IN_USE = "in_use", "In use"
    FINISHED = "finished"
    # Unused, but other annotators have answered or leased all of its seat's tasks.
    NOT_NEEDED = "not_needed", "Not needed"


@dataclass(frozen=True)
class Link:
    group: str
    # None for a link that a whole group shares.
    seat: int | None
    url: str
    state: LinkState
    # The pseudonym of the annotator whose session it opens.
    annotator: str | None = None

    @property
    def is_available(self) -> bool:
        """Whether it can be sent to a new annotator."""
        return self.state in (LinkState.SHARED, LinkState.UNUSED, LinkState.REOPENED)


def find_link_holders(study: Study) -> QuerySet[Seat] | QuerySet[Group]:
    """Return the seats or groups of `study` that have a link each, for pagination."""
    if study.is_draft:  # An interrupted launch may have left some.
        return Seat.objects.none()
    return study.groups.all() if study.config.is_crowd else study.seats.only("study", "number")


def build_links(
    study: Study, holders: Iterable[Seat | Group], request: HttpRequest | None = None
) -> list[Link]:
    """Return links for `holders`, a slice of `find_link_holders`. Rotate reopened seats' tokens."""
    holders = list(holders)
    if numbers := [holder.number for holder in holders if isinstance(holder, Seat)]:
        seats = study.seats.filter(number__range=(numbers[0], numbers[-1]))
        # While it is paused or closed nobody can answer, so an expired lease is no drop-out.
        if study.status == Study.Status.OPEN:
            renew_personal_links(seats)
        return _build_personal_links(seats, request)
    query = PROLIFIC_QUERY if study.config.recruitment == "prolific" else ""
    return [
        Link(str(group), None, _build_url(group.token, request) + query, LinkState.SHARED)
        for group in holders
    ]


def _build_personal_links(seats: QuerySet[Seat], request: HttpRequest | None) -> list[Link]:
    annotators = Annotator.objects.filter(seat__in=seats)
    rows = annotators.values_list("identity", "seat", "pseudonym", "status", named=True)
    by_identity = {row.identity: row for row in rows}
    used_seat_ids = {row.seat for row in by_identity.values()}
    reopened_seat_ids = set(select_reopened_seats(seats))
    links = []
    for seat in seats.select_related("group"):
        if owner := by_identity.get(compute_identity(seat.token)):
            is_finished = owner.status == Annotator.Status.FINISHED
            state = LinkState.FINISHED if is_finished else LinkState.IN_USE
        elif seat.pk in used_seat_ids:
            state = LinkState.REOPENED if seat.pk in reopened_seat_ids else LinkState.NOT_NEEDED
        else:
            state = LinkState.UNUSED
        url, pseudonym = _build_url(seat.token, request), owner.pseudonym if owner else None
        links.append(Link(seat.group.name, seat.number, url, state, pseudonym))
    return links


def _build_url(token: str, request: HttpRequest | None) -> str:
    return build_absolute_url(reverse("questionnaires:enter", args=[token]), request)


def list_links(study: Study, request: HttpRequest | None = None) -> list[Link]:
    """Return all links of `study`, with URLs built by `request` if it is given."""
    return build_links(study, find_link_holders(study), request)


def download_links(study: Study, request: HttpRequest) -> StreamingHttpResponse:
    """Return the links of `study` as a CSV attachment."""
    table = io.StringIO()
    writer = csv.writer(table)
    writer.writerow(["group", "seat", "link", "state", "annotator"])
    for link in list_links(study, request):
        # A spreadsheet would run a name that starts like a formula.
        group = "'" + link.group if link.group[0] in "=+-@" else link.group
        writer.writerow([group, link.seat, link.url, link.state.value, link.annotator])
    # The byte-order mark tells Excel that the file is UTF-8.
    return stream_lines(["\ufeff", table.getvalue()], f"{study.name} links", "csv")
