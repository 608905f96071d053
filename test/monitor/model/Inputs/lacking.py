"""lacking.py CHECKOUT FOLDER: takes checks out of the monitor, one at a time."""

import shutil
import subprocess
import sys
from pathlib import Path

MUTANTS = [
    ("granule.c", "platform_scrub(page, tag);", ""),
    ("granule.c", "platform_scrub(platform_map(pa, gpi), 0);", ""),
    ("granule.c", "if (granule->link)", "if (false)"),
    ("gpt.c", "realm->stale_gpt = true;", ";"),
    ("gpt.c", "set(realm, number, pa, DMI_GPI_NORMAL);", ""),
    ("dtt.c", "old != dtt_invalid(HIVE_PAGE_SHARED)", "dtt_is_valid(old)"),
    ("sweep.c", "realm->stale_dtt |= realm->running != 0;", ""),
    ("image.c", "!is_allowed(page)", "!is_allowed(page) && va == 1"),
    ("image.c", "!is_trusted(realm, entries[i])", "false"),
    ("thread.c", "thread->state == THREAD_RUNNING ||", ""),
    ("thread.c", "fill_words(context, 0, CONTEXT_WORDS);", ""),
    ("service.c", "thread->context.pstate &= PSTATE_FLAGS_AND_DIT;", ""),
    ("service.c", "registers, HIVE_EXIT_VALUES)", "registers, HIVE_EXIT_VALUES + 1)"),
    ("trap.c", "if (is_trusted(realm, context->pc))", "if (true)"),
]


def main(checkout: Path, folder: Path) -> None:
    for name in ("monitor/abi", "monitor/core"):
        shutil.copytree(checkout / name, folder / name, dirs_exist_ok=True)
    build = ["sh", str(Path(__file__).with_name("build.sh")), str(checkout)]
    program = str(folder / "model")
    for name, check, rest in MUTANTS:
        file = folder / "monitor/core" / name
        text = file.read_text()
        assert text.count(check) == 1, check
        file.write_text(text.replace(check, rest))
        subprocess.run([*build, program, str(file.parent)], check=True)
        file.write_text(text)
        errors = subprocess.run([program, "1", "10"], capture_output=True, check=False).stderr
        is_caught = b"this does not hold" in errors or b"Sanitizer" in errors
        print("caught" if is_caught else "MISSED", name, check, flush=True)


main(Path(sys.argv[1]), Path(sys.argv[2]))
