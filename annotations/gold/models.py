from django.db import models

from annotations.datasets.models import Dataset
from annotations.studies.models import Study


class GoldOrigin(models.Model):
    """The study that a gold dataset was made from, so that a withdrawal reaches every copy."""

    study = models.ForeignKey(Study, models.CASCADE, related_name="gold_origins")
    dataset = models.OneToOneField(Dataset, models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return f"Dataset {self.dataset_id} from study {self.study_id}"
