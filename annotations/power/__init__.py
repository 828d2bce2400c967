"""Power analysis of a study's design, before any annotation."""
