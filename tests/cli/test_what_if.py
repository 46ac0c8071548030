"""Forking a run, and comparing runs and logs."""

import random

from harness import EXAMPLES, Case, cli_json, main, run_cli

SHOP = """<parameter name="period" value="2" unit="s"/><parameter name="price" value="period * 10"/>
<parameter name="tills" type="integer" value="2"/><parameter name="limit" value="100"/>
<requirement that="period &gt; 0"/>
<result name="takings" expression="clock.takings"/><result name="asked" expression="price"/>
<model name="clock">
  <port name="tip" direction="input"/><variable name="takings" type="real"/>
  <transition after="period" action="takings += price"/><transition on="input" port="tip" action="takings += value"/>
</model>
<model name="gate"><state name="shut" id="shut"/><state name="open" id="open"/>
  <transition from="shut" to="open" guard="limit &lt; 5"/>
</model>
<model name="till" definition="true" id="till"><parameter name="step" value="1" id="step"/>
  <variable name="sum" type="real"/><transition after="1s" action="sum += step"/>
</model>
<model name="row" instance-of="till" count="tills"><override parameter="step" value="index + 1"/></model>"""

CART = """<parameter name="speed" value="1"/><parameter name="lift" value="0"/>
<result name="x" expression="cart.position.x"/>
<model name="cart"><flow of="position.x" rate="speed"/></model>
<model name="sign"><binding property="z" expression="lift"/></model>"""

DICE = """<parameter name="scale" value="1"/><result name="last" expression="die.last"/>
<result name="throws" expression="die.throws"/>
<model name="die"><variable name="last" type="real"/><variable name="throws" type="integer"/>
  <transition after="uniform(0.5, 1.5)" action="last = scale * uniform(0, 1); throws += 1"/>
</model>"""


def write_log(events, spell=str, first_id=2, end="\n"):
    return "".join(f"Mensaje Y / 00:00:{time:02}:000 / {name}({first_id + 'abc'.index(name):02}) / out / "
                   f"{spell(value)} para top(01){end}" for time, name, value in events)


class WhatIfCase(Case):
    def document(self, elements):
        return self.write("model.orrery", f'<orrery version="1">{elements}</orrery>')

    def fork(self, elements, time, change, *more):
        return cli_json("fork", self.document(elements), "--at", time, "--change", change, "--until", "10s", *more)


class Forking(WhatIfCase):
    def test_derived_parameters_follow_and_a_delay_under_way_stays(self):
        report = self.fork(SHOP, "5s", "period=500 ms")
        self.assertEqual(report["results"], {"takings": {"a": 100, "b": 2 * 20 + 9 * 5}, "asked": {"a": 20, "b": 5}})
        self.assertEqual((report["first_difference"]["time_s"], report["first_difference"]["model"]), (6, "clock"))

    def test_a_formula_becomes_a_number_or_another_formula(self):
        elements = ('<parameter name="pace" type="formula" value="uniform(1, 1)"/><parameter name="half" value="0.5"/>'
                    '<result name="n" expression="a.n"/><model name="a"><variable name="n"/>'
                    '<transition after="pace" action="n += 1"/></model>')
        for change in ("pace=0.5", "pace=500 ms", "pace=uniform(half, half)"):
            self.assertEqual(self.fork(elements, "4500ms", change)["results"]["n"], {"a": 10, "b": 15})
        for change, cause in (("pace=uniform(", "is no formula"), ("pace=2 * pace", "cannot read the formula")):
            self.assertIn(cause, run_cli("fork", self.document(elements), "--at", "1s", "--until", "2s",
                                         "--change", change, status=1).stderr)

    def test_values_that_read_the_same_do_not_differ(self):
        report = cli_json("fork", EXAMPLES / "library-queue.orrery", "--at", "20s", "--change", "service_rate=2",
                          "--until", "100s")
        self.assertTrue(report["differences"])
        self.assertEqual([item for item in report["differences"] if item["a"] == item["b"]], [])

    def test_a_guard_is_tried_again_at_once(self):
        first = self.fork(SHOP, "2500ms", "limit=1")["first_difference"]
        self.assertEqual((first["time_s"], first["model"], first["a"]), (2.5, "gate", None))

    def test_one_replica(self):
        differences = self.fork(SHOP, "4s", "row[1].step=10")["differences"]
        self.assertIn({"model": "row[1]", "what": "sum", "a": "20", "b": "68"}, differences)
        self.assertEqual({difference["model"] for difference in differences}, {"row[1]"})

    def test_a_first_value_stays(self):
        elements = ('<parameter name="start" value="2"/><result name="kept" expression="box.kept"/><model name="box">'
                    '<variable name="kept" type="real" initial="start"/><transition after="1s"/></model>')
        self.assertEqual(self.fork(elements, "3s", "start=5")["results"]["kept"], {"a": 2, "b": 2})

    def test_an_event(self):
        report = self.fork(SHOP, "3s", "clock.tip=7")
        self.assertEqual(report["first_difference"]["b"], "clock gets 7 on tip")
        self.assertEqual(report["results"]["takings"], {"a": 100, "b": 107})

    def test_flows_and_bindings_and_the_recording(self):
        recording = self.folder / "fork.orrun"
        report = self.fork(CART, "4s", "speed=3", "--change", "lift=2", "--record", recording)
        self.assertAlmostEqual(report["results"]["x"]["b"], 4 + 6 * 3)
        self.assertEqual(report["first_difference"]["time_s"], 4)
        for time, x, z in [("3s", 3, 0), ("5s", 7, 2), ("12s", 28, 2)]:
            models = cli_json("state", recording, "--via", "9s", "--via", "1s", "--at", time)["models"]
            places = {model["path"]: model["position"] for model in models}
            self.assertEqual((round(places["cart"][0], 6), places["sign"][2]), (x, z))
        again = cli_json("fork", recording, "--at", "4s", "--change", "speed=2", "--until", "10s")
        self.assertAlmostEqual(again["results"]["x"]["b"], 4 + 6 * 2)

    def test_random_streams_are_shared(self):
        for seed in range(3):
            results = self.fork(DICE, "3s", "scale=2", "--seed", seed)["results"]
            self.assertEqual(results["throws"]["a"], results["throws"]["b"])
            self.assertEqual(2 * results["last"]["a"], results["last"]["b"])
        self.assertIsNone(self.fork(DICE, "3s", "scale=1")["first_difference"])

    def test_the_past_is_the_same_in_the_examples(self):
        for name, change in [("biped", "duty_factor=0.65"), ("drop", "restitution=0.3")]:
            path, fork, table = EXAMPLES / f"{name}.orrery", self.folder / "fork.orrun", self.folder / "rows.csv"
            report = cli_json("fork", path, "--at", "1300ms", "--change", change, "--until", "6s", "--record", fork)
            self.assertGreaterEqual(report["first_difference"]["time_s"], 1.3)
            pasts = []
            for run in (path, fork):
                run_cli("export", run, "--until", "1299ms", "-o", table)
                pasts.append(table.read_text(encoding="utf-8"))
            self.assertEqual(*pasts)

    def test_refusals(self):
        for change, reason in [("tills=3", "how many there are of “row”"), ("period=-1", "period > 0"),
                               ("speed=1", "no parameter or input “speed”"), ("step=1", "row[0].step"),
                               ("limit=\"high\"", "must be"), ("limit=1 +", "is no value")]:
            done = run_cli("fork", self.document(SHOP), "--at", "1s", "--until", "2s", "--change", change, status=1)
            self.assertIn(reason, done.stderr)
        run_cli("fork", self.document(SHOP), "--until", "2s", status=2)


class Comparing(WhatIfCase):
    def test_logs_differ_where_one_was_altered_and_nowhere_else(self):
        chance = random.Random(5)
        events = [(time, name, chance.randrange(9)) for time in range(20) for name in "abc"]
        original = self.write("a.log", write_log(events))

        def compare(others, *more, **options):
            others = sorted(others, key=lambda event: (event[0], chance.random()))
            path = self.write("b.log", write_log(others, "{:12.5f}".format, 7, "\r\n"))
            return cli_json("compare", original, path, *more, **options)

        self.assertIsNone(compare(events, "--strict")["first_difference"])
        self.assertEqual(compare(events[:30], "--strict", status=1)["first_difference"]["time_s"], 10)
        for index in chance.sample(range(len(events)), 5):
            time, name, value = events[index]
            report = compare(events[:index] + [(time, name, 50)] + events[index + 1:], "--at", f"{time}s")
            first = report["first_difference"]
            self.assertEqual((first["time_s"], first["a"], first["b"]),
                             (time, f"{name} sends {value} on out", f"{name} sends 50 on out"))
            self.assertEqual(report["differences"], [{"model": name, "what": "out", "a": str(value), "b": "50"}])

    def test_cells_that_differ_are_those_of_the_cell_tables(self):
        paths = [self.folder / f"{seed}.orrun" for seed in (1, 2)]
        for path in paths:
            run_cli("run", EXAMPLES / "forest-fire.orrery", "--until", "5s", "--seed", path.stem, "--record", path)
        a, b = (set(run_cli("cells", path, "--at", "5s").stdout.splitlines()) for path in paths)
        report = cli_json("compare", *paths)
        expected = {line.split("\t")[0] for line in a ^ b}
        listed = [item for item in report["differences"] if "(" in item["model"] and item["what"] != "$fuel"]
        self.assertGreaterEqual(report["cells_differing"], len(expected))
        self.assertTrue(listed)
        for item in listed:
            self.assertIn("{model}\t{what}\t{a}".format(**item), a - b)
            self.assertIn("{model}\t{what}\t{b}".format(**item), b - a)

    def test_a_run_agrees_with_its_own_log(self):
        log = self.folder / "own.log"
        for name in ("atm", "biped", "factory", "heat", "philosophers", "production-line", "queue"):
            example = EXAMPLES / f"{name}.orrery"
            run_cli("run", example, "--until", "15s", "--log", log)
            self.assertEqual(cli_json("compare", example, log, "--until", "15s", "--strict")["differences"], [], name)
            if name in ("philosophers", "production-line", "queue"):
                run_cli("compare", log, example, "--until", "15s", "--seed", "2", "--strict", status=1)


if __name__ == "__main__":
    main()
