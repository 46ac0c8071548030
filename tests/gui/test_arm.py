"""A two-joint arm and its machine, built from an empty document by pointer and keys, and then debugged."""

import math
import xml.etree.ElementTree as ElementTree

from driver import App, WindowCase, model_in, wait_for
from harness import main


class Arm(WindowCase):
    def items(self):
        return {item["name"]: item for item in self.app.probe("diagram")["items"]}

    def find(self, path):
        return ElementTree.fromstring(self.app.probe("xml")).find(path)

    def add_named(self, button, tag, name):
        self.app.click(button)
        wait_for(f"the new {tag}", lambda: self.find(f".//{tag}[@name='{tag}']") is not None)
        self.app.type(name + "\n")
        wait_for(name, lambda: self.find(f".//{tag}[@name='{name}']") is not None)
        self.app.click("Go Back")

    def add_link(self, name, joint):
        app = self.app
        app.activate("add-model", "box")
        wait_for("the box", lambda: self.find(".//model[@name='Box 1']") is not None)
        app.type(name + "\n")
        app.wait("its name", lambda status: status["selection"].endswith(name))
        app.fill("size", "4\t0.4\t0.4\n")
        self.add_named("Add a Joint", "joint", joint)

    def answer(self, text):
        wait_for("the entry", lambda: self.app.probe("diagram")["editing"])
        self.app.type(text + "\n")

    def build(self):
        app = self.app
        self.add_link("upper", "shoulder")
        app.fill("position", "0\t0\t0\n")
        self.add_link("fore", "elbow")
        app.keys("Escape", "alt+Right")
        app.wait("the nesting", lambda status: status["selection"] == "upper/fore")
        app.fill("position", "4\t0\t0\n")
        app.keys("Escape", "p")
        app.wait("the parent", lambda status: status["selection"] == "upper")
        self.add_named("Add a Controller", "controller", "lift")
        self.add_named("Add a Controller", "controller", "bend")
        self.assertEqual(self.find(".//controller[@name='bend']").get("joint"),
                         self.find(".//joint[@name='elbow']").get("id"))

        app.keys("ctrl+2")
        app.double_click("spot:-110 -40")
        self.answer("rest")
        app.drag("rim:rest", "spot:110 60")
        self.answer("reach")
        wait_for("the arrow", lambda: "rest>reach" in self.items())
        self.answer("after 1s / move(lift, -90, 2s); move(bend, 45, 1s)")
        app.drag("rim:reach", "box:rest")
        self.answer("[arrived(lift)] / trips += 1; move(lift, 0, 1s)")
        wait_for("the variable", lambda: self.find(".//variable[@name='trips']") is not None)
        self.assertFalse(any(item["faulty"] for item in self.items().values()))

    def test_build_run_break_and_step_back(self):
        app = self.app = App(self.desktop)
        app.keys("ctrl+n")
        app.wait("the empty scene", lambda status: status["frame"])
        self.build()

        app.click("edge:reach>rest")
        app.keys("b")
        wait_for("the red dot", lambda: self.items()["reach>rest"]["break"])
        app.click("Run")
        stopped = app.wait("the breakpoint", lambda status: status["time"] == "00:00:03:000" and not status["running"])
        wait_for("the lights", lambda: self.items()["rest"]["lit"] and self.items()["reach>rest"]["lit"])
        self.assertEqual(model_in(stopped, "upper")["values"]["trips"], 1)

        # The upper link stands on its pivot at (-2, 0, 0.2). The other's origin is 2 m past the elbow, and 0.2 m below.
        turn = math.radians(45)
        expected = [-2 + 2 * math.sin(turn) + 0.2 * math.cos(turn), 0, 4.2 + 2 * math.cos(turn) - 0.2 * math.sin(turn)]
        for found, wanted in zip(model_in(stopped, "upper/fore")["position"], expected):
            self.assertAlmostEqual(found, wanted, places=4)

        app.keys("Escape")
        wait_for("the arrow to be let go", lambda: not self.items()["reach>rest"]["selected"])
        app.keys("Left")
        before = app.wait("a step back", lambda status: model_in(status, "upper")["state"] == "reach")
        self.assertEqual(model_in(before, "upper")["values"]["trips"], 0)
        wait_for("the light to go back", lambda: self.items()["reach"]["lit"])


if __name__ == "__main__":
    main()
