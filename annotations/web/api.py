"""Pagination, validation and error handling for every API route."""

from typing import TYPE_CHECKING, Any

from django.db.models import QuerySet
from rest_framework import pagination, serializers, views
from rest_framework.exceptions import ParseError
from rest_framework.response import Response

from simplifier.errors import InputError

if TYPE_CHECKING:  # At run time, that module imports `Pagination` from this one.
    from rest_framework.generics import GenericAPIView


class Pagination(pagination.PageNumberPagination):
    page_size = 100
    page_size_query_param = "page_size"
    max_page_size = 1000


def handle_exception(error: Exception, context: dict[str, Any]) -> Response | None:
    if isinstance(error, InputError):
        error = ParseError(str(error))
    return views.exception_handler(error, context)


def validate_request(serializer_class: type[serializers.Serializer], data: Any) -> dict[str, Any]:
    """Return `data` as validated by `serializer_class`, or raise a 400 error."""
    serializer = serializer_class(data=data)
    serializer.is_valid(raise_exception=True)
    return serializer.validated_data


def paginate_response(
    view: "GenericAPIView", rows: QuerySet, serializer: type[serializers.Serializer]
) -> Response:
    """Return the page of `rows` that the request of `view` asks for, through `serializer`."""
    return view.get_paginated_response(serializer(view.paginate_queryset(rows), many=True).data)


def make_id_field(**options: Any) -> serializers.IntegerField:
    """Return a field for a 64-bit primary key. `options` are passed to the field."""
    return serializers.IntegerField(min_value=1, max_value=2**63 - 1, **options)
