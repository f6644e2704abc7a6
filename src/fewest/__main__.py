"""`python -m fewest` is the `fewest` command."""

import sys

from fewest.cli import run

if __name__ == "__main__":
    sys.exit(run())
