"""Configures lit. The paths come from lit.site.cfg.py in the build folder."""

import dataclasses
import os
import platform
import re
import subprocess
import sys
from pathlib import Path
from typing import Any

# lit defines these before it runs this file.
config: Any = globals()["config"]
lit_config: Any = globals()["lit_config"]

if not hasattr(config, "hive_build_dir"):
    lit_config.fatal("name the tests through the build folder, as in `lit build/test`")

sys.path.append(os.path.join(config.hive_source_dir, "utils"))
from lit_monitors import NO_SYMBOLIZER, Monitor, MonitorTest  # noqa: E402

config.name = "Hive"
config.suffixes = [".c", ".ll", ".mir", ".s", ".S", ".test"]
config.excludes = ["Inputs"]
config.test_source_root = os.path.join(config.hive_source_dir, "test")
config.test_exec_root = os.path.join(config.hive_build_dir, "test")

config.environment["PATH"] = os.pathsep.join(
    [config.hive_bin_dir, config.llvm_bin_dir, config.environment["PATH"]]
)
config.environment["HIVE_CACHE_DIR"] = config.hive_cache_dir


def start_vm() -> str:
    """Returns the command that runs a program in the virtual machine."""
    command = [os.path.join(config.hive_source_dir, "utils", "vm", "run")]
    if "kernel" in lit_config.params:
        command.append(f"--kernel={lit_config.params['kernel']}")
    environment = os.environ | config.environment | {"HIVE_DEBIAN_MIRROR": config.debian_mirror}
    if subprocess.call([*command, "true"], stdin=subprocess.DEVNULL, env=environment):
        lit_config.fatal("the virtual machine does not start")
    return " ".join(command)


def find_pku() -> Monitor:
    if platform.machine() == "x86_64":
        config.available_features.add("x86-64-host")
        if lit_config.params.get("vm", "0") != "0" or "kernel" in lit_config.params:
            config.available_features |= {"keys", "vm"}
            return Monitor("pku", "x86_64", start_vm(), is_slow=True)
        if "ospke" in Path("/proc/cpuinfo").read_text().split():
            config.available_features.add("keys")
        else:
            lit_config.note("no protection keys: their tests are skipped without --vm (-Dvm=1)")
    return Monitor("pku", "x86_64", "hive-run", usable="keys" in config.available_features)


mte = Monitor("mte", "aarch64", "hive-run")
pku = find_pku()
monitors = [each for each in (mte, pku) if lit_config.params.get("monitor", each.name) == each.name]
if not monitors:
    lit_config.fatal("-Dmonitor must be mte or pku")

if lit_config.params.get("instances", "0") != "0":
    config.available_features.add("as-instances")
    compiler = os.path.join(config.test_source_root, "Inputs", "cc-as-instances.sh")
    monitors = [dataclasses.replace(each, compiler=compiler) for each in monitors]

# Before Linux 6.12 the pku monitor has no private signal stack.
in_vm = "vm" in config.available_features
kernel = lit_config.params.get("kernel", "6.12") if in_vm else platform.release()
if [int(number) for number in re.findall(r"\d+", kernel)[:2]] < [6, 12]:
    config.available_features.add("old-kernel")

if lit_config.params.get("long", "0") != "0":
    config.available_features.add("long")

config.on_every_monitor = False
config.only_monitor = None
config.needs_source_lines = False
config.test_format = MonitorTest(mte, monitors)

config.substitutions += [
    ("%x86_cc", pku.cc),
    ("%x86_run", f"env HIVE_OPTIONS={NO_SYMBOLIZER} {pku.run}" if pku.is_slow else pku.run),
    ("%passes", os.path.join(config.hive_lib_dir, "hive-passes.so")),
    ("%plugin", os.path.join(config.hive_lib_dir, "hive-clang.so")),
    ("%cmake", config.cmake),
    ("%python", sys.executable),
    ("%src", config.hive_source_dir),
    ("%build", config.hive_build_dir),
    ("%libdir", config.hive_lib_dir),
]
