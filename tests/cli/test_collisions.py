"""Finding collisions in a run and in a recording."""

from harness import Case, cli_json, main, run_cli

# The cart's front is at 0.5 + 2 t, and the wall fills 4.9 to 5.1.
YARD = """<orrery><simulation until="{until}"/>
  <model name="cart" shape="box" size="1 1 1" collides="{collides}"><flow of="position.x" rate="2"/></model>
  <model name="wall" shape="box" size="0.2 4 2" position="5 0 0" collides="{collides}"/>
</orrery>"""


class Collisions(Case):
    def yard(self, collides="true", until=10):
        return self.write("yard.orrery", YARD.format(collides=collides, until=until))

    def test_json(self):
        report = cli_json("collisions", self.yard(), status=3)
        self.assertEqual((report["until_s"], report["complete"], report["contacts"]), (10, True, 1))
        contact, = report["collisions"]
        self.assertEqual((contact["kind"], contact["models"], contact["open"]), ("contact", ["cart", "wall"], False))
        self.assertAlmostEqual(contact["begin_s"], 2.2, delta=1e-6)
        self.assertAlmostEqual(contact["end_s"], 2.8, delta=1e-6)
        self.assertAlmostEqual(contact["point"][0], 4.9, delta=1e-5)
        self.assertAlmostEqual(contact["normal"][0], 1)

    def test_lines(self):
        result = run_cli("collisions", self.yard(), "--until", "2.5s", "--set", "wall.clearance=1", status=3)
        self.assertEqual([line.split("\t")[1:] for line in result.stdout.splitlines()],
                         [["-", "near", "cart", "wall"], ["-", "contact", "cart", "wall"]])
        self.assertIn("1 collision, 1 close call in 2.5 s", result.stderr)

    def test_none(self):
        result = run_cli("collisions", self.yard(until=0), "--set", "wall.position=5 9 0")
        self.assertEqual(result.stdout, "")
        self.assertIn("No collisions in 1 min. What comes later was not searched.", result.stderr)

    def test_nothing_ticked(self):
        self.assertIn("no model collides", run_cli("collisions", self.yard("false"), status=1).stderr)

    def test_recording_that_never_looked(self):
        recording = self.folder / "yard.orrun"
        run_cli("run", self.yard("false"), "--record", recording)
        report = cli_json("collisions", recording, "--set", "cart.collides=true", "--set", "wall.collides=true",
                          "--set", "wall.position=7 0 0", status=3)
        self.assertAlmostEqual(report["collisions"][0]["begin_s"], 3.2, delta=1e-6)


if __name__ == "__main__":
    main()
