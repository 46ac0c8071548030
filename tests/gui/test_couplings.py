"""The coupling editor, the commands that make states from the log, and the Problems list."""

from xml.etree import ElementTree

from driver import App, WindowCase, model_in, wait_for
from harness import main

# Cadmium logs only what is put out.
LOG = "time;model_id;model_name;port_name;data\n1;1;source;out;7\n50;1;source;out;8\n100;1;source;out;7\n"
REPORTS = "time;model_id;model_name;port_name;data\n" + "".join(
    f"{i};1;till;;served: {i} & busy: {i % 2}\n" for i in range(12))
SCENE = """<orrery><log path="run.csv"/><model name="source" position="-3 0 0"/>
<model name="lamp"><state name="off"/><state name="lost"/></model></orrery>"""


def names(app, kind):
    return sorted(item["name"] for item in app.probe("diagram")["items"] if item["kind"] == kind)


def find_all(app, path):
    return ElementTree.fromstring(app.probe("xml")).findall(path)


def name_it(app, name):
    wait_for("the entry", lambda: app.probe("diagram")["editing"])
    app.type(name + "\n")
    wait_for("the name", lambda: f'name="{name}"' in app.probe("xml"))


class Couplings(WindowCase):
    def test_wire_up_a_log(self):
        self.write("run.csv", LOG)
        app = App(self.desktop, self.write("scene.orrery", SCENE))
        app.keys("ctrl+3")

        app.drag("out:source:out", "in:lamp:+")
        wait_for("a wire", lambda: names(app, "edge") == ["source:out>lamp:in"])
        app.drag("out:source:out", "in:lamp:in", release=False)
        wait_for("a refusal", lambda: "already" in app.probe("diagram")["refusal"])
        app.xdotool("mouseup", 1)
        app.double_click("in:lamp:in")
        name_it(app, "switch")
        self.assertEqual([each.get("to-port") for each in find_all(app, "coupling")], ["switch"])

        app.click("Events")
        app.click("event:1", button=3)
        app.click("containing:Where It Arrives: “lamp”")
        app.wait("the lamp to hear", lambda status: model_in(status, "lamp")["state"] == "switch 8")
        self.assertEqual([token["text"] for token in app.probe("diagram")["tokens"]], ["8"])
        app.click("event:0")
        wait_for("the earlier message", lambda: [token["text"] for token in app.probe("diagram")["tokens"]] == ["7"])

        app.click("box:lamp")
        app.keys("ctrl+shift+c")
        app.click("box:source")
        app.keys("ctrl+shift+v")
        wait_for("the appearance", lambda: len(find_all(app, "model[@name='source']/state")) == 3)
        app.keys("ctrl+z")

        app.click("containing:Problems (")
        wait_for("one problem", lambda: len(app.probe("problem-lines")) == 1)
        app.click("containing:“lost” is unreachable")
        app.wait("the jump", lambda status: status["selection"] == "lamp/lost")
        app.keys("ctrl+s")
        app.quit()

    def test_states_from_fields(self):
        self.write("run.csv", REPORTS)
        scene = self.write("scene.orrery", '<orrery><log path="run.csv"/><model name="till"/></orrery>')
        app = App(self.desktop, scene)
        app.click("row:till")
        app.keys("ctrl+2")
        app.click("Propose States from the Log…")
        wait_for("the dialog", lambda: app.xdotool("getactivewindow") != app.window)
        app.keys("alt+a")
        app.wait_for_window("Orrery$")
        app.activate("go-to", "5")
        app.wait("a state of the field", lambda status: model_in(status, "till")["state"] == "busy 1")

        app.double_click("edge:any state>busy 1")
        app.click("Field served")
        app.keys("End", "Return")
        wait_for("the picked condition", lambda: find_all(app, ".//rule[@expression='state.served == 11']"))

        app.click("Events")
        app.click("event:5", button=3)
        app.click("Add a Rule for served = 5")
        app.wait("the rule from the event", lambda status: len(find_all(app, ".//rule")) == 3)
        self.assertTrue(find_all(app, ".//rule[@expression='state.served == 5']"))

        app.double_click("edge:any state>busy 0")
        wait_for("the entry", lambda: app.probe("diagram")["editing"])
        app.type("out.dnoe == 1")
        wait_for("the misspelt port", lambda: "dnoe" in app.probe("expression")["underlined"])
        app.keys("Escape", "ctrl+s")
        app.quit()

    def test_build_from_nothing(self):
        app = App(self.desktop, self.write("scene.orrery", "<orrery/>"))
        app.keys("ctrl+3")
        app.double_click("spot:0 0")
        name_it(app, "pump")
        app.drag("out:pump:+", "spot:200 0")
        name_it(app, "tank")
        self.assertEqual(names(app, "edge"), ["pump:out>tank:in"])

        app.click("box:tank")
        app.keys("ctrl+j")
        wait_for("the group", lambda: len(find_all(app, ".//coupling")) == 2)
        app.keys("Escape")
        wait_for("its inside", lambda: names(app, "edge") == ["in:in>tank:in"])
        app.click("crumb:Whole scene")
        wait_for("the outside", lambda: "pump" in names(app, "box"))
        app.keys("Return")
        wait_for("the inside again", lambda: "tank" in names(app, "box"))
        app.click("edge:in:in>tank:in")
        app.keys("Delete")
        wait_for("the wire to go", lambda: not names(app, "edge"))

        app.click("out:in:in")
        app.keys("c", "Right", "Return")
        wait_for("a wire by keys", lambda: names(app, "edge") == ["in:in>tank:in"])
        app.keys("BackSpace")
        wait_for("the outside again", lambda: "pump" in names(app, "box"))
        app.keys("ctrl+s")
        app.quit()


if __name__ == "__main__":
    main()
