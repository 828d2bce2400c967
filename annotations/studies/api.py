from collections.abc import Sequence
from typing import Any

from django.db.models import QuerySet
from django.http import StreamingHttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, routers, status, viewsets
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from annotations.accounts.researchers import get_researcher
from annotations.datasets.models import Dataset
from annotations.datasets.views import get_dataset
from annotations.runs.models import Run
from annotations.studies import drafts, launching
from annotations.studies.estimates import Estimate, estimate_study
from annotations.studies.models import Study
from annotations.studies.serializers import (
    DraftSerializer,
    NewStudySerializer,
    StudyItemSerializer,
    StudySerializer,
    StudyUploadSerializer,
    TopUpSerializer,
)
from annotations.studies.study_file import create_from_upload, download_study_file
from annotations.web.api import paginate_response, validate_request
from annotations.web.uploads import read_source
from simplifier.errors import InputError

no_body_schema = extend_schema(request=None, responses=StudySerializer)


def _choose_runs(dataset: Dataset, data: dict[str, Any], default: QuerySet[Run]) -> Sequence[Run]:
    if "runs" not in data:
        return list(default)
    runs = dataset.runs.in_bulk(data["runs"])
    if missing := set(data["runs"]) - runs.keys():
        raise InputError(f"The dataset has no run {min(missing)}.")
    return list(runs.values())


def _build_response(study: Study, code: int = status.HTTP_200_OK) -> Response:
    return Response(StudySerializer(study).data, code)


# The base of other apps' routes under /studies/{id}/. A docstring would appear in their schema.
class StudyActionViewSet(viewsets.GenericViewSet):
    queryset = Study.objects.none()

    def get_queryset(self) -> QuerySet[Study]:
        return Study.objects.visible_to(get_researcher(self.request)).select_related("dataset")


class StudyViewSet(
    mixins.ListModelMixin,
    mixins.RetrieveModelMixin,
    mixins.DestroyModelMixin,
    viewsets.GenericViewSet,
):
    """The studies on your datasets. Only a draft can be edited or deleted."""

    queryset = Study.objects.none()
    serializer_class = StudySerializer

    def get_queryset(self) -> QuerySet[Study]:
        visible = Study.objects.visible_to(get_researcher(self.request))
        return visible.select_related("dataset", "job").prefetch_related("runs")

    @extend_schema(request=NewStudySerializer, responses={201: StudySerializer})
    def create(self, request: Request) -> Response:
        """Make a draft. The settings are those of a study file."""
        data = validate_request(NewStudySerializer, request.data)
        dataset = get_dataset(request, data["dataset"])
        runs = _choose_runs(dataset, data, dataset.runs.finished())
        study = drafts.create_study(dataset, runs, data["settings"])
        return _build_response(study, status.HTTP_201_CREATED)

    @extend_schema(request=StudyUploadSerializer, responses={201: StudySerializer})
    @action(["post"], detail=False, url_path="from-file")
    def from_file(self, request: Request) -> Response:
        """Make a draft from a study file. Its systems name the dataset's runs; no path is read."""
        data = validate_request(StudyUploadSerializer, request.data)
        study = create_from_upload(get_dataset(request, data["dataset"]), *read_source(data))
        return _build_response(study, status.HTTP_201_CREATED)

    @extend_schema(request=DraftSerializer)
    def update(self, request: Request, pk: str) -> Response:
        """Replace a draft's settings, and rebuild its items."""
        study, data = self.get_object(), validate_request(DraftSerializer, request.data)
        runs = _choose_runs(study.dataset, data, study.runs.all())
        drafts.edit_study(study, runs, data["settings"])
        return _build_response(study)

    def perform_destroy(self, instance: Study) -> None:
        drafts.delete_study(instance)

    @extend_schema(responses=Estimate)
    @action(["get"], detail=True)
    def estimate(self, request: Request, pk: str) -> Response:
        """Seats, minutes and cost, the share that sampling kept, and why a design is impossible."""
        return Response(estimate_study(self.get_object()).model_dump())

    @extend_schema(responses=StudyItemSerializer(many=True))
    @action(["get"], detail=True)
    def items(self, request: Request, pk: str) -> Response:
        """The items, with the systems credited with each."""
        items = self.get_object().items.prefetch_related("credits__run")
        return paginate_response(self, items, StudyItemSerializer)

    @extend_schema(responses={(200, "application/yaml"): OpenApiTypes.BINARY})
    @action(["get"], detail=True)
    def file(self, request: Request, pk: str) -> StreamingHttpResponse:
        """The study file."""
        return download_study_file(self.get_object())

    @no_body_schema
    @action(["post"], detail=True)
    def launch(self, request: Request, pk: str) -> Response:
        """Freeze items, wording and rules, and plan the seats."""
        study = self.get_object()
        launching.launch_study(study)
        return _build_response(study)

    @no_body_schema
    @action(["post"], detail=True)
    def pause(self, request: Request, pk: str) -> Response:
        return self._set_status(Study.Status.PAUSED)

    @no_body_schema
    @action(["post"], detail=True)
    def resume(self, request: Request, pk: str) -> Response:
        """Reopen a paused or closed study."""
        return self._set_status(Study.Status.OPEN)

    @no_body_schema
    @action(["post"], detail=True)
    def close(self, request: Request, pk: str) -> Response:
        return self._set_status(Study.Status.CLOSED)

    def _set_status(self, new_status: Study.Status) -> Response:
        study = self.get_object()
        launching.set_status(study, new_status)
        return _build_response(study)

    @extend_schema(request=TopUpSerializer)
    @action(["post"], detail=True, url_path="top-up")
    def top_up(self, request: Request, pk: str) -> Response:
        """Add the seats that give every item more judgements."""
        study = self.get_object()
        launching.top_up(study, **validate_request(TopUpSerializer, request.data))
        return _build_response(study)

    @extend_schema(request=None, responses={201: StudySerializer})
    @action(["post"], detail=True)
    def clone(self, request: Request, pk: str) -> Response:
        """Make a draft with the same runs and settings."""
        return _build_response(drafts.clone_study(self.get_object()), status.HTTP_201_CREATED)


router = routers.SimpleRouter()
router.register("studies", StudyViewSet, basename="study")
