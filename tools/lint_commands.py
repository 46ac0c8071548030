"""Prints a build's compile_commands.json as clang-tidy should see it.

Without the precompiled headers, a missing #include is an error again. A source that several programs share is listed
once, or it would be analysed once for each.
"""

import json
import re
import sys
from pathlib import Path


def main(database: Path) -> None:
    entries = {entry["file"]: entry for entry in json.loads(database.read_text(encoding="utf-8"))}
    for entry in entries.values():
        entry["command"] = re.sub(r" -fpch-preprocess| -include(-pch)? \S*pch-\S+", "", entry["command"])
    json.dump(list(entries.values()), sys.stdout)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
