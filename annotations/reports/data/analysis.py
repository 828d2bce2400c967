"""Joins a study's judgements to its systems, in the frames that `annotations.statistics` takes."""

from dataclasses import replace
from functools import cached_property

import numpy as np
import pandas as pd

from annotations.protocols.common.outcomes import Outcome, get_answer_column
from annotations.reports.data import agreement_inputs
from annotations.reports.data.outcomes import list_outcomes
from annotations.reports.data.study_data import (
    AUTOMATIC_SCORES,
    META_COLUMNS,
    ORIGINAL,
    QuestionInfo,
    StudyData,
)
from annotations.statistics.comparisons import Comparison, compare_systems
from annotations.statistics.counts import Scale, encode_keys, encode_pairs
from annotations.statistics.estimate import Estimate
from annotations.statistics.means import estimate_by
from annotations.statistics.rankings import compute_midranks
from annotations.statistics.ratings import RatingSummary
from simplifier.text import fold_case

SCORE_COLUMNS = ["output", "target", "sentence", "system", "item", "annotator", "group"]


class Analysis:
    """Lazily computed, memoised frames and estimates of one study, shared by all sections."""

    def __init__(self, data: StudyData) -> None:
        self.data, self.info, self.protocol = data, data.info, data.protocol
        self.outcomes = list_outcomes(data)
        self.primary = self.outcomes[0]
        self.labels = data.labels + [ORIGINAL] * self.protocol.scores_original
        self._scores: dict[str, pd.DataFrame] = {}
        self._estimates: dict[str, dict[str, Estimate]] = {}
        self._comparisons: dict[str, list[Comparison]] = {}

    @cached_property
    def first_exposures(self) -> "Analysis | None":
        """The analysis without repeated exposures to a sentence, or None if there are none."""
        if self.answers["first_exposure"].all():
            return None
        frames = self.data.judgements, self.data.ranks
        return self._with_judgements(*(rows[rows["first_exposure"]] for rows in frames))

    @cached_property
    def with_excluded(self) -> "Analysis | None":
        """The analysis that includes excluded annotators, or None if there are none."""
        return self._with_judgements(*self.data.with_excluded) if self.data.with_excluded else None

    def _with_judgements(self, judgements: pd.DataFrame, ranks: pd.DataFrame) -> "Analysis":
        other = Analysis(replace(self.data, judgements=judgements, ranks=ranks))
        other.outputs, other.links = self.outputs, self.links
        return other

    @property
    def choices(self) -> list[QuestionInfo]:
        return [question for question in self.info.questions if question.kind == "choice"]

    @property
    def votes(self) -> list[Outcome]:
        """The outcomes on which an annotator accepts or rejects an output."""
        return [outcome for outcome in self.outcomes if outcome.vote]

    @cached_property
    def outputs(self) -> pd.DataFrame:
        """`data.outputs` with `sentence` and the row id `output`, plus any scored original."""
        outputs, targets = self.data.outputs, self.data.targets
        if self.protocol.scores_original:
            originals = targets[["target"]].assign(
                system=ORIGINAL, changed=False, edited=False, words_changed=0, reading=0, causes=""
            )
            outputs = pd.concat([outputs, originals], ignore_index=True)
        return outputs.assign(
            output=np.arange(len(outputs)),
            sentence=outputs["target"].map(targets.set_index("target")["sentence"]),
            system=pd.Categorical(outputs["system"], self.labels),
        )

    @property
    def outputs_with_gold(self) -> pd.DataFrame:
        """The outputs scored against gold, except the gold system's trivially perfect ones."""
        golds = [system.label for system in self.info.systems if system.system == "gold"]
        return self.outputs[~self.outputs["system"].isin(golds)].dropna(subset=AUTOMATIC_SCORES)

    @cached_property
    def links(self) -> pd.DataFrame:
        """One row per credit, with its `output`. `lead` marks each output's first candidate.

        Where the original is ranked, it stands for the systems that left the target unchanged.
        """
        credits = self.data.credits.drop(columns="sentence")
        credits["system"] = pd.Categorical(credits["system"], self.labels)
        keys = self.outputs[["output", "target", "sentence", "system", "changed"]]
        links = credits.merge(keys, on=["target", "system"])
        if self.protocol.scores_original:
            unchanged = keys[~keys["changed"] & ~keys["output"].isin(links["output"])]
            items = self.data.items[self.data.items["has_original"]]
            originals = unchanged.merge(items[["item", "target"]], on="target")
            originals = originals.assign(substitute="", position=1, option=0)
            links = pd.concat([links, originals], ignore_index=True)
        links = links.sort_values(["output", "position"], ignore_index=True)
        return links.assign(link=links.index, lead=~links["output"].duplicated())

    @cached_property
    def answers(self) -> pd.DataFrame:
        """One row per judgement, with a column for each choice or word question."""
        judgements = self.data.judgements
        parts = [judgements[[*META_COLUMNS, "first"]]]
        if self.protocol.has_rankings:
            ranks = self.data.ranks
            parts.append(ranks.loc[ranks["option"] == 0, META_COLUMNS].assign(first=""))
        combined = pd.concat([part for part in parts if len(part)] or parts[:1], ignore_index=True)
        row, size = encode_pairs(
            encode_keys(combined["item"])[0], encode_keys(combined["annotator"])[0]
        )
        answers = combined[~pd.Series(row).duplicated()].reset_index(drop=True)
        for question in self.info.questions:
            if question.kind in ("choice", "words", "number"):
                mask = (judgements["question"] == question.key).to_numpy()
                values = _to_categorical(judgements["answer"][mask], question)
                codes = np.full(size, -1)
                codes[row[: len(judgements)][mask]] = values.codes
                answers[get_answer_column(question.key)] = pd.Categorical.from_codes(
                    codes, values.categories
                )
        sentences = self.data.items.set_index("item")["sentence"]
        return answers.assign(sentence=answers["item"].map(sentences))

    @cached_property
    def rankings(self) -> pd.DataFrame:
        """`data.ranks` with midranks, and each ranking's best, mean and first-option rank."""
        ranks = self.data.ranks.assign(rank=compute_midranks(self.data.ranks))
        ranking, _ = encode_pairs(encode_keys(ranks["item"])[0], encode_keys(ranks["annotator"])[0])
        first_ranks = ranks["rank"].where(ranks["option"] == 0)
        return ranks.assign(
            best_rank=ranks["rank"].groupby(ranking).transform("min"),
            middle_rank=ranks["rank"].groupby(ranking).transform("mean"),
            original_rank=first_ranks.groupby(ranking).transform("max"),
        )

    @cached_property
    def judged(self) -> pd.DataFrame:
        """One row per pair of judgement and credit."""
        links = self.links
        if self.protocol.requires_systems:
            links = links.drop(columns="substitute")
        if self.protocol.has_rankings:
            return links.merge(self.rankings, on=["item", "option"])
        return links.merge(self.answers.drop(columns="sentence"), on="item")

    @cached_property
    def categorical_ratings(self) -> list[agreement_inputs.CategoricalRatings]:
        averaged = {outcome.key for outcome, _ in self.rating_summaries}
        if self.protocol.complexity_question:
            averaged.add(self.protocol.complexity_question)
        return agreement_inputs.list_categorical_ratings(self.choices, self.answers, averaged)

    @cached_property
    def rating_summaries(self) -> list[tuple[Outcome, RatingSummary]]:
        """Each outcome that is the mean rating on the question with its key, and its summary."""
        scales = {question.key: Scale(tuple(question.scale)).values for question in self.choices}
        return [
            (
                o,
                RatingSummary(
                    self.score(o), scales[o.key], o.bounds, self.info.crowd, o.per_target
                ),
            )
            for o in self.outcomes
            if o.bounds and o.key in scales
        ]

    @cached_property
    def pairwise_ratings(self) -> list[agreement_inputs.PairwiseRatings]:
        return agreement_inputs.list_pairwise_ratings(self.data, self.answers)

    @property
    def rating_sets(self) -> list[agreement_inputs.Ratings]:
        return [*self.pairwise_ratings, *self.categorical_ratings]

    def score(self, outcome: Outcome) -> pd.DataFrame:
        """Return the scores for `outcome`, in the layout that `statistics.means` describes."""
        if outcome.key not in self._scores:
            judged = self._join_target_answers() if outcome.on_target else self.judged
            score = outcome.score(judged)
            mask = score.notna() & (judged["lead"] | outcome.all_candidates)
            scores = judged.loc[mask, SCORE_COLUMNS].assign(score=score[mask])
            if outcome.per_target:
                scores = self._add_unjudged(outcome, scores)
            self._scores[outcome.key] = scores
        return self._scores[outcome.key]

    def _join_target_answers(self) -> pd.DataFrame:
        """Return `judged` for every output of the item's target, changed or not."""
        outputs = self.outputs[["output", "target", "sentence", "system", "changed"]]
        rated = outputs.merge(self.data.items[["item", "target"]], on="target").assign(lead=True)
        return rated.merge(self.answers.drop(columns="sentence"), on="item")

    def _add_unjudged(self, outcome: Outcome, scores: pd.DataFrame) -> pd.DataFrame:
        """Add unjudged outputs to `scores`: a fixed score if they have no item, else NaN."""
        outputs = self.outputs
        if self.protocol.ranks_original:
            outputs = outputs[outputs["system"] != ORIGINAL]
        if outcome.on_target:
            has_item = outputs["target"].isin(self.data.items["target"])
        else:
            is_shown = outputs["changed"] | self.protocol.credits_unchanged
            has_item = is_shown & outputs["output"].isin(self.links["output"])
        scores = scores[scores["output"].isin(outputs["output"][has_item])]
        options = self.data.items["options"].map(len).groupby(self.data.items["target"]).max()
        fixed = outcome.score_unjudged(
            outputs.assign(options=outputs["target"].map(options).fillna(1))
        )
        rest = outputs.assign(score=np.where(has_item, np.nan, fixed), item=0)
        rest = rest[~rest["output"].isin(scores["output"])].reindex(columns=scores.columns)
        return pd.concat([scores, rest.astype(scores.dtypes)], ignore_index=True)

    def estimate(self, outcome: Outcome, mask: np.ndarray | None = None) -> dict[str, Estimate]:
        """Estimate `outcome` per system, over the rows of `outputs` in `mask` (default: all)."""
        scores = self.score(outcome)
        if mask is not None:
            return self._estimate(outcome, scores[mask[scores["output"].to_numpy(dtype=int)]])
        if outcome.key not in self._estimates:
            self._estimates[outcome.key] = self._estimate(outcome, scores)
        return self._estimates[outcome.key]

    def _estimate(self, outcome: Outcome, scores: pd.DataFrame) -> dict[str, Estimate]:
        share, crowd = outcome.format == "share", self.info.crowd
        estimates = estimate_by(scores, share=share, crowd=crowd, per_target=outcome.per_target)
        return {
            label: estimate.clip(outcome.minimum, outcome.maximum)
            for label, estimate in estimates.items()
        }

    def estimate_coverage(self, outputs: pd.DataFrame) -> dict[str, Estimate]:
        """Estimate each system's share of changed targets among `outputs`."""
        outputs = outputs[outputs["system"] != ORIGINAL]
        return estimate_by(
            outputs[["sentence", "system"]].assign(annotator=np.nan, score=outputs["changed"])
        )

    def compare(self, outcome: Outcome) -> list[Comparison]:
        """Test each pair of systems on `outcome`."""
        if outcome.key not in self._comparisons:
            self._comparisons[outcome.key] = compare_systems(
                self.score(outcome), crowd=self.info.crowd, per_target=outcome.per_target
            )
        return self._comparisons[outcome.key]

    @cached_property
    def ranked_labels(self) -> list[str]:
        """System labels from best to worst on the primary outcome; undefined results last."""
        sign = 1 if self.primary.lower_is_better else -1
        estimates = self.estimate(self.primary)
        values = {label: sign * e.value for label, e in estimates.items() if e.value is not None}
        return sorted(self.labels, key=lambda label: values.get(label, np.inf))


def _to_categorical(answers: pd.Series, question: QuestionInfo) -> pd.Categorical:
    if question.kind == "words":
        return pd.Categorical(answers.astype("str").map(fold_case, na_action="ignore"))
    if question.kind == "number":
        return pd.Categorical(answers.astype("str"))
    return pd.Categorical(answers).set_categories(question.scale)
