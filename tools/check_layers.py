"""Checks that each engine folder includes only folders of lower layers, and that none includes GTK."""

import re
import sys
from pathlib import Path

LAYERS = [
    {"base", "public"},
    {"expr", "geometry", "cells"},
    {"model", "collide"},
    {"trace"},
    {"sim", "visual"},
    {"study", "scene"},
    {"render", "diagram"},
    {"formats", "world"},
    {"project"},
    {"library"},
]
LEVELS = {folder: level for level, layer in enumerate(LAYERS) for folder in layer}
INCLUDE = re.compile(r'\s*#\s*include\s*([<"])([^>"]+)')
TOOLKIT = re.compile(r"(gtk|gdk|gsk)/|adwaita")

# Made by the build, and so in no folder.
GENERATED = {"orr-shaders.h", "orr-worlds.h"}


def judge(folder: str, quote: str, header: str) -> str | None:
    used = header.split("/")[0]
    if TOOLKIT.match(header):
        return "the engine must not use GTK"
    if used in LEVELS:
        if ".." in header or (used != folder and LEVELS[used] >= LEVELS[folder]):
            return f"{folder} must not use {header}"
    elif quote == '"' and header not in GENERATED:
        return f"{header} is not named from the engine's folder"
    return None


def find_faults(engine: Path) -> list[str]:
    faults = []
    for path in sorted(engine.rglob("*.[ch]")):
        folder = path.relative_to(engine).parts[0]
        if folder not in LEVELS:
            faults.append(f"{path}: {folder} is in no layer")
            continue
        for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1):
            if (match := INCLUDE.match(line)) and (fault := judge(folder, match[1], match[2])):
                faults.append(f"{path}:{number}: {fault}")
    return faults


if __name__ == "__main__":
    found = find_faults(Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).resolve().parents[1] / "engine")
    sys.exit("\n".join(found) if found else 0)
