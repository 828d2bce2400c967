"""The monitor in the REST API."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import routers, serializers, viewsets
from rest_framework.decorators import action
from rest_framework.generics import get_object_or_404
from rest_framework.request import Request
from rest_framework.response import Response

from annotations.accounts.researchers import get_researcher
from annotations.questionnaires import monitoring
from annotations.questionnaires.erasure import erase_annotators
from annotations.questionnaires.links import LinkState, build_links, find_link_holders
from annotations.questionnaires.models import Annotator
from annotations.questionnaires.prolific import apply_submissions
from annotations.questionnaires.quality_control import (
    AnnotatorQualityMetrics,
    exclude_annotator,
    include_annotator,
)
from annotations.questionnaires.seats import release_seat
from annotations.questionnaires.simulation import start_simulation
from annotations.studies.models import Study
from annotations.web.api import validate_request
from annotations.web.uploads import SourceSerializer, read_source


class ConductSerializer(serializers.Serializer[AnnotatorQualityMetrics]):
    tasks = serializers.IntegerField()
    answered = serializers.IntegerField()
    median_seconds = serializers.FloatField(allow_null=True)
    checks = serializers.IntegerField()
    failed_checks = serializers.IntegerField()
    longest_streak = serializers.IntegerField()
    first_side_share = serializers.FloatField(allow_null=True)
    flags = serializers.IntegerField()


class AnnotatorSerializer(serializers.ModelSerializer[Annotator]):
    """Requires `context["metrics"]`, the quality metrics by annotator id."""

    group = serializers.CharField(source="group.name")
    seat = serializers.IntegerField(source="seat.number")
    idle = serializers.BooleanField(help_text="Unfinished, and their lease has run out.")
    conduct = serializers.SerializerMethodField()

    class Meta:
        model = Annotator
        exclude = ["study", "identity", "secret"]

    @extend_schema_field(ConductSerializer)
    def get_conduct(self, annotator: Annotator) -> dict[str, Any]:
        return ConductSerializer(self.context["metrics"][annotator.pk]).data


def _serialize_annotators(annotators: Sequence[Annotator]) -> Any:
    metrics = monitoring.get_quality_metrics(annotators[0].study, annotators) if annotators else {}
    return AnnotatorSerializer(annotators, many=True, context={"metrics": metrics}).data


class StudyProgressSerializer(serializers.Serializer[monitoring.StudyProgress]):
    tasks = serializers.IntegerField(help_text="Real tasks in the plan.")
    done = serializers.IntegerField(help_text="Answered or flagged by someone not excluded.")
    seats = serializers.IntegerField()
    annotators = serializers.IntegerField()
    working = serializers.IntegerField()
    finished = serializers.IntegerField()
    excluded = serializers.IntegerField()
    simulated = serializers.IntegerField()


class FlagSerializer(serializers.Serializer[Any]):
    item = serializers.IntegerField()
    kind = serializers.CharField()
    annotator = serializers.CharField(source="pseudonym")
    note = serializers.CharField(source="flag")
    created_at = serializers.DateTimeField()


class ExcludingSerializer(serializers.Serializer[Any]):
    reason = serializers.CharField(max_length=500, default="", allow_blank=True)


class SimulationSerializer(serializers.Serializer[Any]):
    judgements = serializers.IntegerField(
        allow_null=True, help_text="Null if the pilot is large: follow the study's progress."
    )


class LinkSerializer(serializers.Serializer[Any]):
    group = serializers.CharField()
    seat = serializers.IntegerField(allow_null=True, help_text="Null if the group shares the link.")
    url = serializers.CharField()
    state = serializers.ChoiceField(LinkState.values)
    annotator = serializers.CharField(allow_null=True, help_text="Whose session the link opens.")


class SubmissionsResultSerializer(serializers.Serializer[Any]):
    erased = serializers.ListField(child=serializers.CharField(), help_text="Pseudonyms.")
    released = serializers.ListField(child=serializers.CharField(), help_text="Pseudonyms.")
    unchanged = serializers.IntegerField()
    unmatched = serializers.IntegerField(help_text="Participants with no annotator in this study.")


class StudyScopedViewSet(viewsets.GenericViewSet[Any]):
    lookup_value_regex = "[0-9]{1,18}"

    def get_study(self, pk: str) -> Study:
        return get_object_or_404(Study.objects.visible_to(get_researcher(self.request)), pk=pk)


@extend_schema(tags=["annotators"])
class StudyMonitorViewSet(StudyScopedViewSet):
    queryset = Study.objects.none()

    @action(detail=True, serializer_class=StudyProgressSerializer)
    def progress(self, request: Request, pk: str) -> Response:
        """How much of the plan has been answered."""
        return Response(self.get_serializer(monitoring.measure_progress(self.get_study(pk))).data)

    @extend_schema(responses=LinkSerializer(many=True), tags=["studies"])
    @action(detail=True, serializer_class=LinkSerializer)
    def links(self, request: Request, pk: str) -> Response:
        """The links to hand to annotators. Send out those that are `unused` or `reopened`."""
        study = self.get_study(pk)
        holders: Any = self.paginate_queryset(find_link_holders(study)) or []
        links = build_links(study, holders, request)
        return self.get_paginated_response(self.get_serializer(links, many=True).data)

    @extend_schema(request=SourceSerializer, responses=SubmissionsResultSerializer)
    @action(detail=True, methods=["post"], url_path="prolific-submissions")
    def submissions(self, request: Request, pk: str) -> Response:
        """Apply Prolific's export: erase returned submissions, and free timed-out seats."""
        study, source = self.get_study(pk), validate_request(SourceSerializer, request.data)
        return Response(asdict(apply_submissions(study, *read_source(source))))

    @extend_schema(responses=FlagSerializer(many=True))
    @action(detail=True, serializer_class=FlagSerializer)
    def flags(self, request: Request, pk: str) -> Response:
        """Items that annotators reported as broken, newest first."""
        page = self.paginate_queryset(monitoring.list_flags(self.get_study(pk)))
        return self.get_paginated_response(self.get_serializer(page, many=True).data)

    @extend_schema(request=None)
    @action(detail=True, methods=["post"], serializer_class=SimulationSerializer)
    def simulate(self, request: Request, pk: str) -> Response:
        """Fill a pilot's open seats with simulated annotators."""
        return Response({"judgements": start_simulation(self.get_study(pk))})


@extend_schema(tags=["annotators"])
class AnnotatorViewSet(StudyScopedViewSet):
    queryset = Annotator.objects.none()
    serializer_class = AnnotatorSerializer

    def get_queryset(self) -> QuerySet[Annotator]:
        return monitoring.list_annotators(self.get_study(self.kwargs["study_id"]))

    def list(self, request: Request, study_id: str) -> Response:
        """Each annotator's progress, pace, failed checks, streaks and side bias."""
        page = self.paginate_queryset(self.get_queryset()) or []
        return self.get_paginated_response(_serialize_annotators(page))

    @extend_schema(request=ExcludingSerializer)
    @action(detail=True, methods=["post"])
    def exclude(self, request: Request, study_id: str, pk: str) -> Response:
        """Stop this annotator's judgements counting, and reopen their seat."""
        annotator = self.get_object()
        exclude_annotator(annotator, **validate_request(ExcludingSerializer, request.data))
        return Response(_serialize_annotators([annotator])[0])

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def include(self, request: Request, study_id: str, pk: str) -> Response:
        """Count this annotator's judgements, whatever the exclusion rules say."""
        include_annotator(annotator := self.get_object())
        return Response(_serialize_annotators([annotator])[0])

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def release(self, request: Request, study_id: str, pk: str) -> Response:
        """Hand the remaining tasks to someone else now. A personal seat gets a new link."""
        release_seat(annotator := self.get_object())
        return Response(_serialize_annotators([annotator])[0])

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def erase(self, request: Request, study_id: str, pk: str) -> Response:
        """Irreversibly delete this annotator's data, as their own withdrawal does."""
        erase_annotators([annotator := self.get_object()])
        return Response(_serialize_annotators([annotator])[0])


router = routers.SimpleRouter()
router.register("studies", StudyMonitorViewSet, basename="study-monitor")
router.register("studies/(?P<study_id>[0-9]{1,18})/annotators", AnnotatorViewSet, "annotator")
