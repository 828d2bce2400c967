"""Lists the items from which each figure of a report was computed."""
