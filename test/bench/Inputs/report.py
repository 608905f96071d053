"""report.py FOLDER: reports on x86-64, with the cpuinfo and the timer in FOLDER."""

import argparse
import sys
from pathlib import Path

from x86_64.figures import measure

folder = Path(sys.argv[1])
measure(["gates", "threads"], argparse.Namespace(build=folder, time=1), folder / "cpuinfo")
