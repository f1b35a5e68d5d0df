"""Help with the effect language, in the words of the open pool."""
