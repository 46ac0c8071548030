"""Forks and comparisons in the window."""

from driver import App, WindowCase
from harness import main

CART = """<orrery><parameter name="speed" value="1" unit="m/s"/><parameter name="posts" type="integer" value="2"/>
  <simulation until="10"/><result name="reach" expression="cart.position.x" unit="m"/>
  <model name="cart"><flow of="position.x" rate="speed"/></model>
  <model name="post" count="posts" position="0 3 0" spacing="20 0 0"/>
</orrery>"""


def write_log(*values):
    return "".join(f"Mensaje Y / 00:00:0{time}:000 / pump(02) / out / {value} para top(01)\n"
                   for time, value in enumerate(values))


class WhatIf(WindowCase):
    def test_a_fork_runs_on_beside_the_original(self):
        app = App(self.desktop, self.write("cart.orrery", CART), env={"GTK_A11Y": "test"})
        app.keys("ctrl+u")
        app.wait_for_window("Run Until a Time")
        app.type("4s\n")
        app.wait("the run", lambda status: status["time"] == "00:00:04:000" and not status["running"])
        app.keys("ctrl+shift+f")
        app.locate("A parameter that is now 1 m/s")
        app.type("3\n")
        app.locate("twin")
        app.activate("flat-out")
        app.wait("the end", lambda status: status["time"] == "00:00:10:000" and not status["running"])
        app.locate("containing:First difference at 00:00:04:000")
        app.click("Differences")
        app.locate("Results at 00:00:10:000")
        app.locate("22")
        app.keys("Escape")
        app.click("Jump to First Difference")
        app.wait("the jump", lambda status: status["time"] == "00:00:04:000" and "•" not in status["title"])
        app.keys("Escape", "End")
        app.fill("parameter:speed", "2")
        app.click("Differences")
        app.locate("26")
        app.locate("[20, 0, 0]")
        app.keys("Escape")
        app.activate("undo")
        app.activate("compare-view", "ghost")
        app.activate("swap-compared")
        app.locate("containing:A: The original")
        app.activate("drop-compared")
        app.wait("the fork to go", lambda status: not app.probe("bounds:twin"))
        app.quit()

    def test_a_regenerated_log_is_compared_with_the_one_before(self):
        app = App(self.desktop, self.write("pump.log", write_log(1, 2, 3, 4)))
        app.locate("row:top")
        self.write("pump.log", write_log("1.000", 2, 7, 4))
        app.locate("First difference at 00:00:02:000. A: pump sends 7 on out. B: pump sends 3 on out.")
        app.click("Side by Side")
        app.locate("B: The log before")
        app.quit()


if __name__ == "__main__":
    main()
