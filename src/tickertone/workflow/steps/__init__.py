"""The functions that the scripts in rules/scripts/ call."""
