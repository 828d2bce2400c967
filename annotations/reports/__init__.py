"""Reports: a study becomes plain data, then one typed report, then pages and files."""
