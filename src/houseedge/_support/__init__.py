"""What every layer shares: errors, files, progress and compiled kernels. Knows no game."""
