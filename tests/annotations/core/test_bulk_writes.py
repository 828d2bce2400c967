from annotations.core.bulk_writes import delete_rows
from annotations.datasets.models import Sentence, Target
from tests.annotations.datasets.factories import make_dataset


def test_delete_rows_cascades_across_batches_and_keeps_other_rows(researcher):
    deleted, kept = make_dataset(researcher, 4500), make_dataset(researcher, 3)
    delete_rows(deleted.sentences.all())
    assert list(Sentence.objects.all()) == list(kept.sentences.all())
    assert Target.objects.count() == 3
