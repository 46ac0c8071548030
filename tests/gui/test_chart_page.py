"""The Charts page."""

from driver import App, WindowCase, wait_for
from harness import main

LAMP = """<orrery>
  <simulation until="3600"/>
  <model name="lamp" id="lamp">
    <variable name="flashes" id="flashes" measure="level"/>
    <state name="off" id="off"/><state name="on" id="on"/>
    <transition from="off" to="on" after="1s" action="flashes += 1"/>
    <transition from="on" to="off" after="3s"/>
  </model>
</orrery>"""


class ChartPage(WindowCase):
    def test_drag_grow_seek_zoom_rename_export_and_undo(self):
        app = App(self.desktop, self.write("lamp.orrery", LAMP))

        def wait(what, condition):
            return wait_for(what, lambda: (charts := app.probe("charts")) and condition(charts) and charts)

        app.drag("row:lamp", "Charts")
        wait("the chart", lambda charts: charts[0]["title"] == "lamp.flashes")
        for time, count in (("20s", 5), ("44s", 11)):
            app.activate("run-until")
            app.wait_for_window("Run Until a Time")
            app.type(f"{time}\n")
            wait(f"{count} flashes", lambda charts: [one["value"] for one in charts[0]["series"]] == [str(count)])

        # The middle of the chart is the middle of the run, and Right goes to the next flash.
        app.click("chart:0")
        wait("a seek", lambda charts: charts[0]["series"][0]["value"] == "6")
        app.keys("Right", "plus")
        wait("a step and a zoom", lambda charts: charts[0]["series"][0]["value"] == "7" and charts[0]["from_ns"] > 0)
        app.keys("0")

        app.click("Add a Chart")
        app.type("state\n")
        states = wait("a breakdown", lambda charts: len(charts) == 2 and charts[1]["series"])[1]
        self.assertEqual((states["kind"], round(states["series"][0]["high"], 2)), ("breakdown", 0.75))
        app.activate("export-chart-file", self.folder / "states.csv")
        self.assertIn("lamp.state,on,0.75", wait_for("the file", lambda: (self.folder / "states.csv").exists()
                                                     and (self.folder / "states.csv").read_text()))

        app.click("row:lamp")
        app.keys("F2")
        app.type("torch\n")
        wait("the new name", lambda charts: charts[0]["title"] == "torch.flashes")
        for _ in range(3):
            app.activate("undo")
        wait_for("no charts", lambda: app.probe("charts") == [])


if __name__ == "__main__":
    main()
