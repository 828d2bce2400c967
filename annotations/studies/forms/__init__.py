"""The page on which a study's settings are edited. `StudySettings` does the validating."""
