"""Users' files: bytes to the model and back."""
