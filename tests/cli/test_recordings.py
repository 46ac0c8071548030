"""Recordings on the command line."""

import csv

from harness import EXAMPLES, SOURCE, Case, cli_json, main, run_cli

SAMPLE = SOURCE / "tests" / "samples" / "version-1" / "hoist.orrun"


def list_models(*arguments):
    return {model["path"]: model for model in cli_json("state", *arguments)["models"]}


class Recordings(Case):
    def record(self, name, *options, env=None):
        path = self.folder / name
        run_cli("export", EXAMPLES / "atm.orrery", "-o", path, "--until", "2min", *options, env=env)
        return path

    def test_the_seed_decides_the_bytes(self):
        first = self.record("first.orrun", "--seed", 7).read_bytes()
        self.assertEqual(first, self.record("again.orrun", "--seed", 7, env={"LC_ALL": "C"}).read_bytes())
        self.assertNotEqual(first, self.record("other.orrun", "--seed", 8).read_bytes())

    def test_it_plays_like_the_run_and_goes_on_after_its_end(self):
        path = self.record("run.orrun", "--seed", 7)
        for time in ("0s", "47.5s", "2min", "3min"):
            self.assertEqual(cli_json("state", path, "--at", time, "--via", "90s"),
                             cli_json("state", EXAMPLES / "atm.orrery", "--seed", 7, "--at", time))

    def test_a_setting_runs_it_again(self):
        self.assertEqual(list_models(self.record("run.orrun"), "--set", "interval=1", "--at", "90s"),
                         list_models(EXAMPLES / "atm.orrery", "--set", "interval=1", "--at", "90s"))

    def test_the_first_version_opens(self):
        """The hoist rises at 0.5 m/s for 2 s after each order, at 1 s and 5 s, and then divides by zero."""
        models = list_models(SAMPLE, "--at", "6s")
        self.assertEqual(models["hoist"]["state"], "lifting")
        self.assertAlmostEqual(models["hoist"]["position"][2], 1.5)
        self.assertAlmostEqual(models["hoist/crate#2"]["position"][2], 0.5)
        self.assertEqual(models["store"]["values"]["weight"], 2 / 3)
        self.assertEqual(list(list_models(SAMPLE, "--at", "4s")), ["store", "hoist"])
        self.assertIn("Division by zero", run_cli("state", SAMPLE, "--at", "end", status=1).stderr)

        run_cli("export", SAMPLE, "-o", self.folder / "events.csv", "--until", "2s")
        rows = [row[2:] for row in csv.reader((self.folder / "events.csv").read_text().splitlines())]
        self.assertIn(["C", "store", "hoist", "grip", "crate#1"], rows)
        self.assertIn(["Y", "store", "", "note", f"{{crate: crate#1, kg: {1 / 3}, tags: [up, true]}}"], rows)

    def test_it_is_known_by_its_content(self):
        self.assertIn("hoist", list_models(self.write("download", SAMPLE.read_bytes()), "--at", "2s"))

    def test_bad_files_are_explained(self):
        whole = SAMPLE.read_bytes()
        for content, cause in ((whole[:-9], "cut short"), (whole[:-40] + b"?" + whole[-39:], "damaged"),
                               (b"", "not a recording"), (whole.replace(b"\r\n", b"\n"), "not a recording"),
                               (whole[:8] + b"\2" + whole[9:], "later version")):
            path = self.write("bad.orrun", content)
            self.assertRegex(run_cli("state", path, "--at", "1s", status=1).stderr, f"bad.orrun: .*{cause}")


if __name__ == "__main__":
    main()
