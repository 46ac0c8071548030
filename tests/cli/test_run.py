"""Running models from the command line."""

import json
import math
import re
import signal
import subprocess
import time

from harness import CLI, CORPUS, EXAMPLES, Case, cli_json, main, needs_shared, run_cli

ATM = EXAMPLES / "atm.orrery"
FACTORY = EXAMPLES / "factory.orrery"

PIPE = """
<result name="total" expression="shop.till.total"/>
<coupling from="clock" from-port="tick" to="shop" to-port="coin"/>
<model name="clock" id="clock">
  <port name="tick" direction="output"/><variable name="n"/>
  <transition after="period" action="n += 1; out.tick = n"/><parameter name="period" value="2"/>
</model>
<model name="shop" id="shop">
  <port name="coin" direction="input"/><coupling from-port="coin" to="till" to-port="coin"/>
  <model name="till" id="till">
    <port name="coin" direction="input"/><variable name="total" type="real"/>
    <transition on="input" port="coin" action="total += value"/>
  </model>
</model>"""


def list_models(*arguments, **options):
    return {model["path"]: model for model in cli_json("state", *arguments, **options)["models"]}


class RunCase(Case):
    def document(self, elements):
        return self.write("model.orrery", f'<orrery version="1">{elements}</orrery>')


class Running(RunCase):
    def test_counts_and_results(self):
        for until, ticks in [("0s", 0), ("1999ms", 0), ("2s", 1), ("00:01:00:000", 30)]:
            report = cli_json("run", self.document(PIPE), "--until", until)
            self.assertEqual((report["transitions"], report["results"]),
                             (2 * ticks, {"total": ticks * (ticks + 1) / 2}))
        self.assertEqual(cli_json("run", self.document(PIPE), "--until", "3s", "--set", "period=1")["transitions"], 6)

    def test_a_time_counts_for_more_than_the_documents_end(self):
        path = self.document('<simulation until="4"/>' + PIPE)
        self.assertEqual(cli_json("run", path, "--until", "end")["results"]["total"], 3)
        self.assertEqual(cli_json("run", path, "--until", "6s")["results"]["total"], 6)
        self.assertEqual(list_models(path, "--at", "6s")["shop/till"]["values"]["total"], 6)

    def test_breakpoint(self):
        report = cli_json("run", self.document(PIPE), "--until", "1h", "--break", "till: total > 5")
        self.assertEqual((report["ending"], report["time_s"], report["results"]), ("breakpoint", 6, {"total": 6}))

    def test_nothing_to_run(self):
        self.assertIn("nothing to run", run_cli("run", EXAMPLES / "atm-log.orrery", "--until", "1s", status=1).stderr)

    def test_an_interrupt_stops_it(self):
        with subprocess.Popen([CLI, "run", self.document(PIPE), "--until", "90000d"], stderr=subprocess.PIPE) as child:
            time.sleep(1)
            child.send_signal(signal.SIGINT)
            self.assertIn(b"ancel", child.communicate(timeout=30)[1])
            self.assertEqual(child.returncode, 1)


class Events(RunCase):
    def run_events(self, content, **options):
        return run_cli("run", self.document(PIPE), "--until", "1s", "--events", self.write("x.ev", content), "--json",
                       **options)

    def test_as_people_save_them(self):
        text = "% coins\n00:00:00:500\tCOIN  2.5\n\n00:00:00:00 coin 1\n250ms till.coin 10\n0:0:9:0 coin 100"
        for content in [text, text.replace("\n", "\r\n").encode("utf-16"), text.replace("2.5", "2,5")]:
            self.assertEqual(json.loads(self.run_events(content).stdout)["results"]["total"], 13.5)

    def test_faults_name_their_line(self):
        for line, cause in [("soon coin 1", "not a time"), ("1s note 1", "no input “note”"), ("1s coin", "needs"),
                            ("1s nobody.coin 1", "no model “nobody”"), ("1s coin 1 +", "")]:
            self.assertRegex(self.run_events(f"0s coin 1\n{line}\n", status=1).stderr, f"x.ev:2: .*{cause}")

    def test_state_takes_them_too(self):
        models = list_models(self.document(PIPE), "--at", "1s", "--events", self.write("x.ev", "1s coin 7"))
        self.assertEqual(models["shop/till"]["values"]["total"], 7)

    @needs_shared
    def test_real_files(self):
        for path in CORPUS.rglob("*.ev"):
            ports = [line.split()[1] for line in path.read_text("latin-1").splitlines() if len(line.split()) == 3]
            declared = "".join(f'<port name="{name}" direction="input"/>' for name in {p.lower() for p in ports})
            document = self.document(f'<model name="top">{declared}<transition on="input"/></model>')
            with self.subTest(path):
                self.assertEqual(cli_json("run", document, "--events", path)["transitions"], len(ports))


class Logs(RunCase):
    def test_every_hop(self):
        run_cli("run", self.document(PIPE), "--until", "2s", "--log", self.folder / "out.txt")
        self.assertEqual((self.folder / "out.txt").read_text().splitlines(), [
            "Mensaje I / 00:00:00:000 / Root(00) para top(01)",
            "Mensaje I / 00:00:00:000 / top(01) para clock(02)",
            "Mensaje I / 00:00:00:000 / top(01) para shop(03)",
            "Mensaje I / 00:00:00:000 / shop(03) para till(04)",
            "Mensaje * / 00:00:02:000 / top(01) para clock(02)",
            "Mensaje Y / 00:00:02:000 / clock(02) / tick /      1.00000 para top(01)",
            "Mensaje X / 00:00:02:000 / top(01) / coin /      1.00000 para shop(03)",
            "Mensaje X / 00:00:02:000 / shop(03) / coin /      1.00000 para till(04)"])

    def test_it_reads_back(self):
        log = self.folder / "out.log"
        for example in [ATM, FACTORY, self.document(PIPE.replace('name="till"', 'name="a / (b) para c"')
                                                    .replace("shop.till.total", "0"))]:
            run_cli("run", example, "--until", "1min", "--log", log)
            info, text = cli_json("info", log, "--model", "none"), log.read_text()
            self.assertEqual((info["skipped"], info["messages"], info["Y"], info["models"]),
                             (0, text.count("\n"), text.count(" Y / "), text.count(" I / ") + 1))

    def test_the_seed_decides_the_bytes(self):
        def write(seed):
            paths = self.folder / "out.log", self.folder / "out.orrun"
            run_cli("run", FACTORY, "--until", "30s", "--seed", seed, "--log", paths[0], "--record", paths[1])
            return [path.read_bytes() for path in paths]

        first = write(7)
        self.assertTrue(first == write(7))
        self.assertTrue(first[0] != write(8)[0])


class BadModels(RunCase):
    def test_a_fault_keeps_what_came_before(self):
        path = self.document(PIPE.replace("total += value", "total += 6 / (3 - value)"))
        result = run_cli("run", path, "--until", "1min", "--json", status=1)
        self.assertRegex(result.stderr, r"model.orrery:12: error: .*till.*00:00:06:000")
        self.assertEqual(json.loads(result.stdout)["ending"], "fault")
        self.assertEqual(list_models(path, "--at", "5s")["shop/till"]["values"]["total"], 9)
        self.assertEqual(list_models(path, "--at", "5s", "--via", "end", status=1)["shop/till"]["values"]["total"], 9)

    def test_a_refusal_is_told_once(self):
        path = self.document('<requirement that="false" message="Not today"/>' + PIPE)
        self.assertEqual(run_cli("run", path, status=1).stderr, f"{path}:1: error: Not today\n")

    def test_a_loop_is_named(self):
        path = self.document('<model name="m"><state name="ping"/><state name="pong"/>'
                             '<transition from="ping" to="pong"/><transition from="pong" to="ping"/></model>')
        self.assertRegex(run_cli("run", path, "--until", "1s", status=1).stderr, "ping.*pong")

    def test_an_endless_run_meets_its_budget(self):
        path = self.document('<simulation budget="1"/>' + PIPE)
        self.assertIn("budget", run_cli("run", path, "--until", "end").stderr)
        self.assertIn("budget", run_cli("state", path, "--at", "900d", status=1).stderr)
        self.assertEqual(cli_json("run", path, "--until", "10d")["transitions"], 10 * 86400)


class Examples(Case):
    def test_atm_agrees_with_its_own_log(self):
        log = self.folder / "out.log"
        results = cli_json("run", ATM, "--until", "5h", "--log", log)["results"]
        text = log.read_text()
        cash = [float(x) for x in re.findall(r"Y / .* cashdispenser\(\d+\) / cash / +([\d.]+)", text)]
        verdicts = [float(x) for x in re.findall(r"Y / .* pinver\(\d+\) / verdict / +([\d.]+)", text)]
        self.assertEqual((results["paid"], results["wrong_pins"]), (sum(cash), verdicts.count(0)))
        self.assertEqual(max(cash), 300)
        self.assertAlmostEqual(verdicts.count(0) / len(verdicts), 0.25, delta=4 * math.sqrt(0.1875 / len(verdicts)))

    def test_factory_scales_with_its_lines(self):
        counts = [cli_json("info", FACTORY, "--set", f"lines={lines}")["models"] for lines in (1, 2, 50)]
        self.assertEqual(counts, [counts[0] * lines for lines in (1, 2, 50)])
        made = cli_json("run", FACTORY, "--until", "10min", "--set", "lines=4", "--set", "interval=12")["results"]
        self.assertAlmostEqual(made["parts_made"], 4 * (600 - 30) / 12, delta=30)

    def test_parts_are_kept_and_never_overlap(self):
        for at in ["7.3s", "41.7s", "95.1s", "200.9s"]:
            options = ["--set", "lines=1", "--set", "interval=1"]
            results = cli_json("run", FACTORY, "--until", at, *options)["results"]
            models = list_models(FACTORY, "--at", at, *options)
            parts = [model["position"] for path, model in models.items() if "#" in path.rsplit("/")[-1]]
            self.assertEqual(len(parts), results["parts_started"] - results["parts_made"])
            for i, part in enumerate(parts):
                self.assertGreater(min((math.dist(part, other) for other in parts[:i]), default=1), 0.42, at)

    def test_the_limit_switches_trip_by_touch(self):
        def run(*settings):
            options = [word for setting in ("lines=1", *settings) for word in ("--set", setting)]
            return (cli_json("run", FACTORY, "--until", "1min", *options),
                    list_models(FACTORY, "--at", "1min", *options)["line[0]/corner1"]["state"])

        report, _ = run()
        self.assertGreater(report["results"]["parts_made"], 5)
        self.assertEqual(report["collisions"], 0)
        for moved, state in ("ls1.position=0.32 0 0.8", "loading"), ("ls2.position=0.32 0.47 0.8", "pushing"):
            report, stuck = run(moved)
            self.assertEqual((report["results"]["parts_made"], stuck), (0, state))

    def test_scrubbing_is_exact(self):
        for example in [ATM, FACTORY]:
            self.assertEqual(cli_json("state", example, "--at", "33.3s"),
                             cli_json("state", example, "--at", "33.3s", "--via", "2min", "--via", "1s"))


if __name__ == "__main__":
    main()
