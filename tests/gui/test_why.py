"""Asking why in the window."""

from driver import App, WindowCase, wait_for
from harness import main

SECOND_LANE = 56  # pixels below the ruler

LAMP = """<orrery><simulation until="9"/>
  <coupling from="lamp" from-port="light" to="eye" to-port="light"/>
  <model name="lamp" id="lamp">
    <port name="light" direction="output"/><variable name="flashes"/>
    <state name="off" id="off"/><state name="on" id="on"/>
    <transition from="off" to="on" after="1s" action="flashes += 1; out.light = flashes"/>
    <transition from="on" to="off" after="2s"/>
  </model>
  <model name="eye" id="eye" position="3 0 0">
    <port name="light" direction="input"/><state name="dark" id="dark"/><state name="dazzled" id="dazzled"/>
    <transition from="dark" to="dazzled" on="input" port="light" guard="value == 2"/>
  </model>
</orrery>"""


class Why(WindowCase):
    def chain(self, question):
        """The rows, once they are all there."""
        def find():
            answer = self.app.probe("why")
            return answer and not answer["busy"] and answer["rows"][0][1] == question and answer["rows"]
        return wait_for(question, find)

    def rests_at(self, time):
        return self.app.wait(time, lambda status: status["time"] == time and not status["running"])

    def test_from_a_lane_along_the_chain(self):
        app = self.app = App(self.desktop, self.write("lamp.orrery", LAMP))
        app.wait("the scene", lambda status: status.get("frame"))
        app.activate("flat-out")
        self.rests_at("00:00:09:000")
        x, y = app.locate("time:6s")
        app.click((x, y + SECOND_LANE), button=3)
        app.click("Why?")
        rows = self.chain("Why is “eye” in “dazzled”?")
        self.assertEqual([row[0][6:8] for row in rows[1:]], ["04", "04", "03", "01", "00"])
        self.assertEqual(rows[1][2], "It got 2 on “light”, which “lamp” sent on “light”")

        app.keys("Down", "Down", "Right")
        self.rests_at("00:00:04:000")
        wait_for("the side cause",
                 lambda: app.probe("why")["rows"][3][:2] == ["00:00:01:000", "Its actions read flashes = 1"])
        app.keys("Down")
        self.rests_at("00:00:01:000")
        app.keys("Left", "Left")
        wait_for("the chain as it was", lambda: app.probe("why")["rows"] == rows)

        app.activate("show-debugger")
        app.click("flashes", button=3)
        app.click("Why?")
        self.assertEqual(self.chain("Why is flashes of “lamp” 2?")[1][0], "00:00:04:000")

        app.activate("reset-run")
        wait_for("a warning", lambda: "earlier run" in app.probe("why")["note"])
        app.quit()


if __name__ == "__main__":
    main()
