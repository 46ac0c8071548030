"""The Cells page, by real pointer and key input."""

import xml.etree.ElementTree as ElementTree

from driver import App, WindowCase, wait_for
from harness import main


class CellsPage(WindowCase):
    def expect(self, path, attribute, values):
        wait_for(f"{path} to have {attribute} {values}", lambda: values == [
            node.get(attribute) for node in ElementTree.fromstring(self.app.probe("xml")).findall(f".//{path}")])

    def test_making_and_painting_a_space(self):
        app = self.app = App(self.desktop, self.write("empty.orrery", "<orrery/>"))
        app.locate("Cells")
        app.keys("ctrl+5")
        app.click("Blank")
        app.drag("spot:2 3", "spot:2 12")
        self.expect("cell-values", "values", ["10*1"])
        app.keys("ctrl+z")
        self.expect("cell-values", "values", [])

        app.keys("r", "shift+Down", "e", "Right", "Up", "Return")
        self.expect("cell-values", "at", ["(2,12)", "(3,12)"])
        app.fill("Value to Paint: a Number, ? or a Tuple", "4\n")
        app.click("Fill (F)")
        app.click("spot:3 12")
        self.expect("cell-values", "values", ["4", "4"])

        app.activate("add-cell-zone")
        app.click("Rectangle (R)")
        app.drag("spot:1 1", "spot:4 6")
        self.expect("cell-zone", "cells", ["(1,1)..(4,6)"])
        app.activate("link-cell-output")
        app.click("spot:5 7")
        self.expect("cell-link", "cell", ["(5,7)"])

        app.click("neighbours-button")
        app.click("Von Neumann")
        app.click("neighbour:self")
        self.expect("cell-space", "neighbours", ["(-1,0) (0,-1) (0,1) (1,0)"])
        app.keys("Escape")
        app.click("palette-button")
        app.click("Add a Range")
        self.expect("cell-color", "high", [None, "4", "5"])
        app.keys("Escape")

        app.fill("Cells along Each Coordinate", "8 x 8 x 2\n")
        self.expect("cell-zone", "cells", ["(1,1,0)..(4,6,1)"])
        app.click("spot:7 7")
        app.keys("Page_Up", "Return")
        self.expect("cell-zone", "cells", ["(1,1,0)..(4,6,1) (7,7,0)..(7,7,1)"])
        self.assertEqual(app.complaints(), "")

    def test_giving_rules_to_a_space_that_came_without(self):
        app = self.app = App(self.desktop, self.write(
            "m.ma", "[top]\ncomponents : s\n[s]\ndim : (1,3)\ninitialvalue : 5\ninitialrowvalue : 0 582\n"))
        app.activate("show-page", "problems")
        app.click("containing:the model has no rules")
        app.keys("ctrl+5")
        app.click("Give It Rules")
        self.assertEqual(sorted("258", key=lambda value: app.locate(f"Paint {value}")[0]), list("258"))
        wait_for("the problem to go", lambda: not app.probe("containing:the model has no rules"))


if __name__ == "__main__":
    main()
