"""Signals for higher layers."""

from django.dispatch import Signal

# Sent inside the transaction that erases an annotator's data, so that anything derived from it (a
# cached report, a gold dataset) is purged too. Arguments: `study`, and the `target_ids` that the
# annotator was assigned.
annotator_withdrew = Signal()
