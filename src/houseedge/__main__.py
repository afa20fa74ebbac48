"""Run the command line as ``python -m houseedge``."""

from houseedge._cli import main

main()
