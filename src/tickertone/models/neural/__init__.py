"""What the Keras models share."""
