"""`world join`, on both databases. Readings are read here with SQL, as their documentation has them."""

import json
import shutil
import signal
import sqlite3
import subprocess
import time
from contextlib import closing

from harness import CLI, EXAMPLES, Case, cli_json, main, run_cli
from postgres import WithServer

RALLY = """<orrery version="1">
  <coupling from="ping" from-port="ball" to="pong" to-port="back"/>
  <coupling from="pong" from-port="ball" to="ping" to-port="back"/>
  <model name="ping"><port name="ball" direction="output"/><port name="back" direction="input"/>
    <state name="rally" entry="out.ball = 1"/>
    <transition on="input" guard="value &lt; 40" action="out.ball = value + 1"/></model>
  <model name="pong"><port name="ball" direction="output"/><port name="back" direction="input"/>
    <transition on="input" action="out.ball = value + 1"/></model>
  <model name="cart"><port name="add" direction="input"/><variable name="ticks"/><variable name="sum"/>
    <flow of="position.x" rate="2"/><transition after="0.05s" action="ticks += 1"/>
    <transition on="input" action="sum += value"/></model>
  <model name="bomb"><transition after="0.05s" action="destroy(scene.cart)"/></model>
</orrery>"""


def locate(line, when):
    """The first coordinate at a time, by a line of a position."""
    start, rest = line
    if rest.startswith("("):
        return float(rest[1:].split(",")[0])
    _, span, *terms = rest.split("|")[0].split()
    return sum(float(term) * min(when - start, float(span)) ** power for power, term in enumerate(terms))


class Joining:
    def create(self, source=None):
        run_cli("world", "create", self.url, "--from", source or self.write("rally.orrery", RALLY))

    def start(self, model, *options):
        process = subprocess.Popen([CLI, "world", "join", self.url, "--own", model, "--json", *options],
                                   stdout=subprocess.PIPE, stderr=subprocess.PIPE, encoding="utf-8")
        self.addCleanup(process.communicate)
        self.addCleanup(process.kill)
        return process

    def interrupt(self, process):
        process.send_signal(signal.SIGINT)
        output, errors = process.communicate(timeout=60)
        self.assertEqual((process.returncode, errors), (0, ""))
        self.assertEqual(json.loads(output)["ending"], "interrupted")

    def lines(self, model, name):
        """The time and the rest of each line of a reading, in order."""
        texts = self.sql(f"""SELECT value FROM change WHERE name = 'run:{name}' AND object IN (
            SELECT object FROM property WHERE name = 'name' AND value = '{model}') ORDER BY number""")
        return [(float(line.split()[0].split("'")[0]), line.split(" ", 1)[1]) for line in texts.splitlines()]

    def wait(self, condition):
        deadline = time.monotonic() + 60
        while not condition():
            self.assertLess(time.monotonic(), deadline)
            time.sleep(0.03)

    def wait_for_lapse(self):
        self.wait(lambda: self.sql("SELECT count(*) FROM client, present WHERE expires > wall") == "0")

    def test_rally(self):
        self.create()
        ping = self.start("ping")
        self.wait(lambda: self.lines("ping", "output:ball"))
        pong = self.start("pong")
        self.wait(lambda: len(self.lines("pong", "output:ball")) >= 20)
        self.interrupt(ping)
        self.interrupt(pong)
        self.assertEqual([int(rest) for _, rest in self.lines("ping", "output:ball")], list(range(1, 40, 2)))
        self.assertEqual([int(rest) for _, rest in self.lines("pong", "output:ball")], list(range(2, 41, 2)))
        self.assertEqual(self.sql("SELECT count(*) FROM lease"), "0")

    def test_length_and_events(self):
        self.create()
        events = self.write("cart.ev", "00:00:00:100 add 5\n00:00:00:200 add 7\n00:00:09:000 add 1\n")
        for visit in (1, 2):
            summary = cli_json("world", "join", self.url, "--own", "cart", "--until", "0.32s", "--events", events)
            when, total = self.lines("cart", "value:sum")[-1]
            self.assertEqual(int(total), 12 * visit)
            self.assertAlmostEqual(when, summary["start_s"] + 0.2, places=7)
            self.assertAlmostEqual(locate(self.lines("cart", "value:position")[-1], 1e9), 0.64 * visit, places=6)
            self.assertEqual(int(self.lines("cart", "value:ticks")[-1][1]), 6 * visit)

    def test_the_first_run_starts_the_clock(self):
        self.create()
        self.sql("UPDATE world SET clock_wall = clock_wall - 5000000")
        run_cli("world", "join", self.url, "--own", "cart", "--until", "10ms")
        self.assertLess(int(self.sql("SELECT time FROM revision WHERE number = 2")), 10**9)

    def test_killed(self):
        self.create()
        first = self.start("cart", "--name", "Alpha", "--lease", "1s")
        self.wait(lambda: len(self.lines("cart", "value:ticks")) > 3)
        first.kill()
        first.wait()
        start = cli_json("world", "join", self.url, "--own", "cart", "--until", "0.2s")["start_s"]
        lines = self.lines("cart", "value:position")
        before = [line for line in lines if line[0] < start - 1e-6]
        after = lines[len(before)]
        self.assertAlmostEqual(locate(after, after[0]), locate(before[-1], after[0]), places=6)
        ticks = [int(rest) for _, rest in self.lines("cart", "value:ticks")]
        self.assertEqual(ticks, list(range(len(ticks))))

    def test_asleep(self):
        self.create()
        sleeper = self.start("cart", "--name", "Alpha", "--lease", "1s")
        self.wait(lambda: self.lines("cart", "value:ticks"))
        self.stop_between_transactions(sleeper)
        self.wait_for_lapse()
        written = self.lines("cart", "value:ticks")
        sleeper.send_signal(signal.SIGCONT)
        self.assertIn("lapsed", sleeper.communicate(timeout=60)[1])
        self.assertEqual(sleeper.returncode, 1)
        self.assertEqual(self.lines("cart", "value:ticks"), written)

    def test_upgraded_meanwhile(self):
        self.create()
        owner = self.start("cart", "--lease", "2s")
        self.wait(lambda: self.lines("cart", "value:ticks"))
        self.sql("UPDATE world SET format = format + 1")
        self.assertIn("needs a newer Orrery", owner.communicate(timeout=60)[1])
        self.assertEqual(owner.returncode, 1)

    def test_refusals(self):
        self.create()
        owner = self.start("cart", "--name", "Alpha")
        self.wait(lambda: self.lines("cart", "value:ticks"))
        for models, cause in ((["pong", "cart"], "Alpha"), (["/"], "Alpha"), (["lorry"], "no model “lorry”"),
                              (["bomb"], "“cart”, which is not simulated here")):
            owning = [word for model in models for word in ("--own", model)]
            self.assertIn(cause, run_cli("world", "join", self.url, *owning, status=1).stderr)
            self.assertEqual(self.sql("SELECT count(*) FROM lease"), "1")
        self.assertIn("--own", run_cli("world", "join", self.url, status=2).stderr)
        self.interrupt(owner)

    def test_rows_and_settings(self):
        self.create(self.write("row.orrery", """<orrery><parameter name="pace" value="1"/>
          <model name="cart" count="2" spacing="0 2 0"><flow of="position.x" rate="pace"/></model></orrery>"""))
        for visit, path in enumerate(["cart", "/cart", "cart[1]"], 1):
            run_cli("world", "join", self.url, "--own", path, "--until", "10ms", "--set", "pace=300", "--seed", "7")
            for cart in cli_json("state", self.url)["models"]:
                self.assertAlmostEqual(cart["position"][0], 3 * visit, places=5)
        self.assertEqual(self.sql("SELECT value FROM property WHERE name = 'seed'"), "7")

    def test_city(self):
        self.create(EXAMPLES / "city.orrery")
        pilots = [self.start("helicopter"), self.start("car", "--until", "0.5s")]
        self.assertEqual(pilots[1].wait(timeout=60), 0)
        self.assertAlmostEqual(locate(self.lines("car", "value:position")[-1], 1e9), -25 + 9 * 0.5, places=4)
        self.wait(lambda: self.lines("rotor", "value:rotation"))
        self.interrupt(pilots[0])


class OnSqlite(Joining, Case):
    def setUp(self):
        super().setUp()
        self.url = self.folder / "test.world"

    def sql(self, text):
        with closing(sqlite3.connect(self.url, timeout=30, isolation_level=None)) as database:
            return "\n".join(str(row[0]) for row in database.execute(text))

    def test_the_file_is_moved_or_replaced(self):
        self.create()
        backup = shutil.copy(self.url, self.folder / "backup.world")
        owner = self.start("cart")
        self.wait(lambda: len(self.lines("cart", "value:ticks")) > 3)
        moved = self.url.rename(self.folder / "moved.world")
        backup.rename(self.url)
        self.assertIn("moved, replaced or deleted", owner.communicate(timeout=60)[1])
        self.assertEqual(owner.returncode, 1)
        self.assertEqual(cli_json("info", self.url)["revision"], 1)
        self.url = moved
        self.assertGreater(len(self.lines("cart", "value:ticks")), 3)

    def stop_between_transactions(self, process):
        with closing(sqlite3.connect(self.url, timeout=30)) as database:
            database.execute("BEGIN IMMEDIATE")
            process.send_signal(signal.SIGSTOP)


class OnPostgres(WithServer, Joining, Case):
    def setUp(self):
        super().setUp()
        self.url = self.make_url()

    def sql(self, text):
        return self.server.sql(f"SET search_path = orrery; {text}")

    def stop_between_transactions(self, process):
        process.send_signal(signal.SIGSTOP)

    def test_viewer(self):
        self.create()
        self.sql("CREATE ROLE vera LOGIN; SELECT admit('vera', 'viewer')")
        url = self.url.replace("admin@", "vera@")
        refusal = run_cli("world", "join", url, "--own", "cart", status=1).stderr
        self.assertRegex(refusal, "“cart” cannot be taken.*right")


if __name__ == "__main__":
    main()
