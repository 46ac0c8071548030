"""Definitions, parameters and transitions in the window."""

import xml.etree.ElementTree as ElementTree

from driver import App, WindowCase, wait_for
from harness import main

SCENE = """<orrery><parameter name="gap" value="2" unit="m"/>
  <model name="stage">
    <port name="job" direction="input"/><port name="done" direction="output"/>
    <state name="idle"/><state name="busy"/><state name="lost"/>
    <transition from="idle" to="busy" after="delay"/><transition from="idle" to="lost"/>
    <transition from="lost" to="idle"/>
    <parameter name="delay" value="3" unit="s"/>
  </model>
</orrery>"""


class Components(WindowCase):
    def setUp(self):
        super().setUp()
        self.app = App(self.desktop, self.write("scene.orrery", SCENE))

    def value(self, path, attribute):
        node = ElementTree.fromstring(self.app.probe("xml")).find(path)
        return None if node is None else node.get(attribute)

    def becomes(self, path, attribute, expected):
        wait_for(f"{path} to have {attribute}={expected}", lambda: self.value(path, attribute) == expected)

    def items(self):
        return {item["name"]: item for item in self.app.probe("diagram")["items"]}

    def test_parameters_and_replicas(self):
        app = self.app
        before = app.probe("xml")
        app.fill("parameter:gap", "25 cm\n")
        self.becomes("parameter", "value", "0.25")
        app.fill("seed", "7\n")
        self.becomes("simulation", "seed", "7")
        app.keys("ctrl+z", "ctrl+z")
        wait_for("both to be undone", lambda: app.probe("xml") == before)

        app.click("stage")
        app.activate("make-definition")
        app.locate("Instance")
        app.fill("parameter:delay", "1 + index\n")
        self.becomes("model[@name='stage']/override", "value", "1 + index")
        self.assertEqual(self.value("model[@name='stage_type']/parameter", "value"), "3")
        app.keys("alt+BackSpace")
        self.becomes("model[@name='stage']/override", "value", None)

        app.activate("replicate")
        self.becomes("model[@name='stage']", "count", "3")
        app.type("4\n")
        app.locate("×4")
        app.wait("four replicas", lambda status: len(status["frame"]["models"]) == 4)
        app.keys("ctrl+3")
        app.drag("out:stage:done", "in:stage:job")
        self.becomes("coupling", "to-index", "index + 1")

    def test_labels_keys_and_culprits(self):
        app = self.app
        app.click("stage")
        app.activate("add-key")
        self.becomes(".//key", "port", "job")
        app.keys("space")
        self.becomes(".//key", "key", "space")

        app.keys("ctrl+2")
        app.drag("rim:busy", "box:idle")
        wait_for("the entry", lambda: app.probe("diagram")["editing"])
        app.type("free?")
        app.locate("Adds the input “free”")
        app.keys("alt+h")
        app.locate("Adds the channel “free”")
        app.type(" [dealy > 1]\n")
        self.becomes("channel", "name", "free")
        wait_for("the fault", lambda: self.items()["busy>idle"]["faulty"])
        app.keys("Delete")

        app.click("Run")
        wait_for("the cycle", lambda: {name for name, item in self.items().items() if item["blamed"]}
                 == {"idle>lost", "lost>idle"})

    def test_taking_a_transition_by_hand(self):
        app = self.app
        app.fill("parameter:gap", "3\n")
        app.click("stage")
        app.keys("ctrl+2")
        app.double_click("edge:idle>busy")
        wait_for("the entry", lambda: app.probe("diagram")["editing"])
        app.type("[gap > 2]\n")
        self.becomes(".//transition", "guard", "gap > 2")
        app.click("Run")
        wait_for("the first choice", lambda: self.items()["busy"]["lit"] and not app.status()["running"])
        app.click("Previous Event (Left)")
        wait_for("the other", lambda: self.items()["idle>lost"]["ready"])
        app.click("edge:idle>lost", button=3)
        app.click("Take It Now")
        wait_for("it to be taken", lambda: self.items()["lost"]["lit"])


if __name__ == "__main__":
    main()
