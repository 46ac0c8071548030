"""A cart, a light beam and a thin fence, set up from an empty document by pointer and keys."""

import xml.etree.ElementTree as ElementTree

from driver import App, WindowCase, model_in, wait_for
from harness import main


class Colliders(WindowCase):
    def find(self, path):
        return ElementTree.fromstring(self.app.probe("xml")).find(path)

    def name_new(self, first_name, name, **rows):
        wait_for(first_name, lambda: self.find(f"model[@name='{first_name}']") is not None)
        self.app.type(name + "\n")
        self.app.wait("its name", lambda status: status["selection"] == name)
        for row, text in rows.items():
            self.app.fill(row, text.replace(" ", "\t") + "\n")

    def answer(self, text):
        wait_for("the entry", lambda: self.app.probe("diagram")["editing"])
        self.app.type(text)

    def complete(self, text, word):
        self.app.type(text)
        wait_for(word, lambda: self.app.probe("expression")["completion"] == word)
        self.app.keys("Tab")

    def build(self):
        app = self.app
        app.activate("add-model", "box")
        self.name_new("Box 1", "fence", size="0.01 3 1", position="3 0 0")
        app.activate("add-beam")
        self.name_new("Beam 1", "eye", position="1 0 0.5")
        self.assertFalse(app.probe("collides"))
        app.activate("add-model", "box")
        self.name_new("Box 1", "cart", position="-1 0 0")
        app.activate("add-flow")

        app.keys("ctrl+2")
        app.double_click("spot:-160 0")
        self.answer("rolling\n")
        app.drag("rim:rolling", "spot:160 0")
        self.answer("hit\n")
        wait_for("the arrow", lambda: self.find(".//model[@name='cart']/transition") is not None)
        self.answer("")
        self.complete("conta", "contact.")
        self.complete("b", "begins?")
        self.complete(" [value.o", "other")
        app.type(" == scene.fence] / reached = value.point.x\n")
        wait_for("the variable", lambda: self.find(".//variable[@name='reached']") is not None)
        self.assertEqual(self.find(".//model[@name='cart']/transition").get("on"), "contact")

    def run_to_the_end(self):
        self.app.activate("flat-out")
        return self.app.wait("the end", lambda status: status["has_run"] and not status["running"])

    def test_tick_run_move_and_run_again(self):
        app = self.app = App(self.desktop)
        app.keys("ctrl+n")
        app.wait("the empty scene", lambda status: status["frame"])
        self.build()

        app.click("row:cart")
        app.xdotool("keydown", "ctrl")
        app.click("row:fence")
        app.xdotool("keyup", "ctrl")
        app.click("collides")
        wait_for("both ticks", lambda: all(self.find(f"model[@name='{name}']").get("collides") == "true"
                                           for name in ("cart", "fence")))
        app.keys("Escape")
        app.click("stop-at-contact")
        self.assertEqual(self.run_to_the_end()["time"], "00:00:03:495")

        app.activate("reset-run")
        app.click("row:fence")
        app.fill("position", "5\t0\t0\n")
        self.assertEqual(model_in(app.status(), "cart")["position"], [-1, 0, 0])
        stopped = self.run_to_the_end()
        self.assertEqual((stopped["time"], model_in(stopped, "eye")["state"]), ("00:00:05:495", "clear"))


if __name__ == "__main__":
    main()
