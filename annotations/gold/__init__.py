"""Turns validation, ranking and suggestion studies into gold datasets."""
