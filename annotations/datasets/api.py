from django.db.models import QuerySet
from django.http import StreamingHttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import mixins, routers, status, viewsets
from rest_framework.decorators import action
from rest_framework.generics import get_object_or_404
from rest_framework.request import Request
from rest_framework.response import Response

from annotations.accounts.researchers import get_researcher
from annotations.datasets import ownership
from annotations.datasets.downloads import download_dataset
from annotations.datasets.drafts import preview_dataset
from annotations.datasets.models import Dataset
from annotations.datasets.serializers import (
    CollaboratorSerializer,
    DatasetPreviewSerializer,
    DatasetSerializer,
    NewDatasetSerializer,
    SentenceSerializer,
)
from annotations.datasets.storage import import_dataset
from annotations.web.api import paginate_response, validate_request
from annotations.web.uploads import read_references, read_source
from simplifier.io import ReadOptions, read_dataset


class DatasetViewSet(
    mixins.ListModelMixin,
    mixins.RetrieveModelMixin,
    mixins.UpdateModelMixin,
    mixins.DestroyModelMixin,
    viewsets.GenericViewSet,
):
    """The datasets that you own or collaborate on. One that a study uses cannot be deleted."""

    queryset = Dataset.objects.none()
    serializer_class = DatasetSerializer
    http_method_names = ["get", "post", "patch", "delete", "head", "options"]

    def get_queryset(self) -> QuerySet[Dataset]:
        visible = Dataset.objects.visible_to(self.request.user)
        return visible.select_related("owner").prefetch_related("collaborators")

    @extend_schema(request=NewDatasetSerializer, responses={201: DatasetSerializer})
    def create(self, request: Request) -> Response:
        """Import a file or pasted text, all or nothing."""
        values = validate_request(NewDatasetSerializer, request.data)
        owner = get_researcher(request)
        options = ReadOptions.from_values(values)
        dataset = import_dataset(
            owner,
            values["name"],
            values["language"],
            *read_source(values),
            options,
            read_references(values),
        )
        return Response(DatasetSerializer(dataset).data, status.HTTP_201_CREATED)

    def perform_destroy(self, instance: Dataset) -> None:
        ownership.delete_dataset(instance, get_researcher(self.request))

    @extend_schema(request=NewDatasetSerializer, responses=DatasetPreviewSerializer)
    @action(["post"], detail=False)
    def preview(self, request: Request) -> Response:
        """Show how a file would be read. Nothing is stored."""
        values = validate_request(NewDatasetSerializer, request.data)
        content = read_dataset(
            *read_source(values),
            values["language"],
            ReadOptions.from_values(values),
            read_references(values),
        )
        preview = preview_dataset(values["name"], values["language"], content)
        columns = content.mapping.to_setting() if content.mapping else {}
        fields = {"dataset": preview.dataset, "columns": columns, "encoding": content.encoding}
        return Response(DatasetPreviewSerializer(dict(preview) | fields).data)

    @extend_schema(responses=SentenceSerializer(many=True))
    @action(["get"], detail=True)
    def sentences(self, request: Request, pk: str) -> Response:
        """The sentences in order, with the targets that were given or that systems found."""
        sentences = self.get_object().sentences.prefetch_related("targets")
        return paginate_response(self, sentences, SentenceSerializer)

    @extend_schema(responses={(200, "application/jsonl"): OpenApiTypes.BINARY})
    @action(["get"], detail=True)
    def download(self, request: Request, pk: str) -> StreamingHttpResponse:
        """The dataset as JSON Lines, which can be imported again."""
        return download_dataset(self.get_object())

    @extend_schema(request=CollaboratorSerializer, responses={201: CollaboratorSerializer})
    @action(["post"], detail=True)
    def collaborators(self, request: Request, pk: str) -> Response:
        """Share the dataset, with its runs and studies. Only its owner can."""
        dataset = self.get_object()
        email = validate_request(CollaboratorSerializer, request.data)["email"]
        collaborator = ownership.add_collaborator(dataset, get_researcher(request), email)
        return Response(CollaboratorSerializer(collaborator).data, status.HTTP_201_CREATED)

    @extend_schema(parameters=[OpenApiParameter("collaborator_pk", int, "path")])
    @action(["delete"], detail=True, url_path=r"collaborators/(?P<collaborator_pk>[^/.]+)")
    def remove_collaborator(self, request: Request, pk: str, collaborator_pk: str) -> Response:
        """Stop sharing the dataset with someone, or leave it."""
        dataset = self.get_object()
        collaborator = get_object_or_404(dataset.collaborators.all(), pk=collaborator_pk)
        ownership.remove_collaborator(dataset, get_researcher(request), collaborator)
        return Response(status=status.HTTP_204_NO_CONTENT)


router = routers.SimpleRouter()
router.register("datasets", DatasetViewSet, basename="dataset")
