"""Runs: each system's outputs on a dataset."""
