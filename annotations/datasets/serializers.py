from rest_framework import serializers

from annotations.accounts.models import Researcher
from annotations.datasets.drafts import COUNT_FIELDS
from annotations.datasets.models import Dataset, Sentence, Target
from annotations.datasets.storage import MAX_NAME_LENGTH
from annotations.web.languages import LanguageSerializerField
from annotations.web.uploads import SourceSerializer


class CollaboratorSerializer(serializers.ModelSerializer):
    email = serializers.CharField(max_length=254)

    class Meta:
        model = Researcher
        fields = ["id", "email"]


class DatasetSerializer(serializers.ModelSerializer):
    owner = serializers.CharField(source="owner.email", read_only=True)
    collaborators = CollaboratorSerializer(many=True, read_only=True)

    class Meta:
        model = Dataset
        read_only_fields = [
            "language",
            "created",
            *COUNT_FIELDS,
            "pooled",
            "extra_columns",
            "notes",
        ]
        fields = ["id", "name", "owner", "collaborators", *read_only_fields]


class MappedSourceSerializer(SourceSerializer):
    columns = serializers.JSONField(
        required=False,
        help_text="Headings or column numbers by role. In a multipart request, a JSON string.",
    )
    encoding = serializers.CharField(required=False, help_text="By default it is detected.")


class NewDatasetSerializer(MappedSourceSerializer):
    name = serializers.CharField(max_length=MAX_NAME_LENGTH)
    language = LanguageSerializerField(help_text="A BCP 47 tag, such as es or pt-BR.")
    references = serializers.ListField(
        child=serializers.FileField(max_length=255),
        required=False,
        help_text="Files of reference simplifications, each with a line for every sentence.",
    )
    sentence_per_line = serializers.BooleanField(
        required=False,
        allow_null=True,
        help_text="Whether each line of text is one sentence. By default it is detected.",
    )
    skip_missing_targets = serializers.BooleanField(
        default=False, help_text="Leave out the few rows whose target is not in their sentence."
    )


class GoldSubstituteSerializer(serializers.Serializer):
    text = serializers.CharField()
    votes = serializers.IntegerField()
    rank = serializers.IntegerField()


class TargetSerializer(serializers.ModelSerializer):
    gold = GoldSubstituteSerializer(many=True)

    class Meta:
        model = Target
        exclude = ["sentence"]


class SentenceSerializer(serializers.ModelSerializer):
    targets = TargetSerializer(many=True)

    class Meta:
        model = Sentence
        exclude = ["dataset"]


class PreviewedTargetSerializer(serializers.Serializer):
    start = serializers.IntegerField()
    end = serializers.IntegerField()
    gold = GoldSubstituteSerializer(many=True)
    rejected = serializers.ListField(child=serializers.CharField())


class PreviewedSentenceSerializer(serializers.Serializer):
    text = serializers.CharField()
    document = serializers.CharField()
    targets = PreviewedTargetSerializer(many=True)
    extra = serializers.DictField()
    references = serializers.ListField(child=serializers.CharField())


class DatasetPreviewSerializer(serializers.Serializer):
    layout = serializers.CharField()
    document_count = serializers.IntegerField(source="dataset.document_count")
    sentence_count = serializers.IntegerField(source="dataset.sentence_count")
    target_count = serializers.IntegerField(source="dataset.target_count")
    gold_count = serializers.IntegerField(source="dataset.gold_count")
    reference_count = serializers.IntegerField(source="dataset.reference_count")
    notes = serializers.ListField(source="dataset.notes", child=serializers.CharField())
    sentences = PreviewedSentenceSerializer(many=True, help_text="The first few.")
    columns = serializers.DictField(help_text="The role of every column, as `columns` takes it.")
    encoding = serializers.CharField(help_text="Empty for a binary format.")
