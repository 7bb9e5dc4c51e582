"""Scores by company and day, against prices."""
