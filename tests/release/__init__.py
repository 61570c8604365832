"""What release 0.1.0 stored, showed and offered, and the tests that hold later code to it.

The files in 0.1.0/ were written by that release (see make.py) and never change.
"""

from pathlib import Path

KEPT = Path(__file__).parent / "0.1.0"
