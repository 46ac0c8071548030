"""Statistics of logs and runs, from the command line."""

import csv
import io
import re
import statistics
from collections import Counter, defaultdict

from harness import EXAMPLES, Case, cli_json, main, run_cli

ATM_LOG = EXAMPLES / "atm" / "atm.log"

# Jobs 1, 2, 3… leave the source each second. Odd ones stay for 2.25 s, and even ones for 0.5 s.
SHOP = """<orrery version="1"><simulation until="20.25" warm-up="4" seed="5"/>
<model name="job" definition="true"><variable name="n"/>
  <transition after="n % 2 == 1 ? 2.25 : 0.5" action="scene.exit.last = n; destroy(self)"/></model>
<model name="source"><port name="out" direction="output"/>
  <variable name="n" measure="count" unit="=jobs, &quot;x&quot;"/>
  <variable name="p" type="model"/><variable name="never" measure="samples"/>
  <transition after="1" action="n += 1; p = create(job); p.n = n; out.out = n"/></model>
<model name="exit"><port name="out" direction="output"/><variable name="last"/>
  <transition guard="last > 0" action="out.out = last; last = 0"/></model>
<result name="flow" expression="rate(source.n)" unit="1/s"/><result name="nothing" expression="average(source.never)"/>
</orrery>"""


def index(answer):
    return {(component["path"], row["kind"], row["name"]): row
            for component in answer["components"] for row in component["figures"]}


def read_log(path):
    """Its X, Y and D messages, as (kind, seconds, model, the remaining fields)."""
    for line in path.read_text().splitlines():
        match = re.match(r"Mensaje ([XYD]) / (\d+):(\d+):(\d+):(\d+) / (\w+)\(\d+\) / (.*) para (\w+)", line)
        if match:
            kind, hours, minutes, seconds, milliseconds, sender, rest, receiver = match.groups()
            time = int(hours) * 3600 + int(minutes) * 60 + int(seconds) + int(milliseconds) / 1000
            yield kind, time, receiver if kind == "X" else sender, [field.strip() for field in rest.split("/")]


class Logs(Case):
    def test_messages_and_states_match_the_text(self):
        start, end = 10, 60
        rows = index(cli_json("stats", ATM_LOG, "--from", "10s", "--until", "60s"))
        values, done = defaultdict(list), []
        for kind, time, model, fields in read_log(ATM_LOG):
            if kind == "D" and model == "cardreader" and time <= end:
                done.append((max(time, start), fields[0] != "..."))
            elif kind != "D" and start <= time <= end:
                values[model, "input" if kind == "X" else "output", fields[0]].append(float(fields[1]))
        self.assertGreater(len(values), 10)
        for key, numbers in values.items():
            self.assertEqual(rows[key]["count"], len(numbers), key)
            self.assertAlmostEqual(rows[key]["rate_per_s"], len(numbers) / (end - start))
            self.assertAlmostEqual(rows[key]["mean"], statistics.fmean(numbers))
            self.assertEqual(rows[key]["p50"], statistics.median_low(numbers))
        stretches = zip(done, done[1:] + [(end, False)])
        active = sum(later - time for (time, is_active), (later, _) in stretches if is_active)
        self.assertGreater(active, 0)
        self.assertAlmostEqual(rows["cardreader", "state", "active"]["time_s"], active)

    def test_visual_states_match_the_frames(self):
        document = EXAMPLES / "atm-log.orrery"
        rows = index(cli_json("stats", document, "--from", "3s", "--until", "15s", "--model", "cardreader"))
        times = sorted({3, 15} | {time for _, time, _, _ in read_log(ATM_LOG) if 3 < time < 15})
        spent = Counter()
        for time, later in zip(times, times[1:]):
            models = cli_json("state", document, "--at", f"{time}s")["models"]
            spent[next(model["state"] for model in models if model["path"].endswith("cardreader"))] += later - time
        self.assertGreater(len(spent), 1)
        for state, seconds in spent.items():
            self.assertAlmostEqual(rows["cardreader", "state", state]["time_s"], seconds)
        self.assertEqual({path for path, _, _ in rows}, {"cardreader"})

    def test_fields_of_cadmium_states(self):
        levels = (0, 2), (1, 6), (4, 0), (10, 9)
        log = self.write("shop.csv", "time;model_id;model_name;port_name;data\n" + "".join(
            f"{time};1;till;;phase: open & waiting: {waiting}\n" for time, waiting in levels))
        rows = index(cli_json("stats", log))
        self.assertAlmostEqual(rows["till", "level", "state.waiting"]["mean"], (2 * 1 + 6 * 3) / 10)
        self.assertNotIn(("till", "level", "state.phase"), rows)

    def test_cells_by_value_in_a_run_and_its_log(self):
        life, log = EXAMPLES / "life.orrery", self.folder / "life.log"
        run_cli("run", life, "--until", "1s", "--log", log)
        texts = [run_cli("cells", log, "--at", f"{tenth * 100}ms").stdout for tenth in range(5, 11)]
        tables = [Counter(line.split("\t")[2] for line in text.splitlines()) for text in texts]
        for file in life, log:
            rows = index(cli_json("stats", file, "--warm-up", "500ms", "--until", "1s"))
            for value in "01":
                row = rows["life", "cells", f"out = {value}"]
                self.assertEqual(row["count"], tables[-1][value])
                self.assertAlmostEqual(row["mean"], statistics.fmean(table[value] for table in tables[:-1]))


class Runs(Case):
    def setUp(self):
        super().setUp()
        self.shop = self.write("shop.orrery", SHOP)

    def test_run_and_stats_agree_with_a_count_by_hand(self):
        stays = [stay for job in range(1, 21) if 4 <= job + (stay := 2.25 if job % 2 else 0.5) <= 20.25]
        recording = self.folder / "shop.orrun"
        ran = cli_json("run", self.shop)
        run_cli("run", self.shop, "--record", recording)
        self.assertAlmostEqual(ran["results"]["flow"], 17 / 16.25)
        self.assertIsNone(ran["results"]["nothing"])
        for answer in ran, cli_json("stats", self.shop), cli_json("stats", recording):
            rows = index(answer)
            self.assertEqual(rows["source", "output", "out"]["count"], 17)
            self.assertEqual(rows["job", "time_in_system", "lifetime"]["count"], len(stays))
            self.assertAlmostEqual(rows["job", "time_in_system", "lifetime"]["mean"], statistics.fmean(stays))
            self.assertEqual(rows["source", "samples", "never"]["note"], "nothing was observed")

    def test_parts_that_pass_by_meetings_count_on_ports(self):
        queue = EXAMPLES / "library-queue.orrery"
        for command in "run", "stats":
            rows = index(cli_json(command, queue, "--until", "2000s"))
            served = rows["server", "count", "served"]["count"]
            self.assertGreater(served, 100)
            self.assertEqual(rows["server", "output", "leave"]["count"], served)
            self.assertEqual(rows["sink", "input", "arrive"]["count"], served)

    def test_parts_that_overtake_are_timed_by_value(self):
        rows = index(cli_json("stats", EXAMPLES / "library-queue.orrery", "--until", "300s", "--model", "sink",
                              "--set", "server.capacity=3", "--between", "source.leave,sink.arrive", "--by-value"))
        timed, told = rows["source.leave", "time_in_system", "sink.arrive"], rows["sink", "samples", "time_in_system"]
        for figure in ("count", "min", "p50", "max"):
            self.assertAlmostEqual(timed[figure], told[figure])

    def test_time_between_ports(self):
        between = "stats", self.shop, "--between", "source.out,exit.out", "--until", "19.4s"
        by_value = index(cli_json(*between, "--by-value"))["source.out", "time_in_system", "exit.out"]
        in_order = index(cli_json(*between))["source.out", "time_in_system", "exit.out"]
        self.assertEqual((by_value["min"], by_value["max"]), (0.5, 2.25))
        self.assertEqual((in_order["min"], in_order["max"]), (1.25, 1.5))

    def test_csv_has_units_and_seeds_and_no_formulas(self):
        text = run_cli("stats", self.shop, "--csv", "--seed", "9").stdout
        rows = {row["name"]: row for row in csv.DictReader(io.StringIO(text))}
        self.assertEqual({(row["seed"], row["from_s"], row["until_s"]) for row in rows.values()}, {("9", "4", "20.25")})
        self.assertEqual((rows["flow"]["unit"], rows["nothing"]["value"]), ("1/s", ""))
        self.assertIn("nothing was observed", rows["nothing"]["note"])
        self.assertIn('"\'=jobs, ""x"""', text)
        for output in text, run_cli("stats", self.shop).stdout, run_cli("stats", self.shop, "--json").stdout:
            self.assertNotRegex(output.lower(), r"\b(nan|inf)\b")

    def test_clear_refusals(self):
        for options, status, words in ((("--until", "3s"), 1, "the range is empty"),
                                       (("--from", "5s", "--until", "5s", "--json"), 1, "the range is empty"),
                                       (("--from", "end"), 1, "the range is empty"),
                                       (("--model", "nobody"), 1, "“nobody”"),
                                       (("--between", "source.out,exit.in"), 1, "“exit.in”"),
                                       (("--between", "source.out"), 2, "two ports"),
                                       (("--from", "6s", "--until", "5s"), 2, "later"),
                                       (("--warm-up", "soon"), 2, "--warm-up"),
                                       (("--json", "--csv"), 2, "not both")):
            with self.subTest(options):
                result = run_cli("stats", self.shop, *options, status=status)
                self.assertIn(words, result.stderr)
                self.assertEqual(result.stdout, "")
        self.assertIn("the range is empty", cli_json("run", self.shop, "--until", "1s")["components_note"])


if __name__ == "__main__":
    main()
