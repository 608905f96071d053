import subprocess
import sys
from pathlib import Path

from scanner.shapes import SHAPES

for name, shape in SHAPES.items():
    shape.make(50_000).write(Path(sys.argv[1]))
    result = subprocess.run(
        ["hive-scan", shape.option, sys.argv[1]], capture_output=True, text=True, check=False
    )
    assert result.returncode == shape.status, f"{name}: {result.stderr}"
print(len(SHAPES), "shapes")
