"""Configures lit. The paths come from lit.site.cfg.py in the build folder."""

import dataclasses
import os
import platform
import re
import shutil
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
config.environment["HIVE_DEBIAN_MIRROR"] = config.debian_mirror
config.environment |= {
    name: value
    for name, value in os.environ.items()
    if name == "HIVE_QEMU" or name.lower().endswith("_proxy")
}


def is_set(parameter: str) -> bool:
    return bool(lit_config.params.get(parameter, "0") != "0")


def start_vm(*options: str) -> str:
    """Returns the command that runs a program in that virtual machine."""
    command = [os.path.join(config.hive_bin_dir, "hive-vm"), *options]
    environment = os.environ | config.environment
    if subprocess.call([*command, "true"], stdin=subprocess.DEVNULL, env=environment):
        lit_config.fatal("the virtual machine does not start")
    return " ".join(command)


def find_pku() -> Monitor:
    if platform.machine() == "x86_64":
        config.available_features.add("x86-64-host")
        if is_set("vm") or "kernel" in lit_config.params:
            config.available_features |= {"keys", "vm"}
            run = start_vm(f"--kernel={lit_config.params.get('kernel', '6.12')}")
            return Monitor("pku", "x86_64", run, in_vm=True)
        if "ospke" in Path("/proc/cpuinfo").read_text().split():
            config.available_features.add("keys")
        else:
            lit_config.note("no protection keys: their tests are skipped without --vm (-Dvm=1)")
    return Monitor("pku", "x86_64", "hive-run", usable="keys" in config.available_features)


def find_mte() -> Monitor:
    if not is_set("mte-vm"):
        return Monitor("mte", "aarch64", "hive-run")
    start_vm("--arch=aarch64")
    return Monitor("mte", "aarch64", "hive-run --vm", in_vm=True)


def find_cca() -> Monitor:
    is_wanted = is_set("cca") or lit_config.params.get("monitor") == "cca"
    if is_wanted:
        start_vm("--arch=aarch64")
    # Otherwise the first test that needs the machine starts it, while others run.
    if usable := is_wanted or bool(shutil.which("aarch64-linux-gnu-gcc")):
        config.available_features.add("cca-machine")
    run = "hive-run --monitor=cca"
    return Monitor("cca", "aarch64", run, usable, in_vm=True, runs_shared_tests=is_wanted)


mte, pku, cca = find_mte(), find_pku(), find_cca()
chosen = lit_config.params.get("monitor")
monitors = [each for each in (mte, pku, cca) if chosen in (None, each.name)]
if not monitors:
    lit_config.fatal("-Dmonitor must be mte, pku or cca")

if is_set("instances"):
    config.available_features.add("as-instances")
    compiler = os.path.join(config.test_source_root, "Inputs", "cc-as-instances.sh")
    monitors = [dataclasses.replace(each, compiler=compiler) for each in monitors]

# Before Linux 6.12 the pku monitor has no private signal stack.
in_vm = "vm" in config.available_features
kernel = lit_config.params.get("kernel", "6.12") if in_vm else platform.release()
if [int(number) for number in re.findall(r"\d+", kernel)[:2]] < [6, 12]:
    config.available_features.add("old-kernel")

if is_set("long"):
    config.available_features.add("long")

if config.has_fuzzers:
    config.available_features.add("fuzzers")

config.on_every_monitor = False
config.only_monitor = None
config.unsupported_monitors = []
config.needs_source_lines = False
config.test_format = MonitorTest(mte, monitors)

config.substitutions += [
    ("%x86_cc", pku.cc),
    ("%x86_run", f"env HIVE_OPTIONS={NO_SYMBOLIZER} {pku.run}" if pku.in_vm else pku.run),
    ("%cca_run", cca.run),
    ("%passes", os.path.join(config.hive_lib_dir, "hive-passes.so")),
    ("%plugin", os.path.join(config.hive_lib_dir, "hive-clang.so")),
    ("%cmake", config.cmake),
    ("%python", sys.executable),
    ("%src", config.hive_source_dir),
    ("%build", config.hive_build_dir),
    ("%libdir", config.hive_lib_dir),
]
