"""Metrics, cross-validation and run records."""
