"""Asking, verifying and monitoring properties in the window."""

from driver import App, WindowCase, model_in, wait_for
from harness import main

HOLDS, FAILS, UNKNOWN = range(3)

# Each looks before it enters, but in two steps.
STATION = """<orrery>
  <model name="cart" count="2">
    <state name="away" id="away"/><state name="near" id="near"/><state name="inside" id="inside"/>
    <transition from="away" to="near" after="1" guard="scene.cart[1 - index].state != inside"/>
    <transition from="near" to="inside" after="1"/>
    <transition from="inside" to="away" after="1"/>
  </model>
</orrery>"""


class Verifying(WindowCase):
    def test_asking_and_refuting(self):
        path = self.write("station.orrery", STATION)
        app = App(self.desktop, path)

        def answers(*expected):
            wait_for(f"the answers {expected}", lambda: (app.probe("verify") or {}).get("answers") == list(expected))

        app.locate("row:cart")
        app.keys("F7")
        answers(HOLDS)
        app.activate("ask", "always")
        answers()
        app.type("cart[0].state != inside || cart[1].state != inside")
        app.keys("F7")
        answers(FAILS)

        app.click("play-witness")
        app.keys("End")
        app.wait("both inside",
                 lambda status: all(model_in(status, f"cart[{i}]")["state"] == "inside" for i in (0, 1)))
        app.click("Leave")
        app.wait("the start", lambda status: status["time"] == "00:00:00:000")

        app.activate("run")
        app.click("go-to-sighting")
        app.wait("the violation", lambda status: status["time"] == "00:00:02:000" and not status["running"])
        app.keys("ctrl+s")
        wait_for("the save", lambda: '<property name="invariant" condition="cart[0]' in path.read_text())
        app.quit()


if __name__ == "__main__":
    main()
