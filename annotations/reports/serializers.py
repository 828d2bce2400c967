"""API serializers for reviews and report entries."""

from drf_spectacular.utils import OpenApiParameter
from rest_framework import serializers

from annotations.reports.data.causes import CAUSES
from annotations.reports.drilldown.filters import AMONG, VIEWS, ItemFilter
from annotations.reports.models import Review

CHOICES: dict[str, list[str]] = {
    "view": list(VIEWS),
    "cause": list(CAUSES),
    "among": list(AMONG),
    "first": ["original", "output"],
}
INTEGER_FILTERS = ("item", "votes", "judged", "position")
FILTER_PARAMETERS = [
    OpenApiParameter(name, int if name in INTEGER_FILTERS else str, enum=CHOICES.get(name))
    for name in ItemFilter.model_fields
]


def make_string_list(help_text: str = "") -> serializers.ListField:
    """Return a field for a list of strings, documented by `help_text`."""
    return serializers.ListField(child=serializers.CharField(), help_text=help_text)


class ReviewSerializer(serializers.ModelSerializer):
    system = serializers.CharField(source="run.label")
    tags = make_string_list()

    class Meta:
        model = Review
        fields = ["target", "system", "position", "tags", "note"]
        ref_name = "OutputReview"


class JudgedOutputSerializer(serializers.Serializer):
    system = serializers.CharField()
    matches = serializers.BooleanField(help_text="It met the filter; the others stand beside it.")
    item = serializers.IntegerField(allow_null=True)
    changed = serializers.BooleanField()
    substitute = serializers.CharField(allow_blank=True)
    position = serializers.IntegerField()
    accepted = serializers.IntegerField()
    judgements = serializers.IntegerField()
    mean_rank = serializers.FloatField(allow_null=True)
    answers = make_string_list("The votes, a line a question.")
    causes = make_string_list("Suggested by the trace.")
    tags = make_string_list()
    note = serializers.CharField(allow_blank=True)
    candidates = make_string_list()
    traces = serializers.ListField(child=serializers.DictField())


class EntrySerializer(serializers.Serializer):
    target = serializers.IntegerField()
    item = serializers.IntegerField(allow_null=True, help_text="As in the bundle's files.")
    before = serializers.CharField(allow_blank=True)
    word = serializers.CharField(allow_blank=True)
    after = serializers.CharField(allow_blank=True)
    gold = make_string_list()
    lexicon = serializers.DictField()
    answers = make_string_list()
    outputs = JudgedOutputSerializer(many=True)

    class Meta:
        ref_name = "ReportEntry"
