"""Runs the command line from a checkout: python cli.py --help."""

from tdtdb.cli import main

raise SystemExit(main())
