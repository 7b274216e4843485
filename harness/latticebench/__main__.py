"""`python -m latticebench`."""

from latticebench.cli import main

main()
