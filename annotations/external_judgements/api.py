"""Reports on external judgements through the REST API."""

from typing import Any

from django.db.models import QuerySet
from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import mixins, routers, serializers, status
from rest_framework.decorators import action
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from annotations.accounts.researchers import get_researcher
from annotations.external_judgements.importer import delete_upload, import_upload
from annotations.external_judgements.layouts import LAYOUTS
from annotations.external_judgements.models import Upload
from annotations.jobs.api import NotReady, PollingViewSet, ProgressSerializer
from annotations.reports.render.downloads import list_downloads, send_download
from annotations.web.api import validate_request


class NewUploadSerializer(serializers.Serializer):
    file = serializers.FileField()
    name = serializers.CharField(max_length=200, default="", allow_blank=True)
    layout = serializers.ChoiceField(list(LAYOUTS.items()), default="long")
    scale = serializers.CharField(
        default="", allow_blank=True, help_text="All possible answers, lowest first: A,B,C."
    )
    ordered = serializers.BooleanField(default=False)
    crowd = serializers.BooleanField(default=False, help_text="Verdicts from the two-way test.")
    question = serializers.CharField(default="", allow_blank=True, help_text="By default, all.")
    ignore = serializers.CharField(default="", allow_blank=True, help_text="Columns: A,B,C.")
    columns = serializers.JSONField(
        default=dict,
        help_text='JSON of headings or numbers by role: {"item": "id", "answer": [5, 6]}.',
    )
    missing = serializers.ListField(
        child=serializers.CharField(allow_blank=True),
        default=list,
        help_text="Codes for no answer. Repeat the field, or put commas between them.",
    )
    encoding = serializers.CharField(
        default="", allow_blank=True, help_text="By default, detected."
    )


class UploadSerializer(serializers.ModelSerializer):
    class Meta:
        model = Upload
        fields = ["id", "name", "created_at"]


class UploadResultSerializer(UploadSerializer):
    def to_representation(self, instance: Upload) -> dict[str, Any]:
        report = instance.report
        files = [path.rpartition("/")[2] for path in list_downloads(report)]
        fields = {"results": report.results, "notices": report.notices, "files": files}
        return super().to_representation(instance) | fields

    results = serializers.DictField(
        required=False,
        help_text="`agreement` and `comparisons` by question, as `lexeval agreement` and "
        "`lexeval compare` print them.",
    )
    notices = serializers.ListField(child=serializers.CharField(), required=False)
    files = serializers.ListField(child=serializers.CharField(), required=False)

    class Meta(UploadSerializer.Meta):
        fields = [*UploadSerializer.Meta.fields, "results", "notices", "files"]


@extend_schema(tags=["uploads"])
class UploadViewSet(
    mixins.ListModelMixin,
    mixins.DestroyModelMixin,
    PollingViewSet,
):
    """Reports on judgements collected elsewhere. Only their owner sees them."""

    queryset = Upload.objects.none()
    parser_classes = [MultiPartParser]

    def get_queryset(self) -> QuerySet[Upload]:
        return Upload.objects.filter(owner=get_researcher(self.request)).defer(
            "report_json", "pairs"
        )

    def get_serializer_class(self) -> type[serializers.Serializer]:
        return UploadSerializer if self.action == "list" else UploadResultSerializer

    def get_finished(self) -> Upload:
        upload = self.get_object()
        if not upload.report_json:
            raise NotReady(upload.job)
        return upload

    def perform_destroy(self, instance: Upload) -> None:
        delete_upload(instance)

    @extend_schema(
        request=NewUploadSerializer, responses={201: UploadResultSerializer, 202: UploadSerializer}
    )
    def create(self, request: Request) -> Response:
        """Report on a long or wide CSV, TSV or XLSX file. The file itself is not kept.

        A large one is left to a job: ask for it by its `id` until the answer is no longer 202.
        """
        options = validate_request(NewUploadSerializer, request.data)
        upload = import_upload(get_researcher(request), options)
        if upload.job:
            return Response(UploadSerializer(upload).data, status.HTTP_202_ACCEPTED)
        return Response(UploadResultSerializer(upload).data, status.HTTP_201_CREATED)

    @extend_schema(responses={200: UploadResultSerializer, 202: ProgressSerializer})
    def retrieve(self, request: Request, pk: str) -> Response:
        """The main results, and the names of the report's files."""
        return Response(UploadResultSerializer(self.get_finished()).data)

    @extend_schema(
        parameters=[OpenApiParameter("name", str, "path")],
        responses={(200, "*/*"): OpenApiTypes.BINARY, 202: ProgressSerializer},
    )
    @action(["get"], detail=True, url_path=r"files/(?P<name>[^/]+)")
    def file(self, request: Request, pk: str, name: str) -> HttpResponse:
        """One of the report's `files`."""
        upload = self.get_finished()
        return send_download(upload.report, upload.read_pairs, name)


router = routers.SimpleRouter()
router.register("uploads", UploadViewSet, basename="upload")
