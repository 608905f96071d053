#!/usr/bin/python3 -BES
"""Usage: hive-vm [OPTION...] COMMAND [ARGUMENT...]
       hive-vm --build-module=FOLDER
       hive-vm [--arch=NAME] --stop

Runs COMMAND on Linux in an emulated machine that shares this one's files. The machine starts on
first use, and stops after ten idle minutes. The exit status is the command's, or 125.

  --arch=x86_64          A machine with protection keys (the default)
  --arch=aarch64         A machine with MTE and the cca monitor
  --kernel=6.12|6.1      The version of Linux; 6.1 is only for x86_64
  --ports                Open the command's TCP ports on this machine's 127.0.0.1
  --no-monitor           Hide /dev/hive
  --root                 Run as root, in a new machine that carries on after an oops
  --count-instructions   Run in a new machine of one core, where a nanosecond is an instruction
  --build-module=FOLDER  Build the Kbuild in FOLDER, in place, for the aarch64 machine
  --stop                 Stop the machines now
  --help                 Show this text"""

# Every run pays for these imports, which is why argparse and pathlib are not among them.
import contextlib
import os
import resource
import signal
import sys

from machine import KERNELS, Machine, stop_machines
from protocol import LIMITS, MAX_PAYLOAD, MERGED, NO_MONITOR, PORTS, REQUEST, Kind
from relay import Relay

CANNOT_RUN = 125
FLAGS = {"--ports": PORTS, "--no-monitor": NO_MONITOR}
SWITCHES = (*FLAGS, "--root", "--count-instructions", "--stop", "--help")
SETTINGS = ("--arch", "--kernel", "--build-module")


def request(arguments: list[str], flags: int, as_root: bool) -> bytes:
    # Python adds to its own environment.
    with open("/proc/self/environ", "rb") as file:
        variables = file.read().split(b"\0")[:-1]
    umask = os.umask(0)
    os.umask(umask)
    header = REQUEST.pack(
        *(value for limit in range(LIMITS) for value in resource.getrlimit(limit)),
        0 if as_root else os.getuid(),
        0 if as_root else os.getgid(),
        umask,
        flags | (MERGED if os.path.sameopenfile(1, 2) else 0),
        len(arguments),
        len(variables),
    )
    return header + b"\0".join([os.getcwdb(), *map(os.fsencode, arguments), *variables, b""])


def run(machine: Machine, arguments: list[str], flags: int) -> int:
    """Returns the program's wait status."""
    data = request(arguments, flags, machine.as_root)
    server, folder = machine.connect_or_start()
    relay = Relay(server)
    for start in range(0, len(data), MAX_PAYLOAD):
        relay.send(Kind.REQUEST, data[start : start + MAX_PAYLOAD])
    relay.send(Kind.REQUEST)
    try:
        return relay.run()
    except ConnectionError:
        raise OSError(f"the machine has stopped; see {folder}/log") from None


def end_like(status: int) -> int:
    """Dies of the signal that the program died of, or returns its exit status."""
    if os.WIFEXITED(status):
        return os.WEXITSTATUS(status)
    number = os.WTERMSIG(status)
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    with contextlib.suppress(OSError):
        signal.signal(number, signal.SIG_DFL)
    os.kill(os.getpid(), number)
    return 128 + number


def take_options(arguments: list[str]) -> dict[str, str]:
    options = {}
    while arguments and arguments[0].startswith("-"):
        argument = arguments.pop(0)
        option, equals, value = argument.partition("=")
        if argument == "--":
            break
        if option in SETTINGS:
            options[option] = value if equals or not arguments else arguments.pop(0)
        elif argument in SWITCHES:
            options[option] = ""
        else:
            raise ValueError(f"unknown option '{argument}'; see 'hive-vm --help'")
    return options


def main(arguments: list[str]) -> int:
    options = take_options(arguments)
    if "--help" in options:
        print(__doc__)
        return 0
    if bool(arguments) + ("--stop" in options) + ("--build-module" in options) != 1:
        raise ValueError("give one of a command, --build-module and --stop; see 'hive-vm --help'")
    machine = Machine(
        options.get("--arch", "x86_64"),
        options.get("--kernel", next(iter(KERNELS))),
        as_root="--root" in options,
        counts="--count-instructions" in options,
    )
    if "--stop" in options:
        stop_machines(options.get("--arch"), options.get("--kernel"))
        return 0
    if "--build-module" in options:
        from start import build_test_module

        build_test_module(options["--build-module"])
        return 0
    if "--ports" in options and machine.kernel == "6.1":
        raise ValueError("--ports needs Linux 6.12")
    return end_like(run(machine, arguments, sum(FLAGS.get(option, 0) for option in options)))


if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    try:
        sys.exit(main(sys.argv[1:]))
    except (OSError, ValueError) as error:
        print(f"hive-vm: error: {error}", file=sys.stderr)
        sys.exit(CANNOT_RUN)
