"""Exporting and importing bundles through the REST API."""

from django.db.models import QuerySet
from django.http.response import HttpResponseBase
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import mixins, parsers, routers, serializers, status, viewsets
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from annotations.accounts.researchers import get_researcher
from annotations.bundles import export_jobs, import_jobs
from annotations.bundles.judgement_table import send_judgement_table
from annotations.bundles.models import BundleImport
from annotations.jobs.api import NotReady, PollingViewSet, ProgressSerializer
from annotations.reports import cache
from annotations.reports.api import FREE_TEXT, describe_wait, is_set
from annotations.reports.data.privacy import Disclosure
from annotations.studies.api import StudyActionViewSet
from annotations.studies.models import Study
from annotations.studies.serializers import StudySerializer
from annotations.web.api import validate_request

BACKGROUND = OpenApiParameter("background", bool, description="Add the background answers.")


class BundleSerializer(serializers.Serializer):
    file = serializers.FileField()
    name = serializers.CharField(required=False, help_text="By default, the study's own.")


class BundleImportSerializer(serializers.ModelSerializer):
    job = ProgressSerializer()

    class Meta:
        model = BundleImport
        fields = ["id", "name", "job", "study"]


class BundleExportViewSet(PollingViewSet, StudyActionViewSet):
    @describe_wait(OpenApiTypes.BINARY, BACKGROUND, FREE_TEXT, media_type="application/zip")
    @action(["get"], detail=True, url_path="report/bundle")
    def bundle(self, request: Request, pk: str) -> HttpResponseBase:
        """The whole bundle, as a zip file."""
        study = self.get_object()
        disclosure = Disclosure(is_set(request, "background"), is_set(request, "free_text"))
        bundle = export_jobs.request_bundle(study, disclosure, cache.is_large_study(study))
        if not bundle.ready and is_set(request, "stale"):
            bundle = export_jobs.get_cache(study, disclosure).get_last_completed() or bundle
        if not bundle.ready:
            raise NotReady(bundle.job)
        return export_jobs.send_bundle(study, bundle)

    @extend_schema(parameters=[FREE_TEXT], responses={(200, "text/csv"): OpenApiTypes.BINARY})
    @action(["get"], detail=True)
    def judgements(self, request: Request, pk: str) -> HttpResponseBase:
        """Every judgement as one CSV table: a row per answer and system."""
        return send_judgement_table(self.get_object(), is_set(request, "free_text"))


class BundleImportViewSet(mixins.ListModelMixin, viewsets.GenericViewSet):
    """Your imports of large bundles, the latest first. Each has its `study` once it is done."""

    queryset = BundleImport.objects.none()
    serializer_class = BundleImportSerializer
    parser_classes = [parsers.MultiPartParser]

    def get_queryset(self) -> QuerySet[BundleImport]:
        return import_jobs.list_imports(get_researcher(self.request))

    @extend_schema(
        request=BundleSerializer, responses={201: StudySerializer, 202: BundleImportSerializer}
    )
    def create(self, request: Request) -> Response:
        """Import a bundle's zip file as a closed study. A large one is left to a job."""
        given = validate_request(BundleSerializer, request.data)
        received = import_jobs.receive_bundle(
            given["file"], get_researcher(request), given.get("name")
        )
        if isinstance(received, Study):
            return Response(StudySerializer(received).data, status.HTTP_201_CREATED)
        return Response(BundleImportSerializer(received).data, status.HTTP_202_ACCEPTED)


router = routers.SimpleRouter()
router.register("studies", BundleExportViewSet, basename="report")
router.register("bundles", BundleImportViewSet, basename="bundle")
