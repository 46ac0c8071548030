"""Contacts from the command line: reports, stopping, recordings, meshes and checks."""

import json

from harness import EXAMPLES, SOURCE, Case, cli_json, main, run_cli

SAMPLE = SOURCE / "tests" / "samples" / "version-1" / "collisions.orrery"
# It fills the unit cube, and its slope rises along X.
RAMP = "v 0 0 0\nv 1 0 0\nv 1 0 1\nv 0 1 0\nv 1 1 0\nv 1 1 1\nf 1 2 3\nf 4 6 5\nf 1 3 6 4\nf 1 4 5 2\nf 2 5 6 3\n"
CRATE = """<model name="crate" position="-3 0 0.75" size="0.2 0.2 0.2" collides="true">
             <flow of="position.x" rate="1"/></model>"""


class Contacts(Case):
    def document(self, elements):
        return self.write("a.orrery", f'<orrery version="1">{elements}</orrery>')

    def test_stops_and_names_both(self):
        result = run_cli("run", SAMPLE, "--json", status=1)
        report = json.loads(result.stdout)
        first = report["first_collision"]
        self.assertIn("“cart” and “wall” collide at 00:00:05:400", result.stderr)
        self.assertEqual((report["ending"], report["collisions"], report["too_close"], report["results"]),
                         ("contact", 1, 1, {"contacts": 1}))
        self.assertEqual((first["a"], first["b"]), ("cart", "wall"))
        for found, expected in zip([first["time_s"], first["point"][0], *first["normal"]], [5.4, 5.9, -1, 0, 0]):
            self.assertAlmostEqual(found, expected, delta=1e-6)

    def test_flag(self):
        path = self.document(CRATE + '<model name="wall" collides="true"/>')
        self.assertEqual(cli_json("run", path, "--until", "9s")["collisions"], 1)
        self.assertAlmostEqual(cli_json("run", path, "--stop-at-contact", status=1)["time_s"], 2.4, delta=1e-6)
        self.assertIn("none of its models collides", run_cli(
            "run", self.document(CRATE.replace("true", "false")), "--stop-at-contact", status=1).stderr)

    def test_recording(self):
        for name in "ab":
            run_cli("run", SAMPLE, "--record", self.folder / f"{name}.orrun", "--log", self.folder / "a.log", status=1)
        self.assertEqual((self.folder / "a.orrun").read_bytes(), (self.folder / "b.orrun").read_bytes())
        run_cli("export", self.folder / "a.orrun", "--filter", "kind:contact", "-o", self.folder / "a.csv", status=1)
        rows = [line.split(",")[2:6] for line in (self.folder / "a.csv").read_text().splitlines()[1:]]
        self.assertEqual(rows, [["K", "beam", "cart", "senses"], ["K", "beam", "cart", "loses"],
                                ["K", "bay", "cart", "senses"], ["K", "cart", "wall", "near"],
                                ["K", "bay", "cart", "loses"], ["K", "cart", "wall", "begins"]])

    def test_mesh(self):
        path = self.document(CRATE + '<model name="ramp" shape="mesh" mesh="ramp.obj" up="z" collides="true"/>')
        self.assertRegex(run_cli("run", path, "--until", "9s", status=1).stderr,
                         "“ramp” cannot collide without its mesh: .*ramp.obj")
        self.write("ramp.obj", RAMP)
        self.assertAlmostEqual(cli_json("run", path, "--until", "9s")["first_collision"]["time_s"], 3.15, delta=1e-6)

    def test_planted_foot(self):
        """Two feet stand at the start, and one comes down each half second, without an alarm."""
        text = (EXAMPLES / "biped.orrery").read_text().replace(
            '<model name="walker" ',
            '<model name="ground" shape="plane" size="40 4 1" collides="true" groups="ground"/>'
            '<model name="walker" collides="true" collides-with="ground" ')
        recording = self.folder / "a.orrun"
        report = cli_json("run", self.write("a.orrery", text), "--until", "4.2s", "--record", recording)
        run_cli("export", recording, "--filter", "kind:contact", "-o", self.folder / "a.csv")
        self.assertEqual((report["collisions"], (self.folder / "a.csv").read_text().count(",touches,")), (0, 2 + 8))

    def test_checks(self):
        for elements, finding in [
                ('<model name="a"><transition on="contact"/></model>', "nothing in this model collides"),
                ('<model name="a" collides="true"><transition on="near"/></model>', "no model has a clearance"),
                ('<model name="a" collides="true" groups="parts" collides-with="parts, !prats"/>', "group “prats”"),
                ('<simulation stop-at-contact="true"/>', "no model collides"),
                (CRATE.replace("</model>", '<binding property="y" expression="time"/></model>'), "this binding")]:
            result = run_cli("check", self.document(elements))
            self.assertIn(finding, result.stdout + result.stderr)
        self.assertNotIn("warning", run_cli("check", SAMPLE).stdout)


if __name__ == "__main__":
    main()
