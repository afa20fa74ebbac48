"""One model of a result, and its rendering in each format. Knows no game."""
