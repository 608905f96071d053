"""report.py FOLDER [PART...]: reports on x86-64, with the cpuinfo and the programs in FOLDER."""

import argparse
import sys
from pathlib import Path

from x86_64.figures import measure

folder = Path(sys.argv[1])
parts = sys.argv[2:] or ["gates", "threads"]
measure(parts, argparse.Namespace(build=folder, time=1), folder / "cpuinfo")
