from django.db.models import QuerySet
from rest_framework import mixins, routers, serializers, viewsets

from annotations.accounts.models import ApiToken
from annotations.accounts.researchers import get_researcher


class TokenSerializer(serializers.ModelSerializer):
    class Meta:
        model = ApiToken
        fields = ["id", "name", "created"]


class TokenViewSet(mixins.ListModelMixin, mixins.DestroyModelMixin, viewsets.GenericViewSet):
    """Your API tokens. Deleting one revokes it."""

    queryset = ApiToken.objects.none()
    serializer_class = TokenSerializer

    def get_queryset(self) -> QuerySet[ApiToken]:
        return get_researcher(self.request).tokens.all()


router = routers.SimpleRouter()
router.register("tokens", TokenViewSet, basename="token")
