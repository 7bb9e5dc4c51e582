"""Typed settings: config.yaml, then the study's file, then the command line."""
