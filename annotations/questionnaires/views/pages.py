"""Renders each page of the questionnaire, for an annotator and for the preview alike."""

import string
from collections.abc import Mapping, Sequence
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from annotations.protocols.common.content import build_visible_content
from annotations.protocols.common.questions import Question
from annotations.questionnaires.steps import list_comprehension_questions
from annotations.questionnaires.views.scales import describe_scale
from annotations.studies.display import DISPLAY_CHOICES, DisplaySettings
from annotations.studies.models import Study
from simplifier.lang.tags import get_direction

# Keyboard shortcuts, assigned in order to the options of a task's questions.
DIGITS, LETTERS = "1234567890", string.ascii_lowercase
# By question type. Loading only those in use keeps each protocol's page small.
STYLESHEETS = {"points": ["rating"], "slider": ["rating", "slider"], "ranking": ["ranking"]}
# These messages clear the display settings and reading times that the browser has stored.
ENDINGS = {"finished", "withdrawn", "screened_out", "no_consent"}


class PageRenderer:
    def __init__(self, request: HttpRequest, study: Study, **context: Any) -> None:
        self.request, self.study, self.wording = request, study, study.wording
        self.context = {"wording": self.wording, "words": self.wording.page, **context}
        self.context["rates_outputs"] = study.protocol.rates_outputs
        self.context["display"] = study.config.display
        self.context["display_fields"] = _build_display_fields(
            study.config.display, self.wording.page
        )

    def _render(self, name: str, status: int = 200, **context: Any) -> HttpResponse:
        template = f"questionnaires/{name}.html"
        response = render(self.request, template, self.context | context, status=status)
        response["Content-Language"] = self.wording.language
        return response

    def _build_locale(self, language: str | None = None) -> dict[str, str]:
        """Return the HTML attributes for text in `language`, by default the dataset's."""
        language = language or self.study.dataset.language
        return {"lang": language, "dir": get_direction(language)}

    def render_consent(self) -> HttpResponse:
        return self._render("consent")

    def render_background(self, missing: Sequence[str] = ()) -> HttpResponse:
        fields = _build_fields(self.wording.background, self.request.POST.dict(), missing)
        return self._render("background", fields=fields, missing=missing)

    def render_instructions(self, failures: int = 0, missing: Sequence[str] = ()) -> HttpResponse:
        questions = list_comprehension_questions(self.wording)
        content = self.study.protocol.build_written_content(self.wording.example)
        return self._render(
            "instructions",
            example=build_visible_content(content, range(len(content["options"]))),
            fields=_build_fields(questions, self.request.POST.dict(), missing),
            example_locale=self._build_locale(self.wording.example_language),
            failures=failures,
            missing=missing,
        )

    def render_tasks(self, **setup: Any) -> HttpResponse:
        """Render the task page. `setup` is the input of static/questionnaires/annotate.js."""
        fields = _build_fields(self.wording.questions, with_keys=True)
        has_scales = any(question.is_numeric for question in self.wording.questions)
        setup = {"words": self.wording.script, "practice": len(self.wording.practice)} | setup
        setup["textLocale"] = self._build_locale()
        setup["practiceLocale"] = self._build_locale(self.wording.practice_language)
        setup["hidesText"] = self.study.protocol.hides_text_after_reading
        return self._render(
            "tasks",
            fields=fields,
            setup=setup,
            has_scales=has_scales,
            stylesheets=_list_stylesheets(self.wording.questions),
            measures_reading=self.study.protocol.measures_reading,
            text_language=self.study.dataset.language,
        )

    def render_message(self, name: str, status: int = 200) -> HttpResponse:
        """Render the message `name`, with the Prolific completion code of that name, if any."""
        config, words = self.study.config, self.wording.page
        codes = config.completion_codes if config.recruitment == "prolific" else None
        return self._render(
            "message",
            status,
            heading=words[name],
            text=words[f"{name}_text"],
            code=getattr(codes, name, None),
            has_ended=name in ENDINGS,
        )


def _list_stylesheets(questions: Sequence[Question]) -> list[str]:
    names = (name for question in questions for name in STYLESHEETS.get(question.type, ()))
    return [f"questionnaires/{name}.css" for name in dict.fromkeys(names)]


def _build_display_fields(
    display: DisplaySettings, words: Mapping[str, str]
) -> list[tuple[str, str, list[tuple[Any, str]]]]:
    """Return the name, label and options of each setting that `display` does not fix."""
    return [
        (name, words[name], [(v, words[v] if isinstance(v, str) else f"{v}%") for v in values])
        for name, values in DISPLAY_CHOICES.items()
        if name not in display.fixed_values
    ]


def _build_fields(
    questions: Sequence[Question],
    values: Mapping[str, Any] | None = None,
    missing: Sequence[str] = (),
    with_keys: bool = False,
) -> list[dict[str, Any]]:
    # Rating scales take the digits.
    has_scales = any(question.is_numeric for question in questions)
    digits, letters = iter("" if has_scales else DIGITS), iter(LETTERS)

    def choose_key(label: str) -> str:
        # The key 3 beside the answer "1" would invite mistakes.
        return ("" if label.isdigit() else next(digits, "")) or next(letters, "")

    def describe_options(question: Question) -> dict[str, Any]:
        if question.is_numeric:
            return describe_scale(question)
        has_keys = with_keys and not question.per_option
        return {"options": [(o, has_keys and choose_key(o.label)) for o in question.options]}

    return [
        {
            "question": question,
            **describe_options(question),
            "value": (values or {}).get(f"q-{question.name}", ""),
            "missing": question.name in missing,
        }
        for question in questions
    ]
