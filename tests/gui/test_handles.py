"""The handles of joints and points, and picking among instances, by real pointer and key input."""

from xml.etree import ElementTree

from driver import App, WindowCase, wait_for
from harness import main

SCENE = """<orrery>
  <model name="arm" shape="box" size="3 0.5 0.5" position="-2 0 0">
    <joint name="swing" pivot="-1.4 0 0" low="-60" high="60"/>
    <controller name="hand" drives="chain" tip="1.5 0 0"/>
    <point name="goal" position="-1.4 -2.9 0"/>
  </model>
  <model id="post" name="Post" definition="true" shape="box" position="0 3 0">
    <model name="cap" shape="sphere" position="0 0 1"/>
  </model>
  <model name="posts" instance-of="post" count="2" position="3 -2 0" spacing="2.5 0 0" rotation="0 0 90"/>
</orrery>"""


class Handles(WindowCase):
    def setUp(self):
        super().setUp()
        self.app = App(self.desktop, self.write("scene.orrery", SCENE))

    def read(self, name, attribute, default="0"):
        node = ElementTree.fromstring(self.app.probe("xml")).find(f".//*[@name='{name}']")
        return [float(part) for part in node.get(attribute, default).split()]

    def drag_by(self, name, dx, dy, release=True):
        x, y = self.app.locate(name)
        self.app.drag((x, y), (x + dx, y + dy), release=release)

    def expect_card(self, words):
        self.app.wait(f"a card that says {words}", lambda status: words in status["card"])

    def test_joint_and_point(self):
        app = self.app
        app.click("model:arm")

        app.xdotool("keydown", "ctrl")
        self.drag_by("grip:swing:value", -10, -50)
        app.xdotool("keyup", "ctrl")
        value = wait_for("the joint to turn", lambda: self.read("swing", "value")[0])
        self.assertEqual((value > 0, value % 15), (True, 0))
        app.keys("ctrl+z")
        wait_for("one step of undo", lambda: self.read("swing", "value") == [0])

        self.drag_by("grip:swing:high", 30, 30, release=False)
        self.expect_card("Upper limit")
        wait_for("the limit to move", lambda: self.read("swing", "high")[0] < 60)
        app.keys("Escape")
        app.xdotool("mouseup", 1)
        wait_for("the limit to go back", lambda: self.read("swing", "high") == [60])

        app.point_at("grip:goal:point")
        self.expect_card("Out of reach")
        self.drag_by("grip:swing:low", -80, 20, release=False)
        app.type("-100\n")
        app.xdotool("mouseup", 1)
        wait_for("the typed limit", lambda: self.read("swing", "low") == [-100])
        app.click("grip:goal:point")
        self.expect_card("Within reach")
        app.type("gz1\n")
        wait_for("the point to rise", lambda: self.read("goal", "position") == [-1.4, -2.9, 1])

    def test_instances(self):
        app = self.app
        app.click("model:posts[1]/cap")
        app.wait("the row", lambda status: status["selected"] == ["posts"])
        x, y = app.locate("model:posts[1]/cap")
        app.click((x - 6, y + 4))
        app.wait("the part", lambda status: status["selected"] == ["Post/cap"])

        # The instance is turned, so the world's Y is the definition's X.
        app.type("gy1\n")
        wait_for("the definition to change", lambda: self.read("cap", "position") == [1, 0, 1])


main()
