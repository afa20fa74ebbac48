"""One function for each question. It takes inputs as a user gives them and returns a report.

The command line and the server both call these, and do no arithmetic of their own. An answer checks its
inputs before it touches anything that loads Numba.
"""

TOP, EVERY = 20, 100_000
"""How many lines a ranked list has by default, and a number that is more than any list has."""
ROUNDS_PER_HOUR = 100.0
