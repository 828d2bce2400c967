from collections.abc import Sequence
from typing import Any

from django.db.models import QuerySet
from django.http import StreamingHttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema, extend_schema_view
from rest_framework import mixins, routers, status, viewsets
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from annotations.accounts.researchers import get_researcher
from annotations.datasets.models import Dataset
from annotations.datasets.views import get_dataset
from annotations.jobs.api import JobResultSerializer
from annotations.runs import progress, serializers
from annotations.runs.corrections import correct_output
from annotations.runs.coverage import request_coverage
from annotations.runs.downloads import FORMATS, download_outputs
from annotations.runs.launching import launch_batch, launch_comparison
from annotations.runs.leaderboard import request_leaderboard
from annotations.runs.models import Batch, Output, Run, Trial
from annotations.runs.playground import start_trial
from annotations.runs.side_by_side import count_outputs
from annotations.runs.specs import RunSpec
from annotations.runs.uploads import upload_outputs
from annotations.web.api import paginate_response, validate_request
from annotations.web.uploads import read_source
from simplifier.errors import InputError
from simplifier.io import ReadOptions
from simplifier.io.records import TargetLocator
from simplifier.systems import list_systems

with_dataset_filter = extend_schema_view(
    list=extend_schema(parameters=[serializers.DatasetFilterSerializer])
)


def filter_by_dataset(request: Request, rows: QuerySet) -> QuerySet:
    """Filter `rows` by the optional `dataset` parameter of `request`."""
    return rows.filter(
        **validate_request(serializers.DatasetFilterSerializer, request.query_params)
    )


def serialize_batches(batches: Sequence[Batch]) -> Any:
    """Serialize `batches`, loading their progress in one query."""
    context = {"progress": progress.measure_progress([batch.pk for batch in batches])}
    return serializers.BatchSerializer(batches, many=True, context=context).data


@with_dataset_filter
class BatchViewSet(viewsets.GenericViewSet):
    """Runs launched together, with their progress."""

    queryset = Batch.objects.none()
    serializer_class = serializers.BatchSerializer

    def get_queryset(self) -> QuerySet[Batch]:
        return Batch.objects.visible_to(self.request.user).prefetch_related("runs")

    def list(self, request: Request) -> Response:
        page = self.paginate_queryset(filter_by_dataset(request, self.get_queryset()))
        return self.get_paginated_response(serialize_batches(page or []))

    def retrieve(self, request: Request, pk: str) -> Response:
        return Response(serialize_batches([self.get_object()])[0])

    @extend_schema(request=serializers.NewBatchSerializer, responses={201: serializer_class})
    def create(self, request: Request) -> Response:
        """Launch systems over a dataset. Ask for the batch until its status is `done`."""
        values = validate_request(serializers.NewBatchSerializer, request.data)
        dataset = get_dataset(request, values["dataset"])
        specs = [RunSpec(**spec) for spec in values.get("systems", [])]
        if "comparison" not in values:
            batch = launch_batch(dataset, specs, values.get("identifier"))
        elif specs or "identifier" in values:
            raise InputError("A comparison has its own systems and identifier. Leave them out.")
        else:
            batch = launch_comparison(dataset, values["comparison"])
        return Response(serialize_batches([batch])[0], status.HTTP_201_CREATED)

    @extend_schema(request=None)
    @action(["post"], detail=True)
    def cancel(self, request: Request, pk: str) -> Response:
        """Stop. Finished chunks are kept."""
        progress.cancel_batch(self.get_object())
        return self.retrieve(request, pk)

    @extend_schema(request=None)
    @action(["post"], detail=True)
    def retry(self, request: Request, pk: str) -> Response:
        """Go on from the finished chunks, and run failed sentences again."""
        progress.retry_batch(self.get_object())
        return self.retrieve(request, pk)


@with_dataset_filter
class RunViewSet(mixins.DestroyModelMixin, viewsets.ReadOnlyModelViewSet):
    """One system's outputs over one dataset. A run that a study uses cannot be deleted."""

    queryset = Run.objects.none()
    serializer_class = serializers.RunSerializer

    def get_queryset(self) -> QuerySet[Run]:
        return filter_by_dataset(self.request, Run.objects.visible_to(self.request.user))

    @extend_schema(request=serializers.UploadSerializer, responses={201: serializer_class})
    def create(self, request: Request) -> Response:
        """Upload another system's outputs. The run is ready when its batch is `done`."""
        values = validate_request(serializers.UploadSerializer, request.data)
        dataset, skip = get_dataset(request, values["dataset"]), values["skip_unknown"]
        options = ReadOptions.from_values(values)
        run = upload_outputs(
            dataset, values["label"], *read_source(values), skip_unknown=skip, options=options
        )
        return Response(self.get_serializer(run).data, status.HTTP_201_CREATED)

    def perform_destroy(self, instance: Run) -> None:
        progress.delete_run(instance)

    @extend_schema(responses=serializers.OutputSerializer(many=True))
    @action(["get"], detail=True)
    def outputs(self, request: Request, pk: str) -> Response:
        """The outputs in the dataset's order, with their traces."""
        outputs = self.get_object().outputs.select_related("sentence", "target")
        ordered = outputs.order_by("sentence__position", "target__start", "pk")
        return paginate_response(self, ordered, serializers.OutputSerializer)

    @extend_schema(responses=serializers.RunCountsSerializer)
    @action(["get"], detail=True)
    def counts(self, request: Request, pk: str) -> Response:
        """How many outputs change their sentence, failed, or were corrected."""
        return Response(serializers.RunCountsSerializer(count_outputs([self.get_object()])[0]).data)

    @extend_schema(
        parameters=[OpenApiParameter("format", enum=list(FORMATS), default="tsv")],
        responses={(200, "*/*"): OpenApiTypes.BINARY},
    )
    @action(["get"], detail=True)
    def download(self, request: Request, pk: str) -> StreamingHttpResponse:
        """The outputs as a file."""
        return download_outputs(self.get_object(), request.query_params.get("format", "tsv"))


class OutputViewSet(mixins.RetrieveModelMixin, viewsets.GenericViewSet):
    """One output, with its trace."""

    queryset = Output.objects.none()
    serializer_class = serializers.OutputSerializer

    def get_queryset(self) -> QuerySet[Output]:
        return Output.objects.filter(run__in=Run.objects.visible_to(self.request.user))

    @extend_schema(request=serializers.CorrectionSerializer)
    def partial_update(self, request: Request, pk: str) -> Response:
        """Correct the output for later studies. The edit is recorded, and scores ignore it."""
        output = self.get_object()
        values = validate_request(serializers.CorrectionSerializer, request.data)
        correct_output(
            output, get_researcher(request), values.get("substitute"), values.get("text")
        )
        return Response(self.get_serializer(output).data)


class SummaryViewSet(viewsets.GenericViewSet):
    queryset = Dataset.objects.none()
    serializer_class = JobResultSerializer

    def get_queryset(self) -> QuerySet[Dataset]:
        return Dataset.objects.visible_to(self.request.user)

    @extend_schema(request=None)
    @action(["get", "post"], detail=True)
    def leaderboard(self, request: Request, pk: str) -> Response:
        """The finished runs' scores against gold and references, with tests. POST recomputes."""
        job = request_leaderboard(self.get_object(), refresh=request.method == "POST")
        return Response(self.get_serializer(job).data)

    @extend_schema(request=None)
    @action(["get", "post"], detail=True)
    def coverage(self, request: Request, pk: str) -> Response:
        """CASSA's coverage table. POST computes it anew."""
        job = request_coverage(self.get_object(), refresh=request.method == "POST")
        return Response(self.get_serializer(job).data)


class PlaygroundViewSet(mixins.RetrieveModelMixin, viewsets.GenericViewSet):
    """Every installed system's candidates for one word, with its reasons."""

    queryset = Trial.objects.none()
    serializer_class = serializers.TrialSerializer

    def get_queryset(self) -> QuerySet[Trial]:
        return get_researcher(self.request).trials.all()

    @extend_schema(request=serializers.NewTrialSerializer, responses={202: serializer_class})
    def create(self, request: Request) -> Response:
        values = validate_request(serializers.NewTrialSerializer, request.data)
        span = TargetLocator(values.get("target", ""), values.get("start"), values.get("end"))
        trial = start_trial(get_researcher(request), values["language"], values["sentence"], span)
        return Response(self.get_serializer(trial).data, status.HTTP_202_ACCEPTED)


class SystemViewSet(viewsets.GenericViewSet):
    """The systems that a batch can run, with their options and named variants."""

    serializer_class = serializers.SystemSerializer
    pagination_class = None

    def list(self, request: Request) -> Response:
        return Response(self.get_serializer(list_systems(), many=True).data)


router = routers.SimpleRouter()
router.register("batches", BatchViewSet, basename="batch")
router.register("runs", RunViewSet, basename="run")
router.register("outputs", OutputViewSet, basename="output")
router.register("datasets", SummaryViewSet, basename="dataset")
router.register("playground", PlaygroundViewSet, basename="trial")
router.register("systems", SystemViewSet, basename="system")
