"""Datasets: sentences in one language, with their targets and gold substitutes."""
