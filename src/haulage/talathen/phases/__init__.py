"""The rules of each of the six phases of a round."""
