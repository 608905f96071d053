"""How long the tests of servers wait, which is long enough for an emulator."""

import time
from collections.abc import Callable

TIMEOUT = 60


def wait_until(condition: Callable[[], object]) -> None:
    deadline = time.monotonic() + TIMEOUT
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError
        time.sleep(0.05)
