"""Contacts, measuring and the view of a tree, by real pointer and key input."""

from driver import App, WindowCase, wait_for
from harness import main

SCENE = """<orrery>
  <model name="crate" shape="box" size="2 2 1" position="-3 0 0" color="#6080c0"/>
  <model name="ball" shape="sphere" size="1 1 1" position="3 0 0" color="#6080c0"/>
</orrery>"""


class Contacts(WindowCase):
    def setUp(self):
        super().setUp()
        self.app = App(self.desktop, self.write("scene.orrery", SCENE))

    def select(self, name):
        self.app.click(f"model:{name}")
        self.app.wait(name, lambda status: status["selected"] == [name])

    def count_red(self):
        pixels = self.app.read_pixels("scene")
        return sum(red > 1.4 * max(green, blue) for red, green, blue in zip(pixels[::3], pixels[1::3], pixels[2::3]))

    def expect_gauge(self, name, condition):
        return wait_for(name, lambda: condition(text := self.app.probe("gauges")[name]) and [text])[0]

    def test_dragging_into_contact(self):
        app = self.app
        for name in ("crate", "ball"):
            self.select(name)
            app.click("collides")
        apart = self.count_red()

        app.drag("body:ball", "model:crate", release=False)
        contacts = wait_for("the contact", lambda: app.status()["frame"]["contacts"])
        self.assertEqual([contact["models"] for contact in contacts], [["crate", "ball"]])
        self.assertGreater(self.count_red(), apart + 3000)
        app.xdotool("mouseup", 1)
        app.point_at("body:crate")
        app.wait("the card", lambda status: "crate touches ball" in status["card"])

        app.keys("ctrl+z")
        app.wait("no contact", lambda status: status["frame"]["contacts"] == [])
        self.assertLess(self.count_red(), apart + 500)
        app.keys("ctrl+z", "ctrl+z")
        app.quit()

    def test_measuring_and_levels(self):
        app = self.app
        app.locate("model:crate")
        app.keys("m")
        self.expect_gauge("ends", lambda text: "measure from" in text)
        self.select("crate")
        self.select("ball")
        self.expect_gauge("distance", lambda text: text == "4.500 m")
        app.type("gx-4.25\n")
        self.expect_gauge("distance", lambda text: text == "250.0 mm")
        app.keys("ctrl+z")
        self.expect_gauge("distance", lambda text: text == "4.500 m")
        app.keys("Escape")
        self.expect_gauge("ends", lambda text: text == "")

        app.keys("shift+F4")
        self.expect_gauge("tree", lambda text: text.startswith("Level 1 of") and text.endswith(" 1 node"))
        root = app.read_pixels("scene")
        app.keys("braceright")
        self.expect_gauge("tree", lambda text: text.startswith("Level 2 of") and text.endswith(" nodes"))
        self.assertNotEqual(app.read_pixels("scene"), root)
        app.keys("braceleft")
        self.expect_gauge("tree", lambda text: text.startswith("Level 1 of"))
        app.keys("Escape")
        self.expect_gauge("tree", lambda text: text == "")
        app.quit()


if __name__ == "__main__":
    main()
