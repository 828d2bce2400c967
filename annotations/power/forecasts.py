"""Power forecasts for a study, computed by a job."""

from typing import Any

from pydantic import BaseModel, ConfigDict, Field, computed_field

from annotations.accounts.models import Researcher
from annotations.jobs.cache import ResultCache
from annotations.jobs.models import Job
from annotations.jobs.registry import job
from annotations.power import designs
from annotations.reports.data.analysis import Analysis
from annotations.reports.data.loading import load_study_data
from annotations.statistics import power
from annotations.statistics.assumptions import (
    Assumptions,
    build_default_assumptions,
    list_assumption_names,
)
from annotations.statistics.power import POWER
from annotations.statistics.simulation import Design
from annotations.studies.models import Study, StudyQuerySet
from simplifier.errors import InputError


class PowerQuestion(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)

    difference: float | None = Field(
        None,
        ge=0.001,
        le=100,
        description="Also find the sentences needed to detect this: a share, so 0.1 is ten "
        "points; in a ranking study a number of places; in a rating study, scale points.",
    )
    power: float = Field(POWER, ge=0.5, le=0.99)
    pilot: int | None = Field(None, ge=1, lt=2**63, description="A judged study to learn from.")
    assumptions: Assumptions = Field(
        Assumptions(),
        description="What is left out comes from the study’s outputs, the pilot or the defaults.",
    )


class PowerForecast(BaseModel):
    design: Design
    power: float
    assumptions: Assumptions
    sources: dict[str, str] = Field(description="Where each assumption that applies came from.")
    smallest_difference: float | None = Field(description="Null if no possible one is detected.")
    difference: float | None
    needed: Design | None = Field(description="Null unless `most_sentences` are enough.")
    most_sentences: int

    @computed_field  # type: ignore[prop-decorator]
    @property
    def largest_difference(self) -> float:
        """No true difference can exceed this under the assumptions, whatever the study's size."""
        return power.find_largest_difference(self.design, self.assumptions)


def list_pilots(study: Study, researcher: Researcher) -> StudyQuerySet:
    launched = Study.objects.visible_to(researcher).exclude(status=Study.Status.DRAFT)
    return launched.filter(settings__protocol=study.config.protocol)


def start_forecast(study: Study, researcher: Researcher, question: PowerQuestion) -> Job:
    """Enqueue a forecast for `question`, replacing any pending forecast of `study`."""
    design = designs.build_design(study)
    if question.pilot and not list_pilots(study, researcher).filter(pk=question.pilot).exists():
        raise InputError(
            f"Study {question.pilot} cannot be the pilot. Choose a launched study of yours with "
            f"the {study.config.protocol} protocol."
        )
    _validate_question(question, design)
    asked = question.model_dump(exclude_unset=True)
    return _get_cache(study).request("", refresh=True, asked=asked).job


def _validate_question(question: PowerQuestion, design: Design) -> None:
    difference, stated = (
        question.difference or 0,
        question.assumptions.model_dump(exclude_unset=True),
    )
    if design.compares_shares and difference > 1:
        raise InputError("A difference between shares is at most 1. For ten points, give 0.1.")
    if not design.scale_range:
        return
    if difference > design.scale_range:
        raise InputError(f"A difference on this scale is at most {design.scale_range:g} points.")
    if stated.get("standard_deviation", 0) > (limit := design.scale_range / 2):
        raise InputError(f"A standard deviation on this scale is at most {limit:g} points.")


def find_forecast(study: Study) -> Job | None:
    """Return the job of the latest forecast for `study`, if any."""
    entry = _get_cache(study).get_latest()
    return entry.job if entry else None


def _get_cache(study: Study) -> ResultCache:
    # Owned by the dataset: it holds none of this study's answers, so a withdrawal keeps it.
    return ResultCache(forecast_power, study.dataset, study_id=study.pk)


@job("forecast_power", queue="interactive")
def forecast_power(job: Job, study_id: int, asked: dict[str, Any]) -> dict[str, Any]:
    question, study = PowerQuestion.model_validate(asked), _get_study(study_id)
    design, analysis = designs.build_design(study), Analysis(load_study_data(study))
    assumptions, sources = _gather_assumptions(analysis, design, question)
    job.report_progress(1, 3)
    smallest = power.find_smallest_difference(design, assumptions, question.power, study.seed)
    job.report_progress(2, 3)
    needed = None
    if question.difference:
        more = any(rules.items_per_annotator for rules in study.config.list_groups())
        needed = power.find_sentences_needed(
            design,
            assumptions,
            question.difference,
            question.power,
            study.seed,
            more_annotators=more,
        )
    return PowerForecast(
        design=design,
        power=question.power,
        assumptions=assumptions,
        sources=sources,
        smallest_difference=smallest,
        difference=question.difference,
        needed=needed,
        most_sentences=power.get_max_sentences(design),
    ).model_dump(mode="json")


def _get_study(pk: int) -> Study:
    if study := Study.objects.filter(pk=pk).first():
        return study
    raise InputError("The study or its pilot has been deleted.")


def _gather_assumptions(
    analysis: Analysis, design: Design, question: PowerQuestion
) -> tuple[Assumptions, dict[str, str]]:
    layers = [("default", build_default_assumptions(design))]
    if question.pilot:
        pilot = Analysis(load_study_data(_get_study(question.pilot)))
        source = "the pilot" + ", whose judgements are simulated" * pilot.info.simulated
        layers.append((source, designs.estimate_from_pilot(pilot, analysis.primary)))
    measured = Assumptions().adjust(**designs.measure_outputs(analysis))
    layers += [("this study’s outputs", measured), ("stated", question.assumptions)]
    values: dict[str, float] = {}
    sources = dict.fromkeys(Assumptions.model_fields, "default")
    for source, layer in layers:
        values |= layer.model_dump(exclude_unset=True)
        sources |= dict.fromkeys(layer.model_fields_set, source)
    return Assumptions(**values), {name: sources[name] for name in list_assumption_names(design)}
