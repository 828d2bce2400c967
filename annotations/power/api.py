"""Power forecasts through the REST API."""

from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import routers, serializers, status
from rest_framework.decorators import action
from rest_framework.exceptions import NotFound
from rest_framework.parsers import JSONParser
from rest_framework.request import Request
from rest_framework.response import Response

from annotations.accounts.researchers import get_researcher
from annotations.jobs.api import JobResultSerializer
from annotations.power import forecasts
from annotations.studies.api import StudyActionViewSet
from simplifier.errors import validate


@extend_schema_field(forecasts.PowerForecast)  # type: ignore[arg-type]
class ForecastField(serializers.JSONField):
    pass


class PowerJobSerializer(JobResultSerializer):
    result = ForecastField(allow_null=True)


@extend_schema(tags=["power"])
class PowerViewSet(StudyActionViewSet):
    serializer_class = PowerJobSerializer
    parser_classes = [JSONParser]

    @action(["get"], detail=True)
    def power(self, request: Request, pk: str) -> Response:
        """The latest forecast of what the study can detect. Ask again until it is done."""
        job = forecasts.find_forecast(self.get_object())
        if job is None:
            raise NotFound("No forecast has been asked for. POST here to start one.")
        return Response(PowerJobSerializer(job).data)

    @extend_schema(request=forecasts.PowerQuestion, responses={202: PowerJobSerializer})
    @power.mapping.post
    def forecast(self, request: Request, pk: str) -> Response:
        """Simulate the study, from stated assumptions or from a pilot."""
        study, question = self.get_object(), validate(forecasts.PowerQuestion, request.data)
        job = forecasts.start_forecast(study, get_researcher(request), question)
        return Response(PowerJobSerializer(job).data, status.HTTP_202_ACCEPTED)


router = routers.SimpleRouter()
router.register("studies", PowerViewSet, basename="study-power")
