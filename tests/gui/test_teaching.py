"""Teaching a robot its poses, and shaping a vehicle's path, in the window."""

import math
from xml.etree import ElementTree

from driver import App, WindowCase, wait_for
from harness import main, run_cli


class Teaching(WindowCase):
    def overrides(self, model):
        root = ElementTree.fromstring(self.app.probe("xml"))
        return [each.get("value") for each in root.findall(f"model[@name='{model}']/override")]

    def test_teaching(self):
        path = self.folder / "cell.orrery"
        run_cli("new", "-o", path, "--do=component robot_type /", "--do=append vehicle_type robot")
        app = self.app = App(self.desktop, path)
        app.click("row:robot")
        app.wait("the robot", lambda status: status["selected"] == ["robot"])

        x, y = app.locate("grip:arm:tool")
        app.drag((x, y), (x + 20, y - 25))
        wait_for("the tool to follow", lambda: math.dist(app.locate("grip:arm:tool"), (x + 20, y - 25)) < 3)
        tilt = app.locate("grip:arm:tilt")
        app.drag(tilt, (tilt[0] + 20, tilt[1]))
        wait_for("the tool to tilt", lambda: app.locate("grip:arm:tilt")[0] > tilt[0] + 10)
        app.click("teach:pick")
        wait_for("the pose", lambda: math.dist(app.locate("grip:pick:pose"), (x + 20, y - 25)) < 3)
        taught = self.overrides("robot")
        app.click("go-to:drop")
        wait_for("the arm", lambda: math.dist(app.locate("grip:arm:tool"), app.locate("grip:drop:pose")) < 2)

        x, y = app.locate("grip:pick:pose")
        app.drag((x, y), (x - 40, y + 220), release=False)
        app.wait("the warning", lambda status: "Out of reach" in status["card"])
        app.xdotool("mouseup", 1)
        app.keys("ctrl+z")
        wait_for("one step of undo", lambda: self.overrides("robot") == taught)

        app.fill("pose:pick", "load")
        app.keys("Return")
        wait_for("its uses to follow", lambda: "move(arm, load)" in app.probe("xml"))

        app.click("row:vehicle")
        app.wait("the vehicle", lambda status: status["selected"] == ["vehicle"])
        x, y = app.locate("grip:route:midway")
        app.drag((x, y), (x, y + 60))
        wait_for("a fifth point", lambda: [route.count("(") for route in self.overrides("vehicle")] == [5])


if __name__ == "__main__":
    main()
