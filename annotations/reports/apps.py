from django.apps import AppConfig


class ReportsConfig(AppConfig):
    name = "annotations.reports"

    def ready(self) -> None:
        from annotations.jobs.cache import purge_cache
        from annotations.questionnaires.signals import annotator_withdrew

        annotator_withdrew.connect(lambda study, **signal: purge_cache(study=study), weak=False)
