"""A world's past on the command line."""

import csv
import re
import shutil
import subprocess

import gltf_player
import x3d_player
from harness import EXAMPLES, SOURCE, Case, cli_json, main, run_cli
from postgres import WithServer
from yard import make_yard

SAMPLES = SOURCE / "tests" / "samples" / "version-1"
VAN = 'it\'s a "van"'
START = {"car": [0, 0, 0], "barrier": [0, 5, 0], "shed": [6, 0, 0]}
PLACES = {
    5: START,
    12: {**START, "car": [4, 0, 0]},
    25: {**START, "car": [8, 0, 0], "barrier": [3, 5, 0]},
    35: {**START, "car": [8, 0, 0], "barrier": [3, 5, 0], "cone": [0, 0, 0]},
    45: {**START, "car": [8, 0, 0], "barrier": [3, 5, 0], "car/cone": [8, 0, 0]},
    63: {"car": [8, -3, 0], "car/cone": [8, -3, 0], "shed": [6, 0, 0]},
}
PRESENT = {VAN: [8, -4, 0], f"{VAN}/cone": [8, -4, 0], "shed": [6, 0, 0]}


ROW = """<orrery version="1">
  <result name="total" expression="sum(hall.cell.n)"/><result name="last" expression="scene.hall.cell[2].n"/>
  <result name="seen" expression="hall.seen"/>
  <model name="hall"><variable name="chosen" type="model"/><variable name="seen"/>
    <state name="a" id="a"/><state name="b" id="b"/><state name="c" id="c"/>
    <transition from="a" to="b" after="10ms" action="chosen = cell[1]"/>
    <transition from="b" to="c" after="0.5s" action="seen = chosen.mark"/>
    <model name="cell" count="3"><variable name="n"/><variable name="mark" initial="4 + index"/>
      <transition after="1.5s" action="n = 10 * count + index + 1"/></model></model>
</orrery>"""


def locate(*arguments):
    return {model["path"]: model["position"] for model in cli_json("state", *arguments)["models"]}


def by_name(places):
    return {path.split("/")[-1]: [round(part, 2) + 0 for part in place] for path, place in dict(places).items()}


class InFile(Case):
    def make_url(self):
        return self.folder / "yard.world"

    def setUp(self):
        super().setUp()
        self.url = make_yard(self, self.make_url())

    def list_changes(self, *options):
        return [(change["path"], change["what"]) for change in cli_json("world", "history", self.url, *options)]

    def test_any_moment(self):
        self.assertEqual(locate(self.url), PRESENT)
        for seconds, places in PLACES.items():
            self.assertEqual(locate(self.url, "--at", f"{seconds}s", "--via", "end", "--via", "33s"), places)
            run_cli("export", self.url, "--at", f"{seconds}s", "-o", self.folder / "then.orrery")
            self.assertEqual(locate(self.folder / "then.orrery"), places)

    def test_ranges(self):
        for name in "range.x3d", "range.glb", "range.csv":
            run_cli("export", self.url, "--from", "2s", "--until", "65s", "-o", self.folder / name)
        x3d, gltf = x3d_player.Player(self.folder / "range.x3d"), gltf_player.Player(self.folder / "range.glb")
        for seconds, places in PLACES.items():
            played = (seconds - 2) / 63 * x3d.get_duration()
            x3d.seek(played)
            self.assertEqual(by_name(x3d.list_models()), by_name(places))
            self.assertEqual(by_name(gltf.locate_models(played)), by_name(places))
        with open(self.folder / "range.csv", encoding="utf-8") as table:
            self.assertIn("barrier", [cell for row in csv.reader(table) for cell in row])

    def test_a_film_follows_edits(self):
        view = ["--size", "160x90"]
        run_cli("export", self.url, "--from", "15s", "--until", "55s", "--fps", "1", "--speed", "10", "--no-stamp",
                *view, "-o", self.folder / "still.png")
        stills = [path.read_bytes() for path in sorted(self.folder.glob("still*.png"))]
        self.assertGreaterEqual(len(stills), 4)
        self.assertEqual(len(set(stills)), len(stills))

    def test_collisions_of_all_history(self):
        found = cli_json("collisions", self.url, status=3)["collisions"]
        self.assertEqual([round(collision["begin_s"], 2) for collision in found], [12.5])

    def test_listing(self):
        self.assertEqual(self.list_changes("--from", "15s", "--until", "55s"),
                         [("barrier", "position: 0 5 0 → 3 5 0"), *self.list_changes("--from", "30s", "--until", "31s"),
                          ("car/cone", "moved into car"), ("barrier", "model removed")])
        self.assertEqual(self.list_changes("--of", VAN, "--from", "35s", "--edits"),
                         [("car/cone", "moved into car"), (VAN, f"name: car → {VAN}")])
        self.assertEqual(self.list_changes("--of", "barrier")[0], ("barrier", "model added"))
        self.assertEqual(self.list_changes("--from", "1h"), [])
        self.assertRegex(run_cli("world", "history", self.url, "--of", "shed").stdout.splitlines()[0],
                         r"^1  00:00:00:000  \d{4}-\d\d-\d\d \d\d:\d\d:\d\d  alpha  shed  model added$")
        self.assertIn("nothing is named “ship”", run_cli("world", "history", self.url, "--of", "ship", status=1).stderr)

    def test_thinning_and_dropping(self):
        run_cli("world", "thin", self.url, "--until", "65s", status=2)
        run_cli("world", "thin", self.url, "--until", "65s", "--every", "0s", status=2)
        edits = self.list_changes("--edits")
        run_cli("world", "thin", self.url, "--until", "65s", "--every", "1h")
        self.assertEqual(self.list_changes("--edits"), edits)
        self.assertEqual(len(self.list_changes()), len(edits) + 1)
        self.assertEqual(locate(self.url, "--at", "63s"), PLACES[63])

        run_cli("world", "thin", self.url, "--until", "55s", "--drop")
        self.assertIn("was dropped", run_cli("state", self.url, "--at", "5s").stderr)
        self.assertNotIn("barrier", locate(self.url, "--at", "5s"))
        self.assertEqual(locate(self.url), PRESENT)


class Simulated(Case):
    def assert_alike(self, state, other):
        def read(state):
            return {model["path"]: (model["state"], [round(part, 4) + 0 for part in model["position"]])
                    for model in state["models"]}
        self.assertEqual(read(state), read(other))

    def test_the_past_is_the_run_and_can_be_exported(self):
        url, document, then = self.folder / "f.world", EXAMPLES / "factory.orrery", self.folder / "then.orrery"
        run_cli("world", "create", url, "--from", document)
        run_cli("world", "join", url, "--own", "/", "--until", "3s")
        start = min(float(re.match(r"[\d.]+", change["new"])[0]) for change in cli_json("world", "history", url)
                    if change["name"].startswith("run:") and change["new"])
        for seconds in 0.7, 2.6:
            state = cli_json("state", url, "--at", f"{start + seconds:.9f}s")
            self.assert_alike(state, cli_json("state", document, "--at", f"{seconds}s"))
        run_cli("export", url, "--at", f"{start + 2.6:.9f}s", "-o", then)
        self.assert_alike(state, cli_json("state", then))
        self.assertGreater(cli_json("run", then, "--until", "2min")["results"]["parts_made"], 0)

    def test_an_exported_moment_goes_on_as_the_run_would(self):
        url, document, then = self.folder / "r.world", self.write("row.orrery", ROW), self.folder / "then.orrery"
        run_cli("world", "create", url, "--from", document)
        run_cli("world", "join", url, "--own", "/", "--until", "50ms")
        self.assertEqual(run_cli("export", url, "-o", then).stderr, "")
        for source in document, then:
            self.assertEqual(cli_json("run", source, "--until", "2s")["results"], {"total": 96, "last": 33, "seen": 5})

    def test_a_row_in_a_row_is_reported(self):
        url, document = self.folder / "r.world", ROW.replace('name="hall"', 'name="hall" count="2"')
        run_cli("world", "create", url, "--from", self.write("rows.orrery", document))
        run_cli("world", "join", url, "--own", "/", "--until", "50ms")
        self.assertIn("must be rewritten", run_cli("export", url, "-o", self.folder / "then.orrery").stderr)

    def test_a_run_takes_a_seed(self):
        url, document = self.folder / "f.world", EXAMPLES / "factory.orrery"
        run_cli("world", "create", url, "--from", document)
        runs = [cli_json("run", source, "--until", "5min", "--seed", seed)
                for source, seed in [(url, 5), (document, 5), (url, 6)]]
        self.assertEqual(runs[0], runs[1])
        self.assertNotEqual(runs[0], runs[2])


class Frozen(WithServer, Case):
    """The yard as each version stored it."""

    def check(self, url):
        for seconds, places in PLACES.items():
            self.assertEqual(locate(url, "--at", f"{seconds}s"), places)
        run_cli("edit", url, "--do", "set shed 'position=7 0 0'")
        self.assertEqual(locate(url), {**PRESENT, "shed": [7, 0, 0]})

    def test_a_file_of_version_1(self):
        self.check(shutil.copy(SAMPLES / "yard.world", self.folder))

    def test_a_server_of_version_1(self):
        url = self.make_url()
        subprocess.run(["pg_restore", "--exit-on-error", "--dbname", url, SAMPLES / "yard.pgdump"], check=True)
        self.check(url)


class OnServer(WithServer, InFile):
    test_a_film_follows_edits = test_collisions_of_all_history = test_ranges = None


if __name__ == "__main__":
    main()
