"""Running and debugging in the window."""

from driver import App, WindowCase, model_in, wait_for
from harness import main

LAMP = """<orrery>
  <simulation until="3600"/>
  <coupling from="lamp" from-port="light" to="eye" to-port="light"/>
  <model name="lamp" id="lamp">
    <port name="cut" direction="input"/><port name="light" direction="output"/>
    <variable name="flashes" type="integer"/>
    <state name="off" id="off"/><state name="on" id="on" color="#e69f00"/>
    <transition from="off" to="on" after="1s" action="flashes += 1; out.light = flashes"/>
    <transition from="on" to="off" after="2s"/>
    <transition from="on" to="off" on="input" port="cut"/>
  </model>
  <model name="eye" id="eye" position="3 0 0">
    <port name="light" direction="input"/><transition on="input" port="light"/>
  </model>
</orrery>"""

CART = """<orrery><model name="cart">
  <port name="push" direction="input"/>
  <variable name="speed" type="real"/><variable name="inputs" type="integer"/>
  <transition on="input" port="push" into="speed" action="inputs += 1"/>
  <flow of="position.x" rate="speed"/>
  <key key="Right" port="push" press="2" release="0"/>
</model></orrery>"""

DEADLOCK = """<orrery><channel name="a" id="a"/><channel name="b" id="b"/>
  <model name="left"><state name="choosing" id="l0"/><state name="sending" id="l1"/><state name="home" id="l2"/>
    <transition from="l0" to="l1"/><transition from="l0" to="l2"/>
    <transition from="l1" to="l0" on="send" channel="a"/><transition from="l2" to="l0" on="receive" channel="b"/>
  </model>
  <model name="right" position="3 0 0"><state name="sending" id="r0"/><state name="listening" id="r1"/>
    <transition from="r0" to="r1" on="send" channel="b"/><transition from="r1" to="r0" on="receive" channel="a"/>
  </model>
</orrery>"""

SHOPS = """<orrery><model name="shop" count="3">
  <variable name="left" type="integer" initial="4 - index"/><variable name="share" type="real"/>
  <state name="open" id="open"/><state name="selling" id="selling"/>
  <transition from="open" to="selling" after="1s"/>
  <transition from="selling" to="open" after="0.5s" action="left -= 1; share = 10 / left"/>
</model></orrery>"""

LOOP = """<orrery><model name="valve"><state name="filling" id="a"/><state name="full" id="b"/>
  <state name="over" id="c"/>
  <transition from="a" to="b" after="2s"/><transition from="b" to="c"/><transition from="c" to="b"/>
</model><simulation patience="1000"/></orrery>"""

CLOCK = """<orrery><simulation budget="1"/>
  <model name="clock"><variable name="x" type="real"/><transition after="1s" action="x = uniform(0, 1)"/></model>
</orrery>"""


class Debugger(WindowCase):
    def open(self, text):
        path = self.folder / "scene.orrery"
        path.write_text(text, encoding="utf-8")
        self.app = App(self.desktop, path, env={"GTK_A11Y": "test"})
        return self.app

    def rests_at(self, time):
        return self.app.wait(time, lambda status: status["time"] == time and not status["running"])

    def reads(self, name, *expected):
        """Waits for a list of the debugger to have rows that start like these."""
        def has_all():
            rows = self.app.probe(f"readouts:{name}") or []
            return all(any(row[:len(wanted)] == wanted for row in rows) for wanted in expected)
        wait_for(f"{expected} in {name}", has_all)

    def test_breakpoints_watches_and_inputs(self):
        app = self.open(LAMP)
        app.click("row:lamp")
        app.keys("ctrl+shift+b")
        app.type("flashes % 100 == 2\n")
        app.keys("ctrl+shift+w")
        app.type("flashes * 10\n")
        app.keys("Escape", "ctrl+s")
        app.wait("the save", lambda status: "•" not in status["title"])

        app.click("Run")
        self.rests_at("00:00:04:000")
        app.locate("Stopped: lamp, when flashes % 100 == 2")
        self.reads("watches", ["flashes * 10", "20"])
        self.reads("options", ["on → off", "", "Waits another 2 s"], ["on → off", "", "No input on “cut”"])
        app.keys("ctrl+shift+Return")
        self.rests_at("00:05:04:000")
        app.keys(*["bracketright"] * 9, "shift+space")
        self.rests_at("00:00:04:000")
        app.keys("Left")
        self.reads("values", ["flashes", "1", "", 1])

        app.click("Sequence")
        lines = wait_for("the diagram", lambda: app.probe("sequence"))
        self.assertEqual(lines[0], ["00:00:01:000", "lamp", "light: 1"])
        self.assertEqual([fault for fault in app.probe("audit") if not fault.endswith("has no entry")], [])
        app.click("line:0")
        self.rests_at("00:00:01:000")
        app.click("Send")
        self.reads("values", ["State", "off", "Just entered"])

        for name in ("lamp.orrun", "lamp.log"):
            app.activate("export-file", self.folder / name)
            app.locate(f"Exported {name}")
        self.assertIn("light", (self.folder / "lamp.log").read_text(encoding="utf-8"))
        app.click("Reset the Run (Ctrl+Backspace)")
        self.assertNotIn("•", app.wait("the reset", lambda status: not status["has_run"])["title"])
        app.activate("open-file", self.folder / "lamp.orrun")
        app.wait("the recording", lambda status: status["has_run"] and status["rows"] > 0 and not status["busy"])
        app.quit()

    def test_keys_drive_a_model(self):
        app = self.open(CART)
        app.click("row:cart")
        app.click("Run")
        app.locate("Right: push")
        app.xdotool("keydown", "Right")
        app.wait("the cart to move", lambda status: model_in(status, "cart")["position"][0] > 2)
        app.xdotool("keyup", "Right")
        status = app.wait("the cart to stop", lambda status: model_in(status, "cart")["values"]["speed"] == 0)
        self.assertEqual((model_in(status, "cart")["values"]["inputs"], status["direction"]), (2, 1))

        app.xdotool("keydown", "Right")
        app.wait("the press", lambda status: model_in(status, "cart")["values"]["inputs"] == 3)
        app.click("Search")
        app.wait("the lost focus to release it", lambda status: model_in(status, "cart")["values"]["speed"] == 0)
        app.xdotool("keyup", "Right")
        app.quit()

    def test_deadlock_and_a_way_round_it(self):
        app = self.open(DEADLOCK)
        app.keys("space")
        app.locate("containing:eadlock")
        app.click("Show")
        app.wait("the waiting transition", lambda status: status["selection"].startswith("left/"))
        self.reads("options", ["sending → choosing", "", "No partner receives on “a”"])
        app.click("Previous Event (Left)")
        self.reads("options", ["choosing → sending", "", "Enabled"], ["choosing → home", "", "Enabled"])
        app.click("Take")
        self.reads("options", ["home → choosing", "", "Meets right on “b”"])
        app.quit()

    def test_fault_leads_to_the_copy_that_failed(self):
        app = self.open(SHOPS)
        app.keys("ctrl+4", "ctrl+shift+Return")
        self.rests_at("00:00:03:000")
        self.reads("states", ["shop[0]", "open"], ["shop[1]", "open"], ["shop[2]", "selling"])
        app.click("Show")
        app.locate("Following shop[2]")
        app.click("Debugger")
        self.reads("options", ["selling → open", "", "The run failed here"])
        app.click("Previous Copy of This Model")
        app.click("Previous Copy of This Model")
        app.activate("go-to", "2s")
        self.reads("values", ["share", "3.33333"])
        app.quit()

    def test_loop_is_shown_in_the_machine(self):
        app = self.open(LOOP)
        app.keys("ctrl+shift+Return")
        app.click("Show")
        app.locate("box:over")
        app.wait("the cycle", lambda status: len(status["selected"]) == 2 and status["time"] == "00:00:02:000")
        app.quit()

    def test_raising_the_budget_runs_further(self):
        app = self.open(CLOCK)
        app.keys("ctrl+shift+Return")
        app.click("Show")
        first = app.wait("the budget", lambda status: status["selection"] == "simulation")
        app.type("2\n")
        app.keys("ctrl+s")
        self.rests_at(first["time"])
        wait_for("the notice to go", lambda: not app.probe("containing:Raise the budget"))
        app.keys("ctrl+shift+Return")
        app.locate("containing:Raise the budget")
        self.assertGreater(app.status()["rows"], 1.5 * first["rows"])
        app.quit()

    def test_half_a_screen_is_wide_enough_to_run(self):
        app = self.open(LAMP)
        app.xdotool("windowsize", app.window, 960, 700)
        wait_for("the header to give way", lambda: not app.probe("Export"))
        app.xdotool("windowsize", app.window, 960, 700)
        wait_for("the window to shrink", lambda: app.probe("bounds:header")[2] <= 960)
        app.click("Run")
        app.wait("the run", lambda status: status["has_run"])
        app.quit()

    def test_refusal_leads_to_the_node(self):
        app = self.open('<orrery><model name="m"><transition after="soon"/></model></orrery>')
        app.click("Run")
        app.locate("containing:The models cannot run")
        app.click("Show")
        app.wait("the transition", lambda status: status["selection"].startswith("m/"))
        app.fill("after", "1s\n")
        app.keys("ctrl+s", "ctrl+Return")
        app.wait("the run", lambda status: status["has_run"] and "•" not in status["title"])
        self.assertIsNone(app.probe("containing:The models cannot run"))
        app.quit()


if __name__ == "__main__":
    main()
