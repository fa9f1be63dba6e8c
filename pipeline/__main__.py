"""`python -m wordlab`."""

from wordlab.cli.main import main

main()
