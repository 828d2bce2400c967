from typing import Any

from django.http import StreamingHttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import routers, serializers, status
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from annotations.accounts.researchers import get_researcher
from annotations.datasets.serializers import DatasetSerializer
from annotations.gold import datasets, files, tallies, verdicts
from annotations.jobs.api import JobStatusSerializer
from annotations.jobs.models import Job
from annotations.studies.api import StudyActionViewSet
from annotations.studies.models import Item, Study
from annotations.web.api import make_id_field, validate_request


class GoldLayoutSerializer(serializers.Serializer):
    layout = serializers.ChoiceField(["jsonl", "tsv", "complex", "mlsp"], default="jsonl")


class VerdictFilterSerializer(serializers.Serializer):
    show = serializers.ChoiceField(["all", "disputed", "unsettled"], default="all")


class VerdictSerializer(serializers.Serializer):
    item = serializers.IntegerField()
    sentence = serializers.SerializerMethodField()
    target = serializers.SerializerMethodField()
    candidate = serializers.SerializerMethodField()
    accepted_by = serializers.ListField(child=serializers.CharField())
    rejected_by = serializers.ListField(child=serializers.CharField())
    settled = serializers.BooleanField(allow_null=True)
    accepted = serializers.BooleanField(allow_null=True, help_text="Null if tied or unjudged.")

    def get_sentence(self, verdict: verdicts.Verdict) -> str:
        return "".join(self.context["items"][verdict.item].content["context"])

    def get_target(self, verdict: verdicts.Verdict) -> str:
        return self.context["items"][verdict.item].content["context"][1]

    def get_candidate(self, verdict: verdicts.Verdict) -> str:
        return self.context["items"][verdict.item].content["words"][0]


class SettlementSerializer(serializers.Serializer):
    item = make_id_field()
    accepted = serializers.BooleanField(allow_null=True, help_text="Null goes back to the vote.")


class GoldDatasetSerializer(JobStatusSerializer):
    dataset = serializers.IntegerField(allow_null=True, help_text="The latest that was made.")


def _respond_with_status(study: Study, code: int = status.HTTP_200_OK) -> Response:
    job = study.gold_job or Job(status=Job.Status.DONE)
    state = {"status": job.status, "error": job.error, "dataset": study.gold_dataset_id}
    return Response(GoldDatasetSerializer(state).data, code)


class GoldViewSet(StudyActionViewSet):
    @extend_schema(
        parameters=[GoldLayoutSerializer],
        responses={
            (200, "application/jsonl"): OpenApiTypes.BINARY,
            (200, "text/tab-separated-values"): OpenApiTypes.BINARY,
        },
    )
    @action(["get"], detail=True)
    def gold(self, request: Request, pk: str) -> StreamingHttpResponse:
        """A study as gold.

        A validation, ranking or suggestion study takes `jsonl`, or `tsv`, which has no rejections.
        A difficulty study takes `jsonl`, `complex` or `mlsp`.
        """
        study = self.get_object()
        return files.download_gold(study, **validate_request(GoldLayoutSerializer, request.GET))

    @extend_schema(request=None, responses={201: DatasetSerializer, 202: GoldDatasetSerializer})
    @action(["post"], detail=True, url_path="gold-dataset")
    def gold_dataset(self, request: Request, pk: str) -> Response:
        """Make a dataset of the gold, with copies of the study's runs and a `gold` run.

        A job makes a large one: the reply is 202, and GET on this route follows it.
        """
        study = self.get_object()
        if dataset := datasets.start_gold_dataset(study):
            return Response(DatasetSerializer(dataset).data, status.HTTP_201_CREATED)
        return _respond_with_status(study, status.HTTP_202_ACCEPTED)

    @extend_schema(responses=GoldDatasetSerializer)
    @gold_dataset.mapping.get
    def get_gold_dataset(self, request: Request, pk: str) -> Response:
        """The latest gold dataset, and how the job that makes a large one is doing."""
        return _respond_with_status(self.get_object())

    @extend_schema(
        parameters=[VerdictFilterSerializer],
        responses={200: VerdictSerializer(many=True), 202: JobStatusSerializer},
    )
    @action(["get"], detail=True, url_path="verdicts")
    def list_verdicts(self, request: Request, pk: str) -> Response:
        """The votes on each candidate of a validation study, and what they come to.

        In a large study a job finds the disputed ones: ask again while the reply is 202.
        """
        study = self.get_object()
        ids: Any = study.real_items.values_list("pk", flat=True)
        if (show := validate_request(VerdictFilterSerializer, request.GET)["show"]) != "all":
            tally = tallies.request_dispute_tally(study)
            if not tally.result:
                return Response(JobStatusSerializer(tally).data, status.HTTP_202_ACCEPTED)
            ids = tallies.Disputes(study, tally.result).select(show)
        items = Item.objects.filter(pk__in=self.paginate_queryset(ids) or [])
        page, context = verdicts.list_verdicts(study, items), {"items": items.in_bulk()}
        return self.get_paginated_response(VerdictSerializer(page, many=True, context=context).data)

    @extend_schema(request=SettlementSerializer, responses=SettlementSerializer)
    @action(["post"], detail=True)
    def settle(self, request: Request, pk: str) -> Response:
        """Accept or reject a candidate in the gold, whatever the vote."""
        study, data = self.get_object(), validate_request(SettlementSerializer, request.data)
        verdicts.settle_verdict(study, by=get_researcher(request), **data)
        return Response(data)


router = routers.SimpleRouter()
router.register("studies", GoldViewSet, basename="study-gold")
