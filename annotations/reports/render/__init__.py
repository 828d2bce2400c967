"""One renderer per format. Each takes any `Report`, or any of its tables or figures."""
