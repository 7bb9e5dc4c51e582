"""Trials of the whole workflow that take too long for the tests. results/README.md has them."""
