"""Inflection and agreement rules that the Romance languages share."""
