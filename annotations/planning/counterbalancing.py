"""Counterbalancing of each task's side order and of candidates' initial positions."""

from collections.abc import Sequence
from random import Random

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from annotations.planning.design import PlanItem

IntArray = NDArray[np.int64]


def alternate_sides(seats: list[list[int]], items: Sequence[PlanItem], rng: Random) -> list[int]:
    """Return the first side (0 or 1) of each task in `seats`, flattened in seat order.

    Tasks are the edges of the seat-item graph. Pairing the edges at every vertex decomposes the
    graph into Euler trails; closed trails have even length because the graph is bipartite. Sides
    alternate along each trail, so the side counts of every seat and every item differ by at most
    one. A seat pairs tasks of the same systems where possible, which also balances each system's
    sides. Only `items` with two options take part.
    """
    generator = np.random.default_rng(rng.getrandbits(64))
    codes = {systems: n for n, systems in enumerate(sorted({item.systems for item in items}))}
    system_code = np.array([codes[item.systems] for item in items])
    item_of = np.concatenate(seats)
    seat_of = np.repeat(np.arange(len(seats)), [len(seat) for seat in seats])
    two_sided = np.array([item.options == 2 for item in items])[item_of]
    # Shuffled, or the same two seats would be paired on every item, and always see it reversed.
    edges = generator.permutation(np.flatnonzero(two_sided))
    sides = np.zeros(len(item_of), int)
    if len(edges):
        seat_pairs = _pair_edges(seat_of[edges], system_code[item_of[edges]])
        item_pairs = _pair_edges(item_of[edges])
        sides[edges] = _colour_trails(np.hstack([seat_pairs, item_pairs]), len(edges), generator)
    return sides.tolist()


def _pair_edges(vertex: IntArray, *sort_keys: IntArray) -> IntArray:
    """Pair edges that share a `vertex`, preferring equal `sort_keys`. Each column is a pair."""
    order = np.lexsort((*sort_keys, vertex))
    vertex = vertex[order]
    offset = np.arange(len(order)) - np.searchsorted(vertex, vertex)
    firsts = np.flatnonzero((offset[:-1] % 2 == 0) & (vertex[:-1] == vertex[1:]))
    return np.stack([order[firsts], order[firsts + 1]])


def _colour_trails(pairs: IntArray, edge_count: int, generator: np.random.Generator) -> IntArray:
    """2-colour the edges along each trail. Odd-length trails alternate their surplus side.

    Each edge has one node per side, joined to the opposite-side nodes of its paired edges. A trail
    then forms two connected components, one per possible colouring.
    """
    left, right = pairs
    links = np.hstack([left, left + edge_count]), np.hstack([right + edge_count, right])
    graph = coo_array((np.ones(len(links[0]), bool), links), shape=(2 * edge_count, 2 * edge_count))
    count, components = connected_components(graph, directed=False)
    trails = components.reshape(2, edge_count).min(axis=0)
    sides = (components[:edge_count] != trails).astype(int)
    imbalances = np.bincount(trails, 2 * sides - 1, count)
    flips = generator.integers(2, size=count)
    odd = np.flatnonzero(imbalances)
    flips[odd] = (imbalances[odd] > 0) == (np.arange(len(odd)) + generator.integers(2)) % 2
    return sides ^ flips[trails]


def rotate_options(size: int, count: int, rng: Random) -> list[tuple[int, ...]]:
    """Return `count` permutations of `size` options, with position counts equal within one.

    They are rows of random Latin squares, so for one `rng` state a shorter list is a prefix of a
    longer one.
    """
    orders: list[tuple[int, ...]] = []
    while len(orders) < count:
        symbols, rows, columns = (rng.sample(range(size), size) for _ in range(3))
        orders += [tuple(symbols[(row + column) % size] for column in columns) for row in rows]
    return orders[:count]
