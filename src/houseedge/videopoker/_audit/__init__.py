"""A log of play, judged: its errors, its luck, and whether its cards fit a fair deck."""
