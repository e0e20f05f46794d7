"""Whole turns, the ones worth playing out, and the play-outs."""
