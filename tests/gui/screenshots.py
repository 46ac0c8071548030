"""Takes the manual's pictures of the real window."""

import tempfile
from pathlib import Path

from driver import APP_PATH, App, Desktop
from harness import EXAMPLES, SOURCE

IMAGES = SOURCE / "docs" / "images"


def save(app, name):
    app.xdotool("mousemove", 400, 20)
    app.screenshot(IMAGES / name)
    app.desktop.run("mogrify", "-strip", "-define", "png:compression-level=9", IMAGES / name)


with tempfile.TemporaryDirectory() as home:
    desktop = Desktop(Path(home), size="1280x760", compositor=True)
    try:
        desktop.run("cp", "-r", EXAMPLES, Path(home) / "Examples")
        desktop.run("mkdir", "-p", Path(home) / ".config/gtk-4.0")
        (Path(home) / ".config/gtk-4.0/settings.ini").write_text("[Settings]\ngtk-font-name=Cantarell 11\n")
        window = App(desktop, Path(home) / "Examples/atm.orrery")
        window.click("model:top/cardreader")
        window.activate("go-to", "8.15s")
        save(window, "window.png")

        window.activate("style", "dark", path=APP_PATH)
        window.activate("open-file", Path(home) / "Examples/bouncing-ball.orrery")
        window.wait("the example", lambda status: status["title"].startswith("bouncing"))
        window.activate("go-to", "2s")
        window.keys("alt+2")
        save(window, "cells.png")
    finally:
        desktop.close()
