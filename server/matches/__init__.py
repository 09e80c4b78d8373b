"""A world being played: lives, inputs, scores, and the scheduler."""
