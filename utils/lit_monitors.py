"""A lit format that runs a folder's tests once on each monitor."""

import copy
import os
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import lit.formats
import lit.Test

NO_SYMBOLIZER = "external_symbolizer_path="


@dataclass(frozen=True)
class Monitor:
    name: str
    arch: str
    # The command that runs its programs, and whether this machine has what that needs.
    run: str
    usable: bool = True
    # There the symbolizer takes seconds for each report, or cannot run at all.
    in_vm: bool = False
    # If not, it runs only the folders that are for it alone.
    runs_shared_tests: bool = True
    compiler: str = "hive-cc"

    @property
    def cc(self) -> str:
        return f"{self.compiler} --target={self.arch}"

    def bind(self, config: Any) -> Any:
        """Returns a copy of `config` whose tests build and run for this monitor."""
        config = copy.copy(config)
        # These come last, so that a folder's own substitutions can use them.
        config.substitutions = [
            *config.substitutions,
            ("%hive_cc", self.cc),
            ("%run", self.run),
            ("%arch", self.arch),
            # The option that links the runtime's other host half.
            ("%other_host", "-fhive-mask-host" if self.arch == "aarch64" else "-static"),
            ("%monitor", self.name),
        ]
        if self.in_vm and self.arch == "aarch64":
            config.available_features = config.available_features | {"arm-vm"}
        config.environment = config.environment | {
            "TEST_CC": self.cc,
            "TEST_RUN": self.run,
            "TEST_MONITOR": self.name,
        }
        if self.in_vm and not config.needs_source_lines:
            config.environment["HIVE_OPTIONS"] = NO_SYMBOLIZER
        return config


class MonitorTest(lit.formats.ShTest):  # type: ignore[misc]
    """A folder that does not set `config.on_every_monitor` is bound to `default`."""

    def __init__(self, default: Monitor, monitors: list[Monitor]) -> None:
        super().__init__()
        self.default = default
        self.monitors = monitors

    def getTestsForPath(self, suite: Any, path: Any, lit_config: Any, config: Any) -> Iterator[Any]:
        if not any(super().getTestsForPath(suite, path, lit_config, config)):
            return
        if not config.on_every_monitor:
            yield lit.Test.Test(suite, path, self.default.bind(config))
            return
        for monitor in self.monitors:
            is_shared = config.only_monitor is None and monitor.runs_shared_tests
            if not is_shared and config.only_monitor != monitor.name:
                continue
            bound = monitor.bind(config)
            bound.name = f"{config.name}-{monitor.name}"
            bound.available_features = bound.available_features | {monitor.name, monitor.arch}
            is_supported = monitor.usable and monitor.name not in config.unsupported_monitors
            bound.unsupported = config.unsupported or not is_supported
            # A suite of its own gives the test another name and other temporary files.
            exec_root = os.path.join(suite.exec_root, monitor.name)
            os.makedirs(exec_root, exist_ok=True)
            own_suite = lit.Test.TestSuite(bound.name, suite.source_root, exec_root, bound)
            yield lit.Test.Test(own_suite, path, bound)
            # lit expects this of every suite once its tests are found.
            own_suite.test_times = None
