"""Selecting, transforming and looking around in the scene, by real pointer and key input."""

from xml.etree import ElementTree

from driver import App, WindowCase, wait_for
from harness import main

SCENE = """<orrery>
  <model name="a" position="-4 0 0"/>
  <model name="b" position="1 1 0" shape="sphere"/>
  <model name="c" position="4 -1 0"/>
  <model name="fixed" position="0 4 0" locked="true"/>
</orrery>"""
DEFAULTS = {"position": "0 0 0", "rotation": "0 0 0", "size": "1 1 1"}


class Scene(WindowCase):
    def setUp(self):
        super().setUp()
        self.app = App(self.desktop, self.write("scene.orrery", SCENE))

    def find(self, path):
        return ElementTree.fromstring(self.app.probe("xml")).find(path)

    def read(self, name, attribute="position"):
        return [float(part) for part in self.find(f"model[@name='{name}']").get(attribute, DEFAULTS[attribute]).split()]

    def expect(self, name, attribute, value):
        wait_for(f"{name} to have the {attribute} {value}", lambda: self.read(name, attribute) == value)

    def expect_selected(self, *names):
        self.app.wait(f"{names} to be selected", lambda status: sorted(status["selected"]) == list(names))

    def expect_view(self, name):
        return wait_for(f"the view {name}", lambda: (view := self.app.probe("viewport"))["name"] == name and view)

    def test_select_and_transform(self):
        app = self.app
        camera = app.status()["camera"]
        app.click("model:fixed")
        app.click("model:a")
        self.expect_selected("a")

        x, y = app.locate("handle:x")
        app.xdotool("keydown", "ctrl")
        app.drag((x, y), (x + 70, y + 30), release=False)
        app.wait("the amount", lambda status: status["card"].startswith("X  "))
        app.xdotool("mouseup", 1, "keyup", "ctrl")
        moved = self.read("a")
        self.assertEqual((moved[0] > -4, moved[0] % 0.5, moved[1:]), (True, 0, [0, 0]))
        self.assertEqual(app.status()["camera"], camera)
        app.keys("ctrl+z")
        self.expect("a", "position", [-4, 0, 0])

        for keys in ("gz2.5\n", "r90\n", "sx3\n", "gy7"):
            app.type(keys)
        self.expect("a", "position", [-4, 7, 2.5])
        app.keys("Escape")
        self.expect("a", "position", [-4, 0, 2.5])
        self.assertEqual((self.read("a", "rotation"), self.read("a", "size")), ([0, 0, 90], [1, 3, 1]))
        app.keys("shift+g")
        self.expect("a", "position", [-4, 0, 0])

        app.xdotool("keydown", "shift")
        app.click("model:c")
        app.xdotool("keyup", "shift")
        self.expect_selected("a", "c")
        app.type("r180\n")
        self.expect("c", "position", [-4, 0, 0])
        self.expect("a", "position", [4, -1, 0])

        app.click("Select Tool: drag a box around models")
        left, top, width, height = app.probe("bounds:area")
        app.drag((left + width - 10, top + 10), (left + 5, top + height - 50))
        self.expect_selected("a", "b", "c")
        app.click("model:b", button=3)
        for item in ("Arrange", "Distribute", "Distribute Along X"):
            app.click(item)
        self.expect("b", "position", [-0.5, 1, 0])

    def test_views_and_cameras(self):
        app = self.app
        app.click("knob:+x")
        self.assertEqual(self.expect_view("Right")["heading"], 90)
        app.keys("9")
        self.expect_view("Left")
        app.keys("7")
        self.expect_view("Top")
        app.click("model:b")
        self.expect_selected("b")

        app.activate("follow")
        before = self.expect_view("Following b")
        self.assertEqual(self.find("camera").get("orthographic"), "true")
        app.click("model:b")
        self.expect_selected("b")
        app.type("gx5\n")
        wait_for("the camera to follow", lambda: abs(app.probe("viewport")["eye"][0] - before["eye"][0] - 5) < 1e-3)
        app.keys("5", "ctrl+alt+0")
        wait_for("the camera's update", lambda: self.find("camera").get("orthographic") is None)

        app.keys("a", "w")
        start = self.expect_view("Walking")["eye"]
        app.xdotool("keydown", "s")
        wait_for("a step back", lambda: app.probe("viewport")["eye"][1] < start[1] - 0.5)
        app.xdotool("keyup", "s")
        self.assertAlmostEqual(app.probe("viewport")["eye"][2], 1.7)
        app.keys("Escape")
        self.assertEqual(self.expect_view("Perspective")["pitch"], 55)

        app.keys("shift+w")
        start = self.expect_view("Flying")["eye"]
        app.xdotool("keydown", "e")
        wait_for("it to rise", lambda: app.probe("viewport")["eye"][2] > start[2] + 0.5)
        app.xdotool("keyup", "e")
        risen = app.probe("viewport")["eye"]
        self.assertAlmostEqual(risen[1], start[1])
        app.xdotool("keydown", "w")
        wait_for("it to dive where it looks", lambda: app.probe("viewport")["eye"][1] > risen[1] + 0.5)
        app.xdotool("keyup", "w")
        app.keys("Return")
        end = self.expect_view("Perspective")["eye"]
        self.assertGreater(end[1], start[1] + 0.5)
        app.keys("a")

        left, top, width, height = app.probe("bounds:area")
        app.keys("ctrl+alt+4")
        wait_for("four views", lambda: app.probe("bounds:area")[2] < width * 0.6)
        app.click((left + width // 4, top + height * 6 // 10))
        self.expect_view("Front")
        x, y = app.locate("model:c")
        app.click((x, y + 6))
        self.expect_selected("c")
        app.keys("ctrl+alt+1")
        self.expect_view("Perspective")
        self.assertNotIn("CRITICAL", app.complaints())


main()
