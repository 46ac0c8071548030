"""The Results page."""

import csv

from driver import App, WindowCase, wait_for
from harness import main

# The lamp is lit for one second in four.
LAMP = """<orrery><simulation until="40"/><result name="use" expression="share(lamp.state, lit)"/>
  <model name="lamp" shape="box"><variable name="flashes" measure="count"/>
    <state name="dark" id="dark"/><state name="lit" id="lit"/>
    <port name="on" direction="output"/><port name="off" direction="output"/>
    <transition from="dark" to="lit" after="3" action="flashes += 1; out.on = 'x'"/>
    <transition from="lit" to="dark" after="1" action="out.off = 'x'"/>
  </model>
</orrery>"""


class Results(WindowCase):
    def test_reading_a_run(self):
        app = App(self.desktop, self.write("lamp.orrery", LAMP))

        def reaches(start, end):
            return wait_for("the table", lambda: (table := app.probe("stats") or {}).get("until_s") == end and
                            table["from_s"] == start and table)

        app.locate("row:lamp")
        app.activate("show-page", "results")
        app.keys("ctrl+shift+Return")
        self.assertEqual(reaches(0, 40)["results"][0]["value"], 0.25)
        self.assertEqual(app.probe("stats-order"), ["use", "dark", "lit", "on", "off", "flashes"])
        for target in "stat:3", "Time From", "stat:4", "Time To":
            app.click(target)
        wait_for("the timing", lambda: app.probe("stats")["components"][0]["figures"][0].get("mean") == 1)
        app.click("Stop Timing")
        app.click("heading:What")
        wait_for("the order", lambda: app.probe("stats-order") == ["flashes", "off", "on", "dark", "lit", "use"])
        app.click("stat:1")
        app.wait("the selection", lambda status: status["selected"] == ["lamp"])

        app.fill("warm_up", "50s\n")
        self.assertIn("the range is empty", reaches(50, 40)["note"])
        app.fill("warm_up", "38s\n")
        self.assertEqual(reaches(38, 40)["results"][0]["value"], 0.5)

        target = self.folder / "table.csv"
        app.click("Export…")
        app.answer_file_dialog("Export Results", target)
        wait_for("the file", target.exists)
        rows = {row["name"]: row for row in csv.DictReader(target.read_text().splitlines())}
        self.assertEqual((rows["lit"]["time_s"], rows["lit"]["seed"]), ("1", "1"))
        app.quit()


if __name__ == "__main__":
    main()
