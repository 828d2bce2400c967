from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_safe

from annotations.accounts.researchers import get_researcher
from annotations.datasets.highlighting import mark_changes, mark_spans
from annotations.runs.forms import PlaygroundForm
from annotations.runs.playground import clean_sentence, find_words, start_trial
from annotations.web.forms import get_post_data, require_get_or_post, show_errors
from simplifier.io.records import TargetLocator


@require_get_or_post
def show_playground(request: HttpRequest) -> HttpResponse:
    form = PlaygroundForm(get_post_data(request))
    context: dict[str, Any] = {"form": form}
    if form.is_valid():
        with show_errors(form):
            language = form.cleaned_data["language"]
            sentence = clean_sentence(form.cleaned_data["sentence"])
            for start, end in find_words(sentence):
                if request.POST.get("word") == str(start):
                    span = TargetLocator("", start, end)
                    trial = start_trial(get_researcher(request), language, sentence, span)
                    return redirect("runs:trial", trial.pk)
            context |= _build_word_context(language, sentence)
    return render(request, "runs/playground.html", context)


@require_safe
def show_trial(request: HttpRequest, pk: int) -> HttpResponse:
    trial = get_object_or_404(get_researcher(request).trials, pk=pk)
    answers = [
        answer | {"pieces": mark_changes(trial.sentence, answer["text"])}
        for answer in trial.job.result or []
    ]
    context = {
        "form": PlaygroundForm(initial={"language": trial.language, "sentence": trial.sentence}),
        "trial": trial,
        "answers": [answer for answer in answers if not answer["error"]],
        "failures": [answer for answer in answers if answer["error"]],
    }
    return render(
        request,
        "runs/playground.html",
        context | _build_word_context(trial.language, trial.sentence),
    )


def _build_word_context(language: str, sentence: str) -> dict[str, Any]:
    pieces, start = [], 0
    for piece in mark_spans(sentence, find_words(sentence)):
        pieces.append((start, piece))
        start += len(piece.text)
    return {"language": language, "sentence": sentence, "words": pieces}
