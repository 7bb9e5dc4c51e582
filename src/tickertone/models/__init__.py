"""A folder a model. Its `Settings` say what it takes and needs, and import nothing slow."""
