"""Pages for annotators, and the researcher's preview and monitor."""
