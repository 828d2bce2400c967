from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from annotations.datasets.serializers import MappedSourceSerializer
from annotations.jobs.api import ProgressSerializer
from annotations.runs.models import Batch, Output, Run, Trial
from annotations.runs.specs import MAX_LABEL_LENGTH
from annotations.web.api import make_id_field
from simplifier.io import limits
from simplifier.lang import LANGUAGES


class DatasetFilterSerializer(serializers.Serializer):
    dataset = make_id_field(required=False)


class RunSpecSerializer(serializers.Serializer):
    system = serializers.CharField(help_text="A name from /api/systems/, or `gold`.")
    label = serializers.CharField(required=False, max_length=MAX_LABEL_LENGTH)  # type: ignore[assignment]
    options = serializers.DictField(required=False)
    rank_only = serializers.BooleanField(required=False)


class NewBatchSerializer(serializers.Serializer):
    dataset = make_id_field()
    systems = RunSpecSerializer(many=True, required=False, help_text="Give this or `comparison`.")
    identifier = serializers.CharField(
        required=False, help_text="The run's label, or the system, that finds the words for all."
    )
    comparison = serializers.CharField(
        required=False, help_text="A paper's runs, such as `lexsis`."
    )


class UploadSerializer(MappedSourceSerializer):
    dataset = make_id_field()
    label = serializers.CharField(max_length=MAX_LABEL_LENGTH)  # type: ignore[assignment]
    skip_unknown = serializers.BooleanField(
        default=False, help_text="Leave out rows that are not in the dataset."
    )


class RunSerializer(serializers.ModelSerializer):
    class Meta:
        model = Run
        fields = ["id", "dataset", "batch", "label", "system", "options", "rank_only", "provenance"]


class RunCountsSerializer(serializers.Serializer):
    progress = ProgressSerializer()
    outputs = serializers.IntegerField()
    changed = serializers.IntegerField()
    failed = serializers.IntegerField()
    corrected = serializers.IntegerField()


class BatchSerializer(serializers.ModelSerializer):
    runs = RunSerializer(many=True)
    progress = serializers.SerializerMethodField()

    class Meta:
        model = Batch
        fields = ["id", "dataset", "created", "identifier", "notes", "progress", "runs"]

    @extend_schema_field(ProgressSerializer)
    def get_progress(self, batch: Batch) -> Any:
        return ProgressSerializer(self.context["progress"][batch.pk]).data


class OutputSerializer(serializers.ModelSerializer):
    original = serializers.CharField(source="sentence.text")
    word = serializers.CharField(source="target.text", allow_null=True)
    start = serializers.IntegerField(source="target.start", allow_null=True)
    end = serializers.IntegerField(source="target.end", allow_null=True)

    class Meta:
        model = Output
        fields = [
            *("id", "run", "sentence", "target", "original", "word", "start", "end"),
            *("candidates", "substitute", "text", "corrected", "error", "trace", "scores"),
        ]


class CorrectionSerializer(serializers.Serializer):
    substitute = serializers.CharField(
        required=False, allow_blank=True, help_text="Given alone, it is put in and repaired."
    )
    text = serializers.CharField(required=False, allow_blank=True, help_text="The whole sentence.")


class NewTrialSerializer(serializers.Serializer):
    language = serializers.ChoiceField(list(LANGUAGES.items()))
    sentence = serializers.CharField(max_length=limits.SENTENCE_CHARACTERS, trim_whitespace=False)
    target = serializers.CharField(required=False, help_text="Give this, or `start` and `end`.")
    start = serializers.IntegerField(required=False, min_value=0)
    end = serializers.IntegerField(required=False, min_value=0)


class TrialSerializer(serializers.ModelSerializer):
    status = serializers.CharField(source="job.status", help_text="Ask again until it is `done`.")
    error = serializers.CharField(source="job.error")
    systems = serializers.JSONField(source="job.result", allow_null=True)

    class Meta:
        model = Trial
        fields = ["id", "language", "sentence", "start", "end", "status", "error", "systems"]


class SystemSerializer(serializers.Serializer):
    name = serializers.CharField()
    summary = serializers.CharField()
    languages = serializers.ListField(child=serializers.CharField())
    options = serializers.DictField(source="options.model_json_schema", help_text="A JSON Schema.")
    variants = serializers.DictField()
