"""python -m tdtdb"""

from tdtdb.cli import main

raise SystemExit(main())
