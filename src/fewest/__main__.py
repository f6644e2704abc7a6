"""`python -m fewest` is the `fewest` command."""

import sys

from fewest.cli import main

if __name__ == "__main__":
    sys.exit(main())
