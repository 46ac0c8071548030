"""A cell space that runs in the window."""

from driver import App, WindowCase, wait_for
from harness import main

# Each cell counts by its own step. At 3 s the first finds no rule that holds, and at 5 s the second fails.
COUNTERS = """<orrery><cell-space name="g" dimensions="1, 3" rules="r" neighbours="(0,0)">
  <cell-rules name="count" id="r">
    rule : { (0,0) + cellPos(1) + 1 } { $turns := $turns + 1; } 1000 { (0,0) &lt; 3 + 7 * cellPos(1) }
    rule : 0 1000 { cellPos(1) = 0 and ? > 0 }
  </cell-rules>
  <cell-variable name="turns"/>
</cell-space></orrery>"""


class CellRuns(WindowCase):
    def rests_at(self, time):
        return self.app.wait(time, lambda status: status["time"] == time and not status["running"])

    def test_running_stepping_and_picking(self):
        path = self.folder / "scene.orrery"
        path.write_text(COUNTERS, encoding="utf-8")
        app = self.app = App(self.desktop, path)
        app.keys("ctrl+shift+Return")
        self.rests_at("00:00:05:000")
        app.locate("containing:“g”, at 00:00:05:000")
        app.activate("show-page", "problems")
        wait_for("the warning", lambda: any("at 00:00:03:000" in line for line in app.probe("problem-lines") or []))

        app.keys("Left")
        self.rests_at("00:00:04:000")
        app.keys("Left", "Left", "Right")
        self.rests_at("00:00:03:000")
        app.click("row:g")
        app.click("model:g:1")
        app.locate("Cell (0,1)")
        app.click("Its Next Change")
        app.locate("Change 4 of 5, at 00:00:04:000")
        app.quit()


if __name__ == "__main__":
    main()
