from collections import Counter

import pytest

from annotations.datasets.models import Target
from annotations.runs.models import Output
from annotations.studies.estimates import estimate_study
from annotations.studies.models import Study
from simplifier.errors import InputError
from tests.annotations.datasets.factories import make_dataset
from tests.annotations.runs.factories import make_run, make_sentence_run
from tests.annotations.studies.factories import make_study, make_study_of


def list_credits(study):
    return [
        [(credit.run.label, credit.substitute) for credit in item.credits.order_by("pk")]
        for item in study.items.all()
    ]


def select_by_position(*choices):
    return lambda target: choices[target.sentence.position]


def test_outputs_with_equal_text_share_an_item(researcher):
    systems = {"a": ["casa"], "b": ["casa", "villa"], "c": ["finca"], "same": ["urbe"], "idle": []}
    study = make_study(researcher, sentences=1, systems=systems)
    assert list_credits(study) == [[("a", "casa"), ("b", "casa")], [("c", "finca")]]


def test_unchanged_targets_stay_in_the_sample(researcher):
    study = make_study(researcher, sentences=3, systems={"a": select_by_position(["casa"], [], [])})
    assert (study.items.count(), study.sample.count(), study.eligible) == (1, 3, 3)


def test_a_study_with_nothing_to_judge_is_refused_and_not_stored(researcher):
    with pytest.raises(InputError, match="nothing to judge"):
        make_study(researcher, systems={"idle": []})
    assert not Study.objects.exists()


def test_targets_that_only_other_runs_found_are_not_counted_against_these(researcher):
    dataset = make_dataset(researcher, 3)
    run, _ = make_run(dataset, "a"), make_run(dataset, "other")
    Target.objects.update(given=False)
    run.outputs.filter(sentence__position=2).delete()
    assert make_study_of(dataset, [run]).sample.count() == 2


def test_validation_pools_each_systems_candidates_without_the_target(researcher):
    systems = {"a": ["Urbe", "casa", "casa", "villa", "pueblo"], "b": ["urbe", "villa"]}
    study = make_study(researcher, "validation", 1, systems=systems, candidates_per_system=2)
    assert list_credits(study) == [[("a", "casa")], [("a", "villa"), ("b", "villa")]]
    assert [credit.position for credit in study.items.last().credits.order_by("pk")] == [2, 1]


def test_complexity_rates_each_replaced_word_once(researcher):
    systems = {"a": select_by_position(["casa"], []), "b": select_by_position(["finca"], [])}
    study = make_study(researcher, "complexity", 2, systems=systems)
    assert list_credits(study) == [[("a", "casa"), ("b", "finca")]]


def test_a_ranking_hides_the_original_among_the_candidates(researcher):
    item = make_study(researcher, "ranking", 1).items.get()
    assert item.content["words"] == ["urbe", "casa", "finca"]
    assert "urbe" not in "".join(item.content["context"])
    assert {c.run.label: c.option for c in item.credits.all()} == {"alpha": 1, "beta": 2}


def test_whole_sentences_join_uploads_with_all_of_a_systems_changes(researcher):
    text = "The enormous dog will commence eating."
    dataset = make_dataset(researcher, [(text, "enormous"), (text, "commence")], language="en")
    word_run = make_run(
        dataset, "ours", lambda t: [{"enormous": "big", "commence": "start"}[t.text]]
    )
    same = make_sentence_run(dataset, "same", lambda _: "The big dog will start eating .")
    other = make_sentence_run(dataset, "other", lambda _: "The dog eats.")
    study = make_study_of(dataset, [word_run, same, other])
    assert (study.config.unit, study.sample.count()) == ("sentence", 1)
    assert [[label for label, _ in each] for each in list_credits(study)] == [
        ["ours", "same"],
        ["other"],
    ]
    assert study.items.first().content["options"][1] == [
        "The ",
        "big",
        " dog will ",
        "start",
        " eating.",
    ]
    ranked = make_study_of(dataset, [word_run, same, other], "ranking").items.get()
    assert ranked.content["words"] == [text, "The big dog will start eating.", "The dog eats."]
    with pytest.raises(InputError, match="whole rewritten sentences"):
        make_study_of(dataset, [same], "validation")


def test_a_correction_beyond_its_target_reaches_the_whole_sentence(researcher):
    text = "The enormous dog will commence eating."
    dataset = make_dataset(researcher, [(text, "enormous"), (text, "commence")], language="en")
    run = make_run(dataset, "a", lambda t: [{"enormous": "big", "commence": "start"}[t.text]])
    corrected = "The enormous dog will start to eat."
    Output.objects.filter(substitute="start").update(text=corrected, corrected=True)
    credit = make_study_of(dataset, [run], unit="sentence").items.get().credits.get()
    assert (credit.substitute, credit.edited) == ("The big dog will start to eat.", True)


def test_sampling_filters_combine_and_report_the_share_kept(researcher):
    systems = {"a": ["casa"], "b": select_by_position(["casa"], ["villa"], [], ["finca"])}
    sampling = {"changed_by_all": True, "outputs_differ": True}
    study = make_study(researcher, sentences=4, systems=systems, sampling=sampling)
    assert {sampled.sentence.position for sampled in study.sample.all()} == {1, 3}
    estimate = estimate_study(study)
    assert estimate.share_kept == 0.5
    assert estimate.sampling == "changed by all systems; at least two different outputs"


def sample_by_band(researcher, profiles, **sampling):
    dataset = make_dataset(researcher, len(profiles))
    for target, profile in zip(Target.objects.all(), profiles, strict=True):
        Target.objects.filter(pk=target.pk).update(profile=profile)
    study = make_study_of(dataset, [make_run(dataset)], sampling=sampling)
    return study, [sampled.target.profile for sampled in study.sample.all()]


def test_frequency_bands_split_at_the_median_which_launch_freezes(researcher):
    profiles = [{"frequency": count} for count in (1, 2, 3, 4, 50, 60, 70, 80)]
    study, sampled_profiles = sample_by_band(researcher, profiles, per_band=2)
    assert Counter(profile["frequency"] > 27 for profile in sampled_profiles) == {False: 2, True: 2}
    assert study.config.bands.frequency == (0, 27, 80)


def test_google_books_counts_use_cassas_edges(researcher):
    profiles = [{"frequency": n, "google_books": True} for n in (39, 40, 2001, 1_300_001)]
    _, sampled_profiles = sample_by_band(researcher, profiles, per_band=5)
    assert sorted(profile["frequency"] for profile in sampled_profiles) == [40, 2001]


def test_ambiguity_bands_leave_out_words_that_no_lexicon_has(researcher):
    counts = [(0, 0), (3, 0), (1, 1), (2, 3), (2, 2), (6, 0)]
    profiles = [{"thesaurus_senses": t, "wordnet_senses": w} for t, w in counts]
    _, sampled_profiles = sample_by_band(researcher, profiles, per_band=1, band="ambiguity")
    assert sorted(sum(profile.values()) // 2 for profile in sampled_profiles) == [1, 2, 3]


def test_checks_use_sentences_that_the_seat_does_not_judge(researcher):
    study = make_study(researcher, sentences=20, items_per_annotator=5, checks={})
    for seat in study.seats.all():
        items = [task.item for task in seat.tasks.select_related("item")]
        assert len({item.sentence_id for item in items}) == len(items)
        meanings = [item.expected["meaning"] for item in items if item.kind == "check"]
        assert sorted(meanings) == [["no"]] * 3 + [["yes"]] * 3


def test_a_check_on_a_judged_sentence_comes_after_its_real_tasks(researcher):
    for seat in make_study(researcher, sentences=10, checks={}).seats.all():
        items = [task.item for task in seat.tasks.order_by("position")]
        checks = [index for index, item in enumerate(items) if item.kind == "check"]
        assert len(checks) == 6
        for index in checks:
            assert items[index].sentence_id not in [item.sentence_id for item in items[index + 1 :]]


def test_an_unrelated_word_is_never_a_known_substitute(researcher):
    rows = [
        ("La urbe crece.", "urbe", "ciudad"),
        ("La ciudad duerme.", "ciudad"),
        ("La misiva llegó.", "misiva"),
    ]
    study = make_study(researcher, "validation", rows, checks={})
    rejected = study.items.filter(kind="check", expected={"validity": ["no"]})
    candidates = {check.content["context"][1]: check.content["words"] for check in rejected}
    assert candidates["urbe"] == candidates["ciudad"] == ["misiva"]


def test_every_seat_gets_the_written_checks(researcher):
    check = {"sentence": "Hace frío.", "rewritten": "Hace calor.", "expected": {"meaning": "no"}}
    study = make_study(researcher, checks={"generated": 0, "written": [check]})
    assert study.items.get(kind="check").tasks.count() == study.seats.count()


@pytest.mark.parametrize(
    ("task", "message"),
    [
        ({"expected": {"meaning": "no"}}, "needs `rewritten`"),
        ({"rewritten": "Hace calor."}, "needs `expected`"),
        (
            {"rewritten": "Hace calor.", "expected": {"simplicity": "first"}},
            "harder, same, simpler",
        ),
    ],
)
def test_a_written_task_that_cannot_be_graded_is_refused(researcher, task, message):
    with pytest.raises(InputError, match=message):
        make_study(researcher, practice=[{"sentence": "Hace frío."} | task])
