"""Prints "N passed, N failed" for the single cases in a Meson test log."""

import json
import sys
from pathlib import Path


def main(log: Path) -> None:
    passed = failed = skipped = 0
    retried: list[str] = []
    for line in log.read_text(encoding="utf-8").splitlines() if log.exists() else []:
        program = json.loads(line)
        cases = program.get("stdout", "").splitlines()
        skipped += sum(case.startswith("ok ") and "# SKIP" in case for case in cases)
        passed += sum(case.startswith("ok ") and "# SKIP" not in case for case in cases)
        retried += [case.removeprefix("# ") for case in cases if case.startswith("# second try")]
        failures = sum(case.startswith("not ok ") for case in cases)

        # A crash or a time-out reports no case of its own.
        failed += max(failures, program["result"] not in ("OK", "SKIP"))
    for note in retried:
        print(note)
    if skipped:
        print(f"{skipped} skipped")
    print(f"{passed} passed, {failed if log.exists() else 1} failed")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
