from dataclasses import replace

from lexeval_sample.shortest import SYSTEM


def build(options, resources):
    raise KeyError("vocabulary")


NOT_A_SPEC = 42
DUPLICATE_NAME = replace(SYSTEM, name="frequency")
CRASHING = replace(SYSTEM, name="crashing", build=build)
