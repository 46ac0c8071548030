"""The model tree and the clipboard, by real pointer and key input."""

import xml.etree.ElementTree as ElementTree

from driver import App, WindowCase, model_in, wait_for
from harness import main

SCENE = """<orrery version="1">
  <model name="line" position="4 2 0" rotation="0 0 90">
    <model name="belt" position="1 0 0">
      <state name="idle"/><state name="busy"/><rule from="idle" to="busy"/>
    </model>
  </model>
  <model name="robot" position="-3 0 0"/>
</orrery>"""


def read(app):
    return ElementTree.fromstring(app.probe("xml"))


def outline(element):
    """Such as "a(b),c": the models, and those that they hold."""
    return ",".join(model.get("name") + (f"({inner})" if (inner := outline(model)) else "")
                    for model in element.findall("model"))


def expect(app, text):
    wait_for(text, lambda: outline(read(app)) == text)


class Tree(WindowCase):
    def test_build_and_rearrange(self):
        app = App(self.desktop, self.write("scene.orrery", SCENE))
        start = app.probe("xml")
        robot = model_in(app.status(), "robot")["position"]

        app.click("Add (Shift+A)")
        app.click("Sphere")
        app.locate("tree-name")
        app.type("ball\n")
        expect(app, "line(belt),robot,ball")
        app.drag("row:robot", "row:line")
        expect(app, "line(belt,robot),ball")
        for now, before in zip(model_in(app.status(), "line/robot")["position"], robot):
            self.assertAlmostEqual(now, before, 4)
        app.keys("ctrl+Up", "ctrl+d", "shift+Up", "ctrl+j")
        app.point_at("row:line/Group 1")
        app.xdotool("click", "--repeat", 2, "--delay", 60, 1)
        app.locate("tree-name")
        app.type("pair\n")
        expect(app, "line(pair(robot,robot 2),belt),ball")
        app.keys("alt+Left", "ctrl+shift+j")
        expect(app, "line(belt),robot,robot 2,ball")

        app.point_at("row:ball")
        app.click("eye:ball")
        app.click("lock:ball")
        wait_for("both toggles", lambda: read(app).find("model[@hidden='true'][@locked='true']") is not None)
        app.click("row:ball")
        app.keys("Delete")
        app.locate("containing:is locked")

        app.keys(*["ctrl+z"] * 11)
        wait_for("the start", lambda: app.probe("xml") == start)
        app.quit()

    def test_search_copy_and_delete(self):
        app = App(self.desktop, self.write("scene.orrery", SCENE))
        start = app.probe("xml")

        app.keys("ctrl+e")
        app.type("idl")
        wait_for("the matches", lambda: app.probe("tree") == ["line", "line/belt", "line/belt/idle", "line/belt/rule"])
        app.keys("ctrl+a", "ctrl+c", "Escape", "ctrl+v")
        app.locate("The clipboard holds nothing from Orrery")
        app.keys("ctrl+e")
        app.type("busy\n")
        app.keys("ctrl+e", "Escape", "shift+Up", "ctrl+c")
        app.click("row:robot")
        app.keys("ctrl+v")
        rule = wait_for("the paste", lambda: read(app).findall("model[@name='robot']/rule"))[0]
        states = [state.get("id") for state in read(app).findall("model[@name='robot']/state")]
        self.assertEqual([rule.get("from"), rule.get("to")], states)

        app.click("row:robot/busy")
        app.click("row:robot/busy", button=3)
        app.click("Delete")
        app.locate("Deleted “busy”, along with “idle → busy”")
        app.keys("ctrl+z")
        app.wait("it to be selected again", lambda status: status["selected"] == ["robot/busy"])
        app.keys("ctrl+z")
        wait_for("the start", lambda: app.probe("xml") == start)
        app.quit()


main()
