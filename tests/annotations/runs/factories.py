"""Finished runs for tests, written straight to the database."""

from annotations.datasets.models import Target
from annotations.runs.models import UPLOAD, Batch, Output, Run


def make_empty_run(dataset, label, **fields):
    batch = Batch.objects.create(dataset=dataset)
    return Run.objects.create(
        dataset=dataset, batch=batch, label=label, **{"system": UPLOAD, **fields}
    )


def make_run(dataset, label="A", candidates=("casa", "villa"), **fields):
    """`candidates` is one list for every target, or a function from a target to its list."""
    run = make_empty_run(dataset, label, **fields)
    outputs = []
    for target in Target.objects.filter(sentence__dataset=dataset).select_related("sentence"):
        words = list(candidates(target) if callable(candidates) else candidates)
        text = target.sentence.text
        outputs.append(
            Output(
                run=run,
                sentence=target.sentence,
                target=target,
                candidates=words,
                substitute=words[0] if words else "",
                text=text[: target.start] + words[0] + text[target.end :] if words else "",
            )
        )
    Output.objects.bulk_create(outputs)
    return run


def make_sentence_run(dataset, label, rewrite):
    """A run of whole sentences; `rewrite` maps a sentence's text to its output."""
    run = make_empty_run(dataset, label)
    rewritten = {sentence: rewrite(sentence.text) for sentence in dataset.sentences.all()}
    Output.objects.bulk_create(
        Output(run=run, sentence=sentence, text="" if text == sentence.text else text)
        for sentence, text in rewritten.items()
    )
    return run
