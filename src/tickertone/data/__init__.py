"""Labelled files, folds, downloads and the sample."""
