from typing import Any

from django.apps import AppConfig

from annotations.questionnaires.signals import annotator_withdrew


class GoldConfig(AppConfig):
    name = "annotations.gold"

    def ready(self) -> None:
        annotator_withdrew.connect(_erase_from_gold)


def _erase_from_gold(study: Any, target_ids: set[int], **signal: Any) -> None:
    # Imported on first use: it loads pandas, which most commands do not need.
    from annotations.gold.erasure import erase_withdrawn_words

    erase_withdrawn_words(study, target_ids)
