"""Keeps well-behaved clients busy while another client misbehaves."""

import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

from waiting import TIMEOUT


class Bystander(threading.Thread):
    """Makes one request at a time, until it is stopped or one goes wrong."""

    def __init__(self, request: Callable[[], bool]) -> None:
        super().__init__()
        self.request = request
        self.served = threading.Event()
        self.stopped = self.failed = False

    def run(self) -> None:
        while not (self.stopped or self.failed):
            try:
                self.failed = not self.request()
            except Exception:
                self.failed = True
            self.served.set()

    def wait_for_turn(self) -> None:
        """Returns once it has failed, or has begun and finished another request."""
        for _ in range(2):
            self.served.clear()
            if not self.failed and not self.served.wait(TIMEOUT):
                raise TimeoutError


@contextmanager
def bystanders(requests: Iterable[Callable[[], bool]]) -> Iterator[Callable[[], bool]]:
    """Gives a function that lets each have a turn, and tells whether all is still well."""
    clients = [Bystander(request) for request in requests]

    def are_served() -> bool:
        for client in clients:
            client.wait_for_turn()
        return not any(client.failed for client in clients)

    for client in clients:
        client.start()
    try:
        assert are_served()
        yield are_served
    finally:
        for client in clients:
            client.stopped = True
        for client in clients:
            client.join()
    print(f"other clients with an error: {sum(each.failed for each in clients)} of {len(clients)}")
