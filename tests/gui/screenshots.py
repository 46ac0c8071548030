"""Takes the manual's pictures of the real window: all of them, or those named."""

import shutil
import sys
import tempfile
from pathlib import Path

from driver import APP_PATH, App, Desktop
from harness import EXAMPLES, SOURCE

IMAGES = SOURCE / "docs" / "images"


def rest_pointer(app):
    app.xdotool("mousemove", 800, 20)


def window(app):
    app.click("model:top/cardreader")
    app.activate("go-to", "8.15s")
    rest_pointer(app)


def tree(app):
    app.drag("row:top/cashdispenser", "row:top/auth", release=False)


def scene(app):
    app.keys("ctrl+F9")
    app.click("model:top/auth/pinver")
    app.wait("the selection", lambda status: status["selected"])
    app.keys("q")
    x, y = app.locate("handle:z")
    app.drag((x, y), (x + 70, y - 20), release=False)


def machine(app):
    app.click("Machine")
    app.click("row:top/cardreader")
    app.activate("go-to", "3s")
    app.locate("box:card in")
    rest_pointer(app)


def couplings(app):
    app.click("row:top/auth/pinver")
    app.click("Couplings")
    app.activate("go-to", "8.15s")
    app.keys("alt+2")
    rest_pointer(app)


def expressions(app):
    app.click("row:top/cashdispenser")
    app.activate("add-binding")
    app.locate("Sets")
    app.type("out.cash / 100 + s")
    rest_pointer(app)


def inspector(app):
    app.click("row:top/auth/pinver")
    app.xdotool("keydown", "ctrl")
    app.click("row:top/auth/balancever")
    app.xdotool("keyup", "ctrl")
    rest_pointer(app)


def cells(app):
    space = app.status()["frame"]["models"][-1]["path"]
    app.activate("go-to", "2s")
    app.click(f"model:{space}:189")
    app.keys("alt+2")
    rest_pointer(app)


def debugger(app):
    app.click("model:top/cardreader")
    app.keys("ctrl+shift+w")
    app.type("since\n")
    app.keys("ctrl+shift+b")
    app.type('state == "ejecting"\n')
    app.keys("alt+4", "ctrl+shift+Return")
    app.locate("containing:Stopped")
    rest_pointer(app)


def take(stage, example="atm-log", style="light"):
    with tempfile.TemporaryDirectory() as folder:
        home = Path(folder)
        shutil.copytree(EXAMPLES, home / "Examples")
        (home / ".config/gtk-4.0").mkdir(parents=True)
        (home / ".config/gtk-4.0/settings.ini").write_text("[Settings]\ngtk-font-name=Cantarell 11\n")
        desktop = Desktop(home, size="1280x760", compositor=True)
        try:
            app = App(desktop, home / f"Examples/{example}.orrery")
            app.activate("style", style, path=APP_PATH)
            stage(app)
            app.screenshot(IMAGES / f"{stage.__name__}.png")
            desktop.run("mogrify", "-strip", "-define", "png:compression-level=9", IMAGES / f"{stage.__name__}.png")
        finally:
            desktop.close()


for picture in [(window,), (tree,), (scene,), (machine,), (couplings, "atm-log", "dark"), (expressions,), (inspector,),
                (cells, "bouncing-ball", "dark"), (debugger, "atm")]:
    if picture[0].__name__ in sys.argv[1:] or len(sys.argv) == 1:
        take(*picture)
