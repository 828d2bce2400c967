"""Reports through the REST API."""

from dataclasses import asdict
from typing import Any

from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import routers, status
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from annotations.jobs.api import NotReady, PollingViewSet, ProgressSerializer
from annotations.reports import band_thresholds, cache
from annotations.reports.data.bands import Edges
from annotations.reports.drilldown.filters import ItemFilter
from annotations.reports.drilldown.queries import ReportEntries
from annotations.reports.drilldown.reviews import ReviewInput, filter_reviews, save_review
from annotations.reports.render.downloads import send_download
from annotations.reports.report import Report
from annotations.reports.serializers import FILTER_PARAMETERS, EntrySerializer, ReviewSerializer
from annotations.studies.api import StudyActionViewSet
from annotations.web.api import paginate_response
from simplifier.errors import validate

STALE = OpenApiParameter(
    "stale", bool, description="Take the last one computed, even if judgements have changed since."
)
FREE_TEXT = OpenApiParameter(
    "free_text", bool, description="Add free-text answers and, to a bundle, the notes on flags."
)


def is_set(request: Request, flag: str) -> bool:
    return request.query_params.get(flag, "").lower() in ("true", "1")


def describe_wait(answer: Any, *parameters: OpenApiParameter, media_type: str = "") -> Any:
    ready = (200, media_type) if media_type else 200
    return extend_schema(
        parameters=[STALE, *parameters], responses={ready: answer, 202: ProgressSerializer}
    )


class ReportViewSet(PollingViewSet, StudyActionViewSet):
    """A study's report. While a job computes it, the answer is 202 with the job's progress."""

    def get_state(self) -> cache.ReportState:
        state = cache.request_report(self.get_object())
        if not state.current and not (state.readable and is_set(self.request, "stale")):
            raise NotReady(state.latest.job)
        return state

    @describe_wait(Report)
    @action(["get"], detail=True)
    def report(self, request: Request, pk: str) -> Response:
        """Every section, table and figure. `results` holds what the bundle's results.json does."""
        return Response(self.get_state().read_report().model_dump(mode="json"))

    @extend_schema(request=None, responses={204: None})
    @action(["post"], detail=True, url_path="report/retry", url_name="retry")
    def retry(self, request: Request, pk: str) -> Response:
        """Run the report's or the bundle's job again, if it failed."""
        cache.retry_report(self.get_object())
        return Response(status=status.HTTP_204_NO_CONTENT)

    @describe_wait(OpenApiTypes.BINARY, FREE_TEXT, media_type="*/*")
    @action(["get"], detail=True, url_path=r"report/files/(?P<name>[^/]+)", url_name="file")
    def report_file(self, request: Request, pk: str, name: str) -> HttpResponse:
        """`report.html`, `.xlsx`, `.tex` or `.json`; `results.json`; `methods.txt`; a table's key
        with `.csv` or `.tex`; or a figure's key with `.svg`, `.pdf`, `.png` or `.csv`."""
        state, free_text = self.get_state(), is_set(request, "free_text")
        return send_download(state.read_report(), state.read_pairs, name, free_text)

    @describe_wait(EntrySerializer(many=True), *FILTER_PARAMETERS)
    @action(["get"], detail=True, url_path="report/items", url_name="items")
    def report_items(self, request: Request, pk: str) -> Response:
        """The items behind a cell, worst first. Pass the cell's `items` as the query."""
        state = self.get_state()
        entries: Any = ReportEntries(state, validate(ItemFilter, request.query_params.dict()))
        return self.get_paginated_response(list(map(asdict, self.paginate_queryset(entries) or [])))

    @extend_schema(responses=ReviewSerializer(many=True))
    @action(["get"], detail=True, url_path="report/reviews")
    def reviews(self, request: Request, pk: str) -> Response:
        """Researchers' tags and notes."""
        reviews = filter_reviews(self.get_object()).select_related("run")
        return paginate_response(self, reviews, ReviewSerializer)

    @extend_schema(request=ReviewInput, responses=ReviewInput)
    @reviews.mapping.put
    def put_review(self, request: Request, pk: str) -> Response:
        """Replace the tags and note on one system's output for one target."""
        study, review = self.get_object(), validate(ReviewInput, request.data)
        save_review(study, review)
        return Response(review.model_dump())

    @extend_schema(responses=Edges)
    @action(["get"], detail=True, url_path="report/bands")
    def bands(self, request: Request, pk: str) -> Response:
        """The edges of the report's bands."""
        return Response(band_thresholds.load_edges(self.get_object()).model_dump())

    @extend_schema(request=Edges, responses=Edges)
    @bands.mapping.put
    def put_bands(self, request: Request, pk: str) -> Response:
        """Replace them. What is left out goes back to the study's own setting."""
        return Response(band_thresholds.set_edges(self.get_object(), request.data).model_dump())


router = routers.SimpleRouter()
router.register("studies", ReportViewSet, basename="report")
