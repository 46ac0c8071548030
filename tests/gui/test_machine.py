"""The machine editor, by real pointer and key input."""

import xml.etree.ElementTree as ElementTree

from driver import App, WindowCase, wait_for
from harness import main


class Machine(WindowCase):
    def open(self, model):
        self.app = App(self.desktop, self.copy_example("atm-log"))
        self.model = model
        self.app.click("Machine")
        self.app.click("Choose the Model")
        self.app.locate("containing:4 states")
        self.app.type(model + "\n")
        return self.app

    def items(self):
        return {item["name"]: item for item in self.app.probe("diagram")["items"]}

    def element(self):
        return ElementTree.fromstring(self.app.probe("xml")).find(f".//model[@name='{self.model}']")

    def parts(self, tag):
        return [part.attrib for part in self.element().findall(tag)]

    def answer(self, text):
        wait_for("the entry", lambda: self.app.probe("diagram")["editing"])
        self.app.type(text + "\n")

    def test_draw_a_machine(self):
        app = self.open("auth")
        app.locate("No States Yet")

        # A click elsewhere just before must not count as one of the two.
        (x0, y0), (x1, y1) = app.locate("spot:200 90"), app.locate("spot:-200 0")
        app.xdotool("mousemove", "--window", app.window, x0, y0, "click", 1,
                    "mousemove", "--window", app.window, x1, y1, "click", "--repeat", 2, "--delay", 40, 1)
        self.answer("free")
        app.drag("rim:free", "spot:100 0")
        self.answer("busy")
        wait_for("the name", lambda: "free>busy" in self.items())
        self.answer("in.account")
        wait_for("the rule", lambda: self.parts("rule")[0].get("port") == "account")
        self.assertEqual([(state["name"], state["at"]) for state in self.parts("state")],
                         [("free", "-200 0"), ("busy", "100 0")])
        self.assertEqual(self.parts("rule")[0]["direction"], "input")

        # Four customers come, and the first leaves it busy for good.
        wait_for("its count", lambda: self.items()["free>busy"]["badge"] == "1×")

        app.drag("rim:busy", "box:free")
        app.click("verdict")
        app.keys("Down", "Return")
        wait_for("the picked value", lambda: self.items()["busy>free"]["text"] == "in.verdict == 0")
        wait_for("the editor to close", lambda: not app.probe("diagram")["editing"])

        before = app.probe("xml")
        app.drag("box:busy", "spot:140 100", release=False)
        wait_for("the drag", lambda: self.items()["busy"]["at"] == [140, 100])
        app.keys("Escape")
        app.xdotool("mouseup", 1)
        wait_for("it to go back", lambda: self.items()["busy"]["at"] == [100, 0])
        self.assertEqual(app.probe("xml"), before)

        app.drag("edge:free>busy", "spot:-50 -80")
        wait_for("the bend", lambda: int(self.parts("rule")[0].get("bend", "0 0").split()[1]) > 50)
        app.drag("head:free>busy", "box:free")
        wait_for("the loop", lambda: "free>free" in self.items())
        app.drag("box:", "box:busy")
        wait_for("the first state", lambda: self.element().get("initial") == self.parts("state")[1]["id"])
        app.keys("ctrl+z", "ctrl+z", "ctrl+z")
        wait_for("three steps back", lambda: app.probe("xml") == before)

        app.drag("spot:-290 -50", "spot:190 90")
        app.keys("ctrl+d")
        wait_for("the copies", lambda: len(self.parts("state")) == len(self.parts("rule")) == 4)
        self.assertEqual(len({state["at"] for state in self.parts("state")}), 4)
        app.keys("Delete")
        wait_for("them to go", lambda: app.probe("xml") == before)

    def test_watch_and_use_keys(self):
        app = self.open("cardreader")
        wait_for("the first state", lambda: self.items().get("idle", {}).get("lit"))
        self.assertEqual(app.probe("diagram")["overlaps"], 0)
        app.activate("go-to", "3")
        wait_for("the card", lambda: self.items()["card in"]["lit"] and self.items()["idle>card in"]["lit"])
        wait_for("the flash to fade", lambda: not self.items()["idle>card in"]["glow"])
        wait_for("a flash in reverse", lambda: (app.activate("go-to", "3"), app.activate("go-to", "0"),
                                                self.items()["idle>card in"]["glow"])[-1])
        self.assertNotIn("•", app.status()["title"])

        app.keys("Down")
        app.wait("the selection", lambda status: status["selection"].endswith("/idle"))
        x, y = self.items()["idle"]["at"]
        app.keys("shift+Left", "shift+Left", "F2")
        self.answer("ready")
        wait_for("the new name", lambda: "ready" in self.items())
        self.assertEqual(self.parts("state")[0]["at"], f"{x - 20} {y}")
        app.keys("c", "Return")
        self.answer("in.eject")
        wait_for("the loop", lambda: self.items()["ready>ready"]["text"] == "in.eject")

        app.click("box:ejecting", button=3)
        app.click("Draw a Rule from Here")
        app.click("box:card in")
        self.answer("out.returned")
        wait_for("the rule from the menu", lambda: self.items()["ejecting>card in"]["text"] == "out.returned")

        x, y = app.locate("box:ready")
        app.click((x, y), button=4)
        wait_for("the zoom", lambda: app.probe("diagram")["zoom"] > 1)
        self.assertLessEqual(max(abs(a - b) for a, b in zip(app.locate("box:ready"), (x, y))), 1)


if __name__ == "__main__":
    main()
