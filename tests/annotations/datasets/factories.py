"""Datasets for tests, written straight to the database."""

from annotations.datasets.models import Dataset, Sentence, Target

WORDS = ["urbe", "morada", "misiva", "contienda", "dádiva", "senda", "alcoba"]


def make_dataset(owner, rows=6, *, name="News", language="es"):
    """`rows` is a number of sentences, or (sentence, target or None, *gold substitutes) tuples."""
    if isinstance(rows, int):
        words = [WORDS[number % len(WORDS)] for number in range(rows)]
        rows = [(f"La {word} número {n} es grande.", word) for n, word in enumerate(words, 1)]
    texts = list(dict.fromkeys(row[0] for row in rows))
    dataset = Dataset.objects.create(
        owner=owner,
        name=name,
        language=language,
        document_count=len(texts),
        sentence_count=len(texts),
        target_count=sum(bool(row[1]) for row in rows),
        gold_count=sum(len(row) > 2 for row in rows),
    )
    sentences = Sentence.objects.bulk_create(
        Sentence(dataset=dataset, position=position, document=str(position + 1), text=text)
        for position, text in enumerate(texts)
    )
    by_text = {sentence.text: sentence for sentence in sentences}
    Target.objects.bulk_create(
        Target(
            sentence=by_text[text],
            start=text.index(word),
            end=text.index(word) + len(word),
            text=word,
            gold=[
                {"text": substitute, "votes": 1, "rank": rank}
                for rank, substitute in enumerate(gold, 1)
            ],
        )
        for text, word, *gold in rows
        if word
    )
    return dataset
