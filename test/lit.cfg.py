"""Configures lit. The paths come from lit.site.cfg.py in the build folder."""

import os
import sys
from typing import Any

import lit.formats

# lit defines these before it runs this file.
config: Any = globals()["config"]
lit_config: Any = globals()["lit_config"]

if not hasattr(config, "hive_build_dir"):
    lit_config.fatal("name the tests through the build folder, as in `lit build/test`")

config.name = "Hive"
config.test_format = lit.formats.ShTest()
config.suffixes = [".c", ".ll", ".mir", ".s", ".S", ".test"]
config.excludes = ["Inputs"]
config.test_source_root = os.path.join(config.hive_source_dir, "test")
config.test_exec_root = os.path.join(config.hive_build_dir, "test")

config.environment["PATH"] = os.pathsep.join(
    [config.hive_bin_dir, config.llvm_bin_dir, config.environment["PATH"]]
)

config.substitutions += [
    ("%hive_cc", "hive-cc --target=aarch64"),
    ("%run", "hive-run"),
    ("%passes", os.path.join(config.hive_lib_dir, "hive-passes.so")),
    ("%plugin", os.path.join(config.hive_lib_dir, "hive-clang.so")),
    ("%cmake", config.cmake),
    ("%python", sys.executable),
    ("%src", config.hive_source_dir),
    ("%build", config.hive_build_dir),
    ("%libdir", config.hive_lib_dir),
]
