"""Charts, as files. Expected numbers come from formulas, from other commands, or from the log's own text."""

import collections
import csv
import math
import xml.etree.ElementTree as ET

from harness import EXAMPLES, Case, main, run_cli

LAMP = """<orrery>
  <simulation seed="7" warm-up="%s"/>
  <model name="lamp" id="lamp">
    <port name="light" direction="output"/><port name="tick" direction="output"/>
    <variable name="flashes" id="flashes" measure="level" unit="cd"/>
    <state name="off" id="off"/><state name="on" id="on"/>
    <transition from="off" to="on" after="1s" action="flashes += 1; out.light = 10 * flashes; out.tick = 1"/>
    <transition from="on" to="off" after="3s"/>
  </model>
  <chart title="&lt;Flashes&gt;"><series model="lamp" part="flashes"/></chart>
  <chart><series model="lamp" part="flashes" label="=1+1"/></chart>
</orrery>"""

THROW = """<orrery><model name="ball"><variable name="speed" type="real" initial="10"/>
  <flow of="position.z" rate="speed"/><flow of="speed" rate="-10"/></model></orrery>"""

LOG = """Mensaje Y / 00:00:01:000 / pump(02) / out /      2.00000 para top(01)
Mensaje Y / 00:00:04:000 / pump(02) / out /      5.00000 para top(01)
Mensaje Y / 00:00:05:000 / pump(02) / out /      2.00000 para top(01)
Mensaje Y / 00:00:11:000 / pump(02) / out /      2.00000 para top(01)
"""

RULES = """<orrery><log path="pump.log"/><model name="top"><model name="pump">
  <variable name="surges"/><state name="low" id="low"/><state name="high" id="high"/>
  <rule to="high" port="out" match="equals" value="5" action="surges += 1"/>
  <rule to="low" port="out" match="equals" value="2"/>
</model></model></orrery>"""


class Charts(Case):
    def rows(self, file, chart, *options):
        run_cli("export", file, "-o", self.folder / "chart.csv", "--chart", chart, *options)
        with open(self.folder / "chart.csv", newline="", encoding="utf-8") as stream:
            return list(csv.DictReader(stream))

    def curve(self, *arguments):
        return [(float(row["time_s"]), float(row["value"])) for row in self.rows(*arguments)]

    def shares(self, *arguments):
        return {row["value"]: round(float(row["share"]), 9) for row in self.rows(*arguments)}

    def test_variables_and_ports_with_units_and_seeds(self):
        lamp = self.write("lamp.orrery", LAMP % 0)
        self.assertEqual(self.curve(lamp, "<Flashes>", "--until", "8s"), [(0, 0), (1, 1), (5, 2)])
        self.assertEqual(self.curve(lamp, "1", "--from", "2s", "--until", "8s"), [(2, 1), (5, 2)])
        self.assertEqual(self.curve(lamp, "lamp.out.light", "--until", "8s"), [(1, 10), (5, 20)])
        self.assertEqual(self.curve(lamp, "lamp.out.tick", "--until", "8s"), [(0, 0), (1, 1), (5, 2)])
        self.assertEqual(self.rows(lamp, "2", "--until", "8s")[0],
                         {"series": "'=1+1", "time_s": "0", "value": "0", "unit": "cd", "seed": "7"})

    def test_histograms_and_breakdowns_weigh_by_time_after_the_warm_up(self):
        lamp = self.write("lamp.orrery", LAMP % 0)
        self.assertEqual(self.shares(lamp, "lamp.state", "--until", "8s"), {"off": 0.25, "on": 0.75})
        bins = self.rows(lamp, "1", "--until", "8s", "--chart-kind", "histogram")
        self.assertEqual([(row["from"], float(row["share"])) for row in bins],
                         [("-0.5", 1 / 8), ("0.5", 4 / 8), ("1.5", 3 / 8)])
        warm = self.write("warm.orrery", LAMP % 3)
        self.assertEqual(self.shares(warm, "lamp.state", "--until", "8s"), {"off": 0.2, "on": 0.8})
        refusal = run_cli("export", warm, "-o", self.folder / "x.svg", "--chart", "lamp.state", "--until", "2s",
                          status=1)
        self.assertIn("after the warm-up", refusal.stderr)

    def test_motion_is_exact_and_has_its_peak(self):
        rows = self.rows(self.write("throw.orrery", THROW), "ball", "--until", "1.7s")
        heights = [(float(row["time_s"]), float(row["value"])) for row in rows if row["series"] == "ball.position.z"]
        self.assertGreater(len(heights), 900)
        for time, height in heights:
            self.assertAlmostEqual(height, 10 * time - 5 * time * time, 7)
        self.assertTrue(math.isclose(max(height for _, height in heights), 5, abs_tol=1e-9))

    def test_a_log_and_what_its_rules_make_of_it(self):
        self.assertEqual(self.curve(self.write("pump.log", LOG), "pump.out.out"), [(1, 2), (4, 5), (5, 2), (11, 2)])
        scene = self.write("pump.orrery", RULES)
        self.assertEqual(self.shares(scene, "pump.state"), {"low": 0.9, "high": 0.1})
        self.assertEqual(next(time for time, value in self.curve(scene, "pump.surges") if value == 1), 4)

    def test_cells_are_counted_as_their_table_has_them(self):
        for name, space in (("forest-fire", "forest"), ("bouncing-ball-log", "court")):
            with self.subTest(name):
                scene = EXAMPLES / f"{name}.orrery"
                counts = {row["series"]: int(row["value"]) for row in self.rows(scene, space, "--until", "4s")}
                table = run_cli("cells", scene, "--at", "4s").stdout.splitlines()
                self.assertEqual(+collections.Counter(counts), collections.Counter(line.split()[-1] for line in table))

    def test_pictures_keep_text_as_text(self):
        lamp = self.write("lamp.orrery", LAMP % 0)
        for name in ("chart.svg", "chart.png"):
            run_cli("export", lamp, "-o", self.folder / name, "--chart", "1", "--until", "8s", "--size", "400x300")
        texts = {element.text for element in ET.parse(self.folder / "chart.svg").findall("{*}text")}
        self.assertLessEqual({"<Flashes>", "cd", "Time (s)", "8"}, texts)
        self.assertEqual((self.folder / "chart.png").read_bytes()[16:24], (800 << 32 | 600).to_bytes(8, "big"))

    def test_mistakes_are_named(self):
        command = ("export", self.write("lamp.orrery", LAMP % 0), "--until", "8s", "-o")
        self.assertIn("lamp.flashes", run_cli(*command, self.folder / "x.svg", "--chart", "lamp.f", status=1).stderr)
        self.assertIn(".csv", run_cli(*command, self.folder / "x.glb", "--chart", "1", status=2).stderr)
        self.assertIn("histogram", run_cli(*command, self.folder / "x.svg", "--chart-kind", "pie", status=2).stderr)


if __name__ == "__main__":
    main()
