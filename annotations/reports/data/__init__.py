"""A study as plain data frames, and the analysis that the report's sections read."""
