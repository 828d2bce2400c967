"""How the REST API reports the progress of a job."""

from rest_framework import serializers, status, viewsets
from rest_framework.response import Response

from annotations.jobs.models import Job


class JobStatusSerializer(serializers.Serializer):
    status = serializers.CharField(
        help_text="Poll while it is `queued` or `running`; then `done`, `failed` or `cancelled`."
    )
    error = serializers.CharField(allow_blank=True)


class ProgressSerializer(JobStatusSerializer):
    done = serializers.IntegerField(help_text="Steps; for a batch, sentences.")
    total = serializers.IntegerField()


class JobResultSerializer(JobStatusSerializer):
    result = serializers.JSONField(allow_null=True)


class NotReady(Exception):
    """The requested resource is unavailable until `job` is done."""

    def __init__(self, job: Job | None) -> None:
        self.job = job


class PollingViewSet(viewsets.GenericViewSet):
    """Responds with 202 and the job's progress when a route raises `NotReady`."""

    def handle_exception(self, exc: Exception) -> Response:
        if isinstance(exc, NotReady):
            return Response(ProgressSerializer(exc.job).data, status.HTTP_202_ACCEPTED)
        return super().handle_exception(exc)
