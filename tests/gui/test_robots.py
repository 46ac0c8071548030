"""A URDF robot in the window: its sliders, its tool, and adding one to a scene."""

import math
from xml.etree import ElementTree

from driver import App, WindowCase, wait_for
from harness import main
from robots import ARM


class Robots(WindowCase):
    def setUp(self):
        super().setUp()
        self.file = self.write("bot.urdf", ARM)
        self.app = App(self.desktop, self.file)
        self.app.wait("the robot", lambda status: status["selected"] == ["bot"])

    def find(self, name):
        return ElementTree.fromstring(self.app.probe("xml")).find(f".//*[@name='{name}']")

    def read(self, joint):
        return float(self.find(joint).get("value", "0"))

    def test_posing(self):
        app = self.app
        x, y = app.locate("slider:shoulder")
        app.drag((x, y), (x - 200, y))
        wait_for("the lower limit", lambda: math.isclose(self.read("shoulder"), math.degrees(-3), abs_tol=0.1))
        app.keys("ctrl+z")
        wait_for("one step of undo", lambda: self.read("shoulder") == 0)

        app.drag((x, y), (x - 40, y), release=False)
        wait_for("the joint to move", lambda: self.read("shoulder") < 0)
        app.keys("Escape")
        app.point_at((x - 80, y))
        app.xdotool("sleep", 0.2, "mouseup", 1, "sleep", 0.2)
        app.keys("ctrl+shift+z")
        self.assertEqual((self.read("shoulder"), app.status()["selected"]), (0, ["bot"]))
        app.keys("Right", "Right")
        wait_for("a degree for each key", lambda: self.read("shoulder") == 2)
        app.keys("Left", "Left")

        app.fill("number:grip", "4 cm")
        wait_for("both fingers", lambda: self.read("grip") == 0.04 and math.isclose(self.read("other"), -0.09))

        x, y = app.locate("grip:arm:tool")
        app.drag((x, y), (x - 60, y + 10))
        wait_for("the tool to follow", lambda: math.dist(app.locate("grip:arm:tool"), (x - 60, y + 10)) < 3)
        app.keys("ctrl+z")
        wait_for("one step of undo", lambda: (self.read("shoulder"), self.read("elbow")) == (0, 0))
        app.drag((x, y), (x, y - 150), release=False)
        app.wait("the warning", lambda status: "Out of reach" in status["card"])
        app.keys("Escape")
        app.xdotool("mouseup", 1)
        wait_for("the arm to go back", lambda: self.read("elbow") == 0)

    def test_adding(self):
        self.app.activate("add-robot")
        self.app.answer_file_dialog("Add Robot", self.file)
        self.app.wait("the second robot", lambda status: status["selected"] == ["bot 2"])
        self.app.activate("undo")
        wait_for("one step of undo", lambda: self.find("bot 2") is None)


if __name__ == "__main__":
    main()
