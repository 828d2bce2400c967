from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from annotations.studies.models import Credit, Item, Study
from annotations.studies.settings import StudySettings
from annotations.web.api import make_id_field
from annotations.web.uploads import SourceSerializer
from simplifier.errors import validate


@extend_schema_field(StudySettings)  # type: ignore[arg-type]
class SettingsField(serializers.JSONField):
    def to_internal_value(self, data: Any) -> Any:
        return validate(StudySettings, super().to_internal_value(data), where="settings")


class StudySerializer(serializers.ModelSerializer):
    settings = SettingsField()
    preparing = serializers.BooleanField(
        source="is_preparing",
        read_only=True,
        help_text="A job is building a large study's items or plan. Ask again until it is false.",
    )
    error = serializers.CharField(source="job.error", default="", help_text="Why that job failed.")

    class Meta:
        model = Study
        fields = [
            "id",
            "name",
            "dataset",
            "runs",
            "status",
            "settings",
            "preparing",
            "error",
            "created_at",
            "launched_at",
        ]


class DraftSerializer(serializers.Serializer):
    runs = serializers.ListField(
        child=make_id_field(),
        required=False,
        max_length=100,
        help_text="By default, all the dataset's finished runs; when editing, the draft's.",
    )
    settings = SettingsField()


class NewStudySerializer(DraftSerializer):
    dataset = make_id_field()


class StudyUploadSerializer(SourceSerializer):
    dataset = make_id_field()


class TopUpSerializer(serializers.Serializer):
    judgements_per_item = serializers.IntegerField(min_value=1, max_value=1000, default=1)
    group = serializers.CharField(required=False, help_text="By default, every group.")


class CreditSerializer(serializers.ModelSerializer):
    system = serializers.CharField(source="run.label")

    class Meta:
        model = Credit
        fields = ["run", "system", "substitute", "position", "option", "edited"]


class StudyItemSerializer(serializers.ModelSerializer):
    credits = CreditSerializer(many=True)

    class Meta:
        model = Item
        fields = ["id", "kind", "sentence", "target", "content", "expected", "credits"]
