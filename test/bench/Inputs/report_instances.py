"""report_instances.py FOLDER: reports on the vault's server, with the cpuinfo in FOLDER."""

import argparse
import sys
from pathlib import Path

from instances.figures import measure

folder = Path(sys.argv[1])
measure(["pku-vault"], argparse.Namespace(build=folder, time=1, quick=False), folder / "cpuinfo")
