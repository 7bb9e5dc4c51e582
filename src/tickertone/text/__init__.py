"""Tokenisers and word replacement."""
