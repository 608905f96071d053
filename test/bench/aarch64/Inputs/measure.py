"""measure.py PLUGIN PROGRAM: traces and models a program as bench/run.py does."""

import shutil
import sys
from pathlib import Path

from aarch64.model import model_cycles
from aarch64.program import Program
from aarch64.tracer import Sampling, Tracer

plugin, path = map(Path, sys.argv[1:])
llvm = Path(shutil.which("llvm-mca") or "").parent
sampling = Sampling(period=10_000, window=1_000, seed=1)
trace = Tracer("qemu-aarch64", plugin).trace(path, [], sampling)
cycles = model_cycles(llvm, Program(llvm, path), trace)
print(f"instructions: {trace.executions.total()}")
print(f"windows: {len(trace.windows)}")
print(f"thousands of cycles: {sum(cycles.by_address.values()) / 1000:.0f}")
