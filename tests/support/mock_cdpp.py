"""A stand-in for CD++, which takes its options and logs one output a second up to the stop time."""

import os
import sys

SCRIPT = """#!{python}
import json, os, signal, subprocess, sys, time
options = {{word[:2]: word[2:] for word in sys.argv[1:]}}
manner = {manner!r}
pids = [os.getpid()]
if manner == "stubborn":
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    pids.append(subprocess.Popen(["sleep", "60"]).pid)
with open(__file__ + ".json", "w") as notes:
    json.dump({{"options": options, "pids": pids, "model": open(options["-m"]).read()}}, notes)
print("Loading models from", options["-m"], flush=True)
if manner == "failing":
    sys.exit("Exception: <no> such class")
with open(options["-l"], "w") as log:
    for second in range(int(options["-t"].split(":")[2]) + 1):
        print(f"Mensaje Y / 00:00:{{second:02}}:000 / court(0,0)(03) / out / {{second}}.0 para court(02)", file=log)
    log.flush()
    time.sleep(60 if manner == "stubborn" else 0)
"""


def make(path, manner="good"):
    """Writes the program. A "stubborn" one has a child, and neither ends nor heeds SIGTERM."""
    path.write_text(SCRIPT.format(python=sys.executable, manner=manner))
    path.chmod(0o755)
    return path


def is_alive(pid):
    try:
        with open(os.path.join("/proc", str(pid), "stat"), encoding="utf-8") as stat:
            return stat.read().rpartition(") ")[2][0] != "Z"
    except OSError:
        return False
