from collections import Counter, defaultdict
from itertools import combinations, pairwise, permutations
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from annotations.planning.design import PlanDesign, PlanItem, PlanTask, count_seats
from annotations.planning.plans import make_plan
from annotations.planning.task_ordering import space_repeats
from simplifier.errors import InputError


def build_item_strategy(options):
    systems = st.frozensets(st.integers(0, 3), min_size=1).map(lambda s: tuple(sorted(s)))
    item = st.builds(PlanItem, st.integers(0, 14), systems, options)
    return st.lists(item, min_size=1, max_size=45)


item_lists = build_item_strategy(st.integers(0, 6))
designs = st.builds(PlanDesign, st.integers(1, 7), st.none() | st.integers(1, 25), st.booleans())
seeds = st.integers(0, 10**6)


def measure_imbalance(tasks):
    return abs(sum(task.order[0] * 2 - 1 for task in tasks if len(task.order) == 2))


def group_by_item(plan):
    tasks = defaultdict(list)
    for seat in plan:
        for task in seat:
            tasks[task.item].append(task)
    return tasks


def assert_starts_are_balanced(items, plan):
    for index, tasks in group_by_item(plan).items():
        options = range(items[index].options)
        assert all(sorted(task.order) == list(options) for task in tasks)
        for option in options:
            positions = Counter(task.order.index(option) for task in tasks)
            counts = [positions[position] for position in options]
            assert max(counts) - min(counts) <= 1


def cross_systems(sentences, systems):
    return [PlanItem(n, (system,)) for n in range(sentences) for system in range(systems)]


@given(item_lists, designs, seeds)
def test_each_item_gets_exactly_k_judgements_from_different_seats(items, design, seed):
    plan = make_plan(items, design, seed)
    judged = Counter(index for seat in plan for index in {task.item for task in seat})
    assert judged == dict.fromkeys(range(len(items)), design.judgements_per_item)
    assert sum(map(len, plan)) == len(items) * design.judgements_per_item


@given(item_lists, designs, seeds)
def test_seat_count_matches_count_seats_and_loads_differ_by_at_most_one(items, design, seed):
    loads = [len(seat) for seat in make_plan(items, design, seed)]
    assert len(loads) == count_seats(items, design)
    assert 0 < max(loads) - 1 <= min(loads) or set(loads) == {1}
    assert max(loads) <= (design.items_per_seat or len(items))


@given(item_lists, st.integers(1, 7), st.none() | st.integers(1, 25), seeds)
def test_no_seat_repeats_a_sentence_in_a_latin_square(items, k, m, seed):
    for seat in make_plan(items, PlanDesign(k, m), seed):
        assert len({items[task.item].sentence for task in seat}) == len(seat)


@given(item_lists, designs, seeds)
def test_side_counts_differ_by_at_most_one_per_item_and_per_seat(items, design, seed):
    plan = make_plan(items, design, seed)
    assert max(map(measure_imbalance, plan)) <= 1
    assert max(map(measure_imbalance, group_by_item(plan).values())) <= 1


@given(item_lists, designs, seeds)
def test_each_candidate_starts_in_each_position_equally_often(items, design, seed):
    assert_starts_are_balanced(items, make_plan(items, design, seed))


@settings(max_examples=25)
@given(item_lists, designs, seeds)
def test_the_same_seed_gives_the_same_plan(items, design, seed):
    assert make_plan(items, design, seed) == make_plan(items, design, seed)


def test_another_seed_gives_another_plan():
    items = cross_systems(10, 2)
    assert make_plan(items, PlanDesign(3, 5), 1) != make_plan(items, PlanDesign(3, 5), 2)


@given(item_lists, designs, st.lists(st.integers(1, 3), min_size=1, max_size=2), seeds)
def test_top_ups_keep_every_item_balanced_over_all_seats(items, design, increases, seed):
    plan = make_plan(items, design, seed)
    for extra_k in increases:
        top_up = PlanDesign(extra_k, design.items_per_seat, design.latin_square)
        added = make_plan(items, top_up, seed, plan)
        judged = Counter(index for seat in added for index in {task.item for task in seat})
        assert judged == dict.fromkeys(range(len(items)), extra_k)
        if design.latin_square:
            assert all(len({items[t.item].sentence for t in seat}) == len(seat) for seat in added)
        plan += added
    assert_starts_are_balanced(items, plan)


@settings(max_examples=300)
@given(st.integers(1, 12), st.integers(1, 4), designs, st.integers(1, 3), seeds)
def test_top_up_seats_are_balanced_in_very_small_designs(sentences, systems, design, extra_k, seed):
    items = cross_systems(sentences, systems)
    top_up = PlanDesign(extra_k, design.items_per_seat, design.latin_square)
    assert (
        max(map(measure_imbalance, make_plan(items, top_up, seed, make_plan(items, design, seed))))
        <= 1
    )


@pytest.mark.parametrize(("m", "extra_k"), [(None, 1), (None, 3), (30, 1), (30, 2), (30, 3)])
def test_top_up_seats_are_balanced_at_typical_sizes(m, extra_k):
    items = cross_systems(150, 3)
    earlier = make_plan(items, PlanDesign(3, m), 1)
    assert max(map(measure_imbalance, make_plan(items, PlanDesign(extra_k, m), 1, earlier))) <= 1


@given(st.integers(1, 40), st.integers(2, 5), st.integers(1, 5), st.integers(1, 40), seeds)
def test_every_seat_gets_each_system_about_equally_often(sentences, systems, k, m, seed):
    items = cross_systems(sentences, systems)
    for seat in make_plan(items, PlanDesign(k, m), seed):
        seen = Counter(items[task.item].systems[0] for task in seat)
        counts = [seen[system] for system in range(systems)]
        assert max(counts) - min(counts) <= 2


def test_each_system_is_shown_first_about_half_the_time_in_every_seat():
    items = cross_systems(120, 4)
    for seat in make_plan(items, PlanDesign(5, 60), 1):
        for system in range(4):
            assert (
                measure_imbalance(task for task in seat if items[task.item].systems == (system,))
                <= 2
            )


def test_most_pairs_of_seats_share_an_item():
    plan = make_plan(cross_systems(120, 4), PlanDesign(5, 60), 1)
    seats = [{task.item for task in seat} for seat in plan]
    overlapping = [bool(first & second) for first, second in combinations(seats, 2)]
    assert sum(overlapping) / len(overlapping) > 0.9


def test_sentences_are_distributed_evenly_without_a_latin_square():
    items = cross_systems(12, 8)
    for seat in make_plan(items, PlanDesign(3, 48, latin_square=False), 1):
        assert set(Counter(items[task.item].sentence for task in seat).values()) == {4}


def get_min_repeat_distance(sentences):
    positions = defaultdict(list)
    for position, sentence in enumerate(sentences):
        positions[sentence].append(position)
    return min((b - a for seen in positions.values() for a, b in pairwise(seen)), default=0)


@settings(max_examples=40)
@given(st.lists(st.integers(0, 3), min_size=1, max_size=7), seeds)
def test_space_repeats_maximises_the_minimum_repeat_distance(sentences, seed):
    items = [PlanItem(sentence) for sentence in sentences]
    tasks = space_repeats([PlanTask(i, ()) for i in range(len(items))], items, Random(seed))
    best = max(map(get_min_repeat_distance, set(permutations(sentences))))
    assert sorted(task.item for task in tasks) == list(range(len(items)))
    assert get_min_repeat_distance([sentences[task.item] for task in tasks]) == best


@pytest.mark.parametrize(
    ("items", "design", "reason"),
    [
        ([], PlanDesign(3), "no items"),
        (cross_systems(5, 1), PlanDesign(5, max_seats=3), "needs 5 seats.*different people"),
        (cross_systems(50, 1), PlanDesign(3, 10, max_seats=9), "needs 15 seats.*150 tasks"),
        (cross_systems(5, 4), PlanDesign(3, 60, max_seats=9), "needs 12 seats.*Latin square"),
        (cross_systems(6000, 1), PlanDesign(1000), "more than 5,000,000 tasks"),
    ],
)
def test_infeasible_design_raises_with_the_cause(items, design, reason):
    with pytest.raises(InputError, match=reason):
        make_plan(items, design, 1)
