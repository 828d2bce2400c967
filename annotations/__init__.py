"""The web app, one sub-package a subject."""
