"""Checks the JSON report of vault.c and others.c, on stdin."""

import json
import sys

report = json.load(sys.stdin)
domains = {domain["name"]: domain for domain in report.pop("domains")}
vault, log = domains["vault"], domains["log"]

assert report.pop("host_code") > 0
assert report.pop("trusted_code") > 0
assert report == {
    "version": 1,
    "program": sys.argv[1],
    "machine": sys.argv[2],
    "accepted": True,
    "kernel": "filtered",
    "untyped_calls": False,
    "incomplete": None,
}, report

assert vault["calls_out"] == [
    {"name": "audit", "sites": 3, "callers": ["each", "unlock"]},
    {"name": "notify", "sites": 1, "callers": ["unlock"]},
    {"name": "rand", "sites": 1, "callers": ["hash"]},
    {"name": "trace", "sites": 1, "callers": ["unlock"]},
], vault["calls_out"]
assert vault["calls_across"] == [
    {"domain": "log", "name": "record", "sites": 1, "callers": ["unlock"]}
]
assert vault["indirect_calls"] == [{"name": "each", "sites": 2}]
assert [(e["name"], e["size"] > 0) for e in vault["entries"]] == [("each", True), ("unlock", True)]
assert [(h["name"], h["size"] > 0) for h in vault["helpers"]] == [("hash", True), ("twice", False)]
assert vault["pointers_out"] == ["getpid"]
assert "puts" in vault["libc_calls_out"]

# key, uses and hooks, with some alignment; and printf dwarfs the domain's own code.
assert 5080 <= vault["own"]["data"] < 5080 + 64, vault["own"]
assert sum(e["size"] for e in vault["entries"]) < vault["own"]["code"] < vault["libc"]["code"]
assert vault["thread_locals"] >= 32
assert log["own"]["data"] == 4
assert log["calls_out"] == log["calls_across"] == log["indirect_calls"] == log["helpers"] == []
for domain in (vault, log):
    for kind in ("code", "data"):
        assert domain["own"][kind] + domain["libc"][kind] <= domain["mapped"][kind]
