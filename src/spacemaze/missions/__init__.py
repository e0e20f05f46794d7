"""The journey: missions as data, how one is judged, and the one path on which they lie with lessons and duels."""
