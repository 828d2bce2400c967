"""Judgements collected elsewhere. `files` needs no Django, so the commands share it."""
