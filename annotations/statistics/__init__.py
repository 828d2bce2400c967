"""Agreement, intervals and tests, as pure functions of data frames.

There are three input frame schemas:

- judgements: `item, annotator, answer`, for one question, with each item once;
- scores: `sentence, annotator, system, score`, with a row for each system credited;
- rankings: `item, annotator, candidate, rank`, where lower is simpler and equal is a tie.

Distributions come from `scipy.special`, because importing `scipy.stats` would take longer than
all the rest of `lexeval agreement`.
"""
