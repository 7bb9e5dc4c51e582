"""Using a study's models on new headlines."""
