"""What the Snakefile needs in order to plan a study. It imports nothing slow."""
