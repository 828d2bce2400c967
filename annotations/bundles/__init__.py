"""The report bundle: a directory or zip file with a study's report and its source data."""
