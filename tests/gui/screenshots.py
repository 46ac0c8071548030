"""Takes the manual's pictures of the real window: all of them, or those named."""

import shutil
import sys
import tempfile
import time
from pathlib import Path

from driver import APP_PATH, App, Desktop, wait_for
from harness import CLI, EXAMPLES, SOURCE
from town import follow_manual, make_town

IMAGES = SOURCE / "docs" / "images"
ARM = """<orrery>
  <camera name="side" target="0.4 0 1.3" heading="20" pitch="18" distance="11"/>
  <model name="robot" shape="box" size="0.3 0.3 2" color="#e8a33d">
    <joint name="shoulder" axis="0 1 0" value="20" low="-60" high="80"/>
    <controller name="hand" drives="chain" model="fore" tip="0 0 1.4"/>
    <point name="table" position="2.2 0 0.8"/>
    <point name="shelf" position="-1.9 0 1.9"/>
    <model name="foot" shape="sphere" size="0.6 0.6 0.6" position="0 0 -0.2"/>
    <model id="fore" name="forearm" shape="box" size="0.24 0.24 1.4" position="0 0 2">
      <joint name="elbow" axis="0 1 0" value="60" low="0" high="150"/>
    </model>
  </model>
</orrery>"""
CAMERAS = """<camera name="above" target="3.4 9.6 0" heading="-48" pitch="38" distance="49"/>
  <camera name="inspector" target="3.5 8.6 0.4" heading="-90" pitch="24" distance="13" field="19"/>
  """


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


def joints(app):
    app.click("model:robot/foot")
    app.keys("p")
    app.click("grip:shelf:point")
    app.wait("the card", lambda status: "reach" in status["card"])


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


def run_until(app, moment):
    app.activate("flat-out")
    app.wait("the run", lambda status: status["has_run"] and not status["running"] and not status["direction"])
    app.activate("go-to", moment)
    app.wait(moment, lambda status: status["time"] == moment and not status["running"])


def factory(app):
    run_until(app, "00:01:10:000")
    app.activate("next-camera")
    app.call("Activate", "zoom-timeline", "[<12.0>]", "{}")
    rest_pointer(app)


def city(app):
    app.click("Run")
    app.wait("the run", lambda status: status["time"] > "00:00:02")
    app.click("Pause")
    app.click("row:Town hall")
    rest_pointer(app)


def classes(app):
    app.fill("Search", "co")
    app.click("row:corner")
    app.activate("frame-selection")


def mapping(app):
    app.fill("Search", "cruis")
    app.click("row:cruising speed")


def collisions(app):
    app.keys("F8")
    wait_for("the whole run", lambda: "20 s" in app.probe("collisions")["summary"])
    app.click("collision:0")
    app.wait("the strike", lambda status: status["time"].startswith("00:00:03"))
    app.activate("next-camera")
    app.keys("Escape")
    rest_pointer(app)


def bounds(app):
    run_until(app, "00:01:10:000")
    for action in ("show-tree", "show-inspector", "show-bottom", "show-statistics", "show-bounds"):
        app.activate(action)
    app.activate("culling", "boxes")
    app.click("Views and Cameras")
    app.click("Culling and Statistics")
    app.click("Cull From “inspector”")
    rest_pointer(app)


def table(app):
    path = Path(app.desktop.env["HOME"]) / "yard.csv"
    path.write_text("Yard trial 3\nTime;Vehicle;x [mm];y [mm];Heading;Load\n" + "".join(
        f"{i // 2 / 4:.2f};{('cart', 'forklift')[i % 2]};{i * 112.5};{i % 2 * 3000 + i * i};{i * 4.5};{i // 5}\n"
        .replace(".", ",") for i in range(60)))
    app.activate("open-file", path)
    app.wait_for_window("^Map Columns$")


def export(app):
    run_until(app, "00:01:10:000")
    app.activate("export-like", ".mp4")
    app.window = app.wait_for_window("^Export$")
    app.fill("export-from", "1:00")
    app.fill("export-until", "1:30")
    app.locate("containing:901 frames")
    wait_for("the preview", lambda: not app.probe("spinner"))
    app.xdotool("mousemove", 640, 100)


def world(app):
    url = Path(app.desktop.env["HOME"]) / "Examples/city.world"
    app.activate("share")
    app.view(1, app.wait_for_window("^Share as a World$")).fill("person", "Driver\n")
    app.locate("1 online")
    app.desktop.start(CLI, "world", "join", url, "--own", "helicopter", "--until", "1h", "--name", "Pilot")
    app.click("row:car")
    app.click("Run")
    app.locate("Run by you")
    app.locate("Run by Pilot")
    wait_for("the toast to go", lambda: not app.probe("containing:You are simulating"))
    app.click("Who Is Here")
    app.locate("Hand Over")


def library(app):
    run_until(app, "00:10:00:000")
    app.click("Library")
    app.click("body:mill")
    time.sleep(3)  # for the thumbnails
    rest_pointer(app)


def painting(app):
    app.activate("show-bottom")
    app.keys("ctrl+5")
    app.locate("palette-button")
    rest_pointer(app)


def charts(app):
    run_until(app, "00:10:00:000")
    for action in ("show-bottom", "show-inspector"):
        app.activate(action)
    app.activate("show-editor", "charts")
    app.keys("ctrl+shift+f")
    app.locate("A parameter that is now 3")
    app.type("8\n")
    app.locate("containing:First difference at")
    wait_for("both runs", lambda: [len(chart["series"]) for chart in app.probe("charts") or []] == [2, 2])
    rest_pointer(app)


def verify(app):
    app.keys("F7")
    app.click("play-witness")
    app.locate("Leave")
    app.keys("End")
    app.locate("containing:Deadlock")
    rest_pointer(app)


def experiments(app):
    app.activate("show-bottom")
    app.activate("show-inspector")
    app.activate("add-experiment")
    app.choose("Vary a Parameter", "arrival_rate")
    app.fill("values-1", "0.1..0.4:0.05")
    app.choose("Vary a Parameter", "service_rate")
    app.fill("values-2", "0.5, 0.6")
    app.click("Start")
    app.locate("140 runs")
    rest_pointer(app)


def take(stage, example="atm-log", style="light"):
    with tempfile.TemporaryDirectory() as folder:
        home = Path(folder)
        shutil.copytree(EXAMPLES, home / "Examples")
        (home / "Examples/arm.orrery").write_text(ARM)
        (home / "Examples/culled.orrery").write_text((EXAMPLES / "factory.orrery").read_text().replace(
            "<camera", CAMERAS + "<camera", 1).replace('type="integer" value="3"', 'type="integer" value="4"', 1))
        (home / "Examples/struck.orrery").write_text((EXAMPLES / "robot-cell.orrery").read_text().replace(
            'value="1.7"', 'value="1.2"', 1).replace('until="120"', 'until="20"', 1))
        (home / ".config/gtk-4.0").mkdir(parents=True)
        (home / ".config/gtk-4.0/settings.ini").write_text("[Settings]\ngtk-font-name=Cantarell 11\n")
        desktop = Desktop(home, size="1280x760", compositor=True)
        try:
            if example == "town":
                follow_manual(make_town(home / "Examples/town.world"))
            app = App(desktop, home / "Examples" / ("town.world" if example == "town" else f"{example}.orrery"))
            app.activate("style", style, path=APP_PATH)
            stage(app)
            if stage is not world:
                wait_for("the picture to rest", lambda: not (picture := app.probe("picture")) or picture["at_rest"])
            app.screenshot(IMAGES / f"{stage.__name__}.png")
            desktop.run("mogrify", "-strip", "-define", "png:compression-level=9", IMAGES / f"{stage.__name__}.png")
        finally:
            desktop.close()


for picture in [(joints, "arm"),
                (export, "factory"), (experiments, "queue"), (library, "production-line"),
                (charts, "production-line"), (verify, "philosophers"), (painting, "life"),
                (window,), (tree,), (scene,), (machine,), (couplings, "atm-log", "dark"), (expressions,), (inspector,),
                (cells, "bouncing-ball-log", "dark"), (debugger, "atm"), (factory, "factory"), (bounds, "culled"),
                (city, "city"), (world, "city"), (collisions, "struck"), (table,),
                (classes, "town"), (mapping, "town", "dark")]:
    if picture[0].__name__ in sys.argv[1:] or len(sys.argv) == 1:
        take(*picture)
