"""usage: memcached_checks.py PROGRAM [CLASS...]"""

import random
import struct
import subprocess
import sys
import tempfile
import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from memcached_client import BINARY_HEADER, Client, Op, Server, command_for
from waiting import TIMEOUT, wait_until

PROGRAM = Path(sys.argv.pop(1))
NEEDS_SHARED_CACHE = "this command needs -o shared_cache"


class Case(unittest.TestCase):
    def start(self, *options: str) -> Server:
        return self.enterContext(Server(PROGRAM, *options))


class Parsing(Case):
    def test_words(self) -> None:
        client = self.start().connect()
        client.store("k", b"v")
        # The parser returns 23 words at a time.
        for keys in 1, 21, 22, 23, 44, 45, 46, 3000:
            for gap, end in (" ", ""), (" ", " "), ("  ", "  "):
                client.send(gap[1:] + gap.join(["get", *["k"] * keys]) + end)
                self.assertEqual(list(iter(client.line, "END")), ["VALUE k 0 1", "v"] * keys)
        for line in "", "   ", "get", "get ":
            self.assertEqual(client.ask(line), "ERROR")

    def test_packet_in_pieces(self) -> None:
        server = self.start("-t", "1")
        client, observer = server.connect(), server.connect()
        for byte in BINARY_HEADER.pack(0x80, Op.SET, 1, 8, 0, 0, 10, 0, 0) + bytes(8) + b"kv":
            client.socket.sendall(bytes([byte]))
            # The only worker has then read that byte.
            observer.ask("version")
        self.assertEqual(BINARY_HEADER.unpack(client.input.read(BINARY_HEADER.size))[5], 0)
        self.assertEqual(client.binary(Op.GET, "k"), (0, b"v"))

        client.socket.sendall(bytes(BINARY_HEADER.size))
        self.assertEqual(client.input.read(), b"")


class Isolation(Case):
    def test_text_and_meta(self) -> None:
        server = self.start()
        alice, bob = server.connect(), server.connect()
        self.assertEqual(alice.store("k", b"41"), "STORED")
        before = alice.ask("mg k c t s")
        cas = before.split()[1][1:]
        for command, data, answer in [
            ("get k", None, "END"),
            ("gets k k", None, "END"),
            ("gat 1 k", None, "END"),
            ("gats -1 k", None, "END"),
            ("touch k -1", None, "NOT_FOUND"),
            ("incr k 1", None, "NOT_FOUND"),
            ("decr k 1", None, "NOT_FOUND"),
            ("delete k", None, "NOT_FOUND"),
            ("replace k 0 0 1", b"x", "NOT_STORED"),
            ("append k 0 0 1", b"x", "NOT_STORED"),
            ("prepend k 0 0 1", b"x", "NOT_STORED"),
            (f"cas k 0 0 1 {cas}", b"x", "NOT_FOUND"),
            ("mg k v T1", None, "EN"),
            ("mg aw== b v", None, "EN"),
            ("me k", None, "EN"),
            ("ma k", None, "NF"),
            ("md k", None, "NF"),
            ("md k I x", None, "NF"),
            ("ms k 1 MA", b"x", "NS"),
            (f"ms k 1 C{cas} I", b"x", "NF"),
            ("add k 0 0 1", b"x", "STORED"),
            ("flush_all", None, "OK"),
            ("get k", None, "END"),
            ("mg k N30 s", None, "HD s0 W"),
            ("set k 0 0 3", b"bob", "STORED"),
        ]:
            self.assertEqual(bob.ask(command, data), answer, command)
        self.assertEqual(alice.ask("mg k c t s"), before)
        self.assertEqual((alice.get("k"), bob.get("k")), (b"41", b"bob"))

    def test_binary(self) -> None:
        server = self.start()
        alice, bob = server.connect(), server.connect()
        self.assertEqual(alice.binary(Op.SET, "k", bytes(8), b"41")[0], 0)
        not_found, not_stored = 1, 5
        by_one = struct.pack(">QQI", 1, 0, 0xFFFFFFFF)
        for op, extras, value, status in [
            (Op.GET, b"", b"", not_found),
            (Op.GETK, b"", b"", not_found),
            (Op.GAT, bytes(4), b"", not_found),
            (Op.TOUCH, bytes(4), b"", not_found),
            (Op.DELETE, b"", b"", not_found),
            (Op.INCREMENT, by_one, b"", not_found),
            (Op.DECREMENT, by_one, b"", not_found),
            (Op.REPLACE, bytes(8), b"x", not_found),
            (Op.APPEND, b"", b"x", not_stored),
            (Op.PREPEND, b"", b"x", not_stored),
            (Op.SET, bytes(8), b"bob", 0),
        ]:
            self.assertEqual(bob.binary(op, "k", extras, value)[0], status, op)
        self.assertEqual(bob.binary(Op.GET, "k"), (0, b"bob"))
        self.assertEqual(bob.binary(Op.FLUSH)[0], 0)
        self.assertEqual(bob.binary(Op.GET, "k")[0], not_found)
        self.assertEqual(bob.binary(Op.STAT, "detail on")[1].decode(), NEEDS_SHARED_CACHE)
        self.assertEqual(alice.binary(Op.GET, "k"), (0, b"41"))

    def test_delayed_flush(self) -> None:
        server = self.start()
        alice, bob = server.connect(), server.connect()
        alice.store("k", b"alice")
        bob.store("k", b"bob")
        self.assertEqual(bob.ask("flush_all 2"), "OK")
        wait_until(lambda: bob.get("k") is None)
        self.assertEqual(alice.get("k"), b"alice")

    def test_refused_commands(self) -> None:
        client = self.start().connect()
        for command in [
            "cache_memlimit 8",
            "lru temp_ttl 1",
            "lru_crawler metadump all",
            "lru_crawler mgdump all",
            "slabs reassign 1 2",
            "stats cachedump 1 0",
            "stats conns",
            "stats detail on",
            "verbosity 2",
            "watch fetchers",
        ]:
            self.assertEqual(client.ask(command), f"CLIENT_ERROR {NEEDS_SHARED_CACHE}", command)

    def test_refused_options(self) -> None:
        for options, reason in [(["-U", "-1"], "UDP cannot tell"), (["-e", "x"], "-e cannot work")]:
            command = command_for(PROGRAM, *options)
            result = subprocess.run(command, capture_output=True, timeout=TIMEOUT, check=False)
            self.assertEqual(result.returncode, 64)
            self.assertIn(reason, result.stderr.decode())

    def test_users(self) -> None:
        passwords = self.enterContext(tempfile.NamedTemporaryFile(buffering=0))
        passwords.write(b"alice:one\nbob:two\n")
        server = self.start("-Y", passwords.name)

        def log_in(token: bytes) -> Client:
            client = server.connect()
            self.assertEqual(client.store("auth", token), "STORED")
            return client

        alice, bob = log_in(b"alice one"), log_in(b"bob two")
        alice.store("k", b"alice")
        connections = bob.stat("curr_connections")
        alice.close()
        wait_until(lambda: bob.stat("curr_connections") < connections)
        self.assertIsNone(bob.get("k"))
        self.assertEqual(log_in(b"alice one").get("k"), b"alice")

        stranger = server.connect()
        self.assertEqual(
            stranger.store("auth", b"alice two"), "CLIENT_ERROR authentication failure"
        )
        self.assertEqual(stranger.ask("get k"), "CLIENT_ERROR unauthenticated")

    def test_shared_cache(self) -> None:
        server = self.start("-o", "shared_cache")
        server.connect().store("k", b"ours")
        self.assertEqual(server.connect().get("k"), b"ours")


class Values(Case):
    def test_against_a_model(self) -> None:
        """More clients than there are tags use the same keys, on four threads."""
        server = self.start("-o", "slab_chunk_max=4")
        clients = [server.connect() for _ in range(18)]

        def run(seed: int, client: Client) -> None:
            rng = random.Random(seed)
            model: dict[str, bytes] = {}
            for _ in range(12):
                key, verb = rng.choice("ab"), rng.choice(["set", "append", "prepend"])
                data = rng.randbytes(rng.choice([0, 1, 5, 5, 100, 3990, 9000]))
                old = model.get(key)
                if verb == "set":
                    model[key] = data
                elif old is not None:
                    model[key] = old + data if verb == "append" else data + old
                answer = "STORED" if key in model else "NOT_STORED"
                self.assertEqual(client.store(key, data, verb), answer)
                self.assertEqual(client.get(key), model.get(key))
            client.close()

        with ThreadPoolExecutor(len(clients)) as pool:
            list(pool.map(run, range(len(clients)), clients))

    def test_counters(self) -> None:
        client = self.start().connect()
        client.store("n", b"99")
        self.assertEqual(client.ask("incr n 1"), "100")
        self.assertEqual(client.ask("decr n 93"), "7")
        self.assertEqual(client.get("n"), b"7  ")
        self.assertEqual(client.ask("incr n 1"), "8")
        for value in b"", b"  ", b"1x", b"-1", b"9" * 21:
            client.store("n", value)
            self.assertIn("non-numeric", client.ask("incr n 1"), value)

    def test_replacing_a_value_that_is_being_sent(self) -> None:
        client = self.start().connect()
        old, new = random.randbytes(900_000), random.randbytes(900_000)
        client.store("k", old)
        with ThreadPoolExecutor(1) as pool:
            pool.submit(client.send, f"get k\r\nset k 0 0 {len(new)}", new)
            self.assertEqual(client.read_value(), old)
        self.assertEqual(client.line(), "STORED")
        self.assertEqual(client.get("k"), new)

    def test_memory_limit(self) -> None:
        server = self.start("-m", "4")
        clients = [server.connect() for _ in range(3)]
        value = b"<start>" + bytes(20_000)
        for number in range(130):
            self.assertEqual(clients[number % 3].store(f"k{number}", value), "STORED")
        self.assertEqual((clients[0].get("k0"), clients[0].get("k129")), (None, value))
        kept = clients[0].stat("curr_items")
        self.assertEqual(clients[0].stat("evictions"), 130 - kept)
        # Half of -m is for the slabs, and evicted values have left their instances.
        self.assertTrue(1 << 20 < kept * len(value) < 2 << 20, kept)
        wait_until(lambda: server.copies_of(b"<start>") == kept)

    def test_moving_a_slab_page(self) -> None:
        client = self.start("-o", "shared_cache").connect()
        values = {f"k{number}": random.randbytes(100_000) for number in range(25)}
        for key, value in values.items():
            client.store(key, value)
        for number in range(15, 25):
            client.ask(f"delete k{number}")
            del values[f"k{number}"]
        slab_class = client.ask("me k0").split("cls=")[1].split()[0]
        self.assertEqual(client.ask(f"slabs reassign {slab_class} 0"), "OK")
        wait_until(lambda: client.stat("slabs_moved"))
        self.assertGreater(client.stat("slab_reassign_rescues"), 0)
        self.assertEqual({key: client.get(key) for key in values}, values)


class Leftovers(Case):
    """Counts a value's copies in all of the server's memory. One is the instance's."""

    def test_leftovers(self) -> None:
        server = self.start("-t", "1", "-o", "slab_chunk_max=4")
        alice, observer = server.connect(), server.connect()
        # Too long for the registers that a context switch saves.
        secret = random.randbytes(100)

        def expect(copies: int) -> None:
            # The only worker finishes one request before it takes another.
            observer.ask("version")
            self.assertEqual(server.copies_of(secret), copies)

        alice.store("small", secret)
        self.assertEqual(alice.get("small"), secret)
        self.assertEqual(alice.store("small", secret, "add"), "NOT_STORED")
        expect(1)
        alice.store("large", bytes(9000) + secret + bytes(9000))
        alice.store("large", secret, "append")
        self.assertIn("too large", alice.store("huge", bytes(1 << 20) + secret))
        expect(3)
        alice.ask("delete small")
        expect(2)

        connections = observer.stat("curr_connections")
        alice.send("set unfinished 0 0 1000", secret)
        alice.close()
        wait_until(lambda: observer.stat("curr_connections") < connections)
        expect(0)
        self.assertIsNone(server.connect().get("large"))
        wait_until(lambda: observer.stat("curr_items") == 0)


if __name__ == "__main__":
    unittest.main()
