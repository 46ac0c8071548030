"""Distances and the contacts of one moment, from the command line."""

from harness import Case, cli_json, main, run_cli

SCENE = """<orrery>
  <camera name="close" target="0 0 0.5" distance="8"/>
  <model name="cart" shape="none" position="-5 0 0" collides="true" clearance="1">
    <flow of="position" rate="(1, 0, 0)"/>
    <model name="hull" shape="box" size="2 1 1"/>
  </model>
  <model name="post" shape="cylinder" size="1 1 2" collides="true" count="300" spacing="0 3 0"/>
</orrery>"""


class Measuring(Case):
    def setUp(self):
        super().setUp()
        self.scene = self.write("scene.orrery", SCENE)

    def render(self, *options):
        run_cli("render", self.scene, "--size", "320x200", "-o", self.folder / "out.png", *options)
        return (self.folder / "out.png").read_bytes()

    def test_distance(self):
        found = cli_json("measure", self.scene, "cart", "post[0]", "--at", "2s")
        self.assertAlmostEqual(found["distance"], 1.5, 6)
        self.assertEqual((found["from"], found["to"]), ("cart/hull", "post[0]"))
        self.assertAlmostEqual(found["from_point"][0], -2, 6)
        self.assertIn("no model “cat”", run_cli("measure", self.scene, "cat", "hull", status=1).stderr)
        self.assertIn("same model", run_cli("measure", self.scene, "cart/hull", "hull", status=1).stderr)
        self.assertIn("two models", run_cli("measure", self.scene, "cart", status=2).stderr)

    def test_contacts(self):
        self.assertEqual(cli_json("state", self.scene)["contacts"], [])
        near, = cli_json("state", self.scene, "--at", "3s")["contacts"]
        self.assertEqual((near["kind"], near["models"], near["shapes"]),
                         ("near", ["cart", "post[0]"], ["cart/hull", "post[0]"]))
        self.assertAlmostEqual(near["distance"], 0.5, 6)
        self.assertIn("hull touches post[0]", run_cli("state", self.scene, "--at", "4s").stdout)

    def test_pictures(self):
        touching = self.render("--at", "4s")
        for method in ("none", "octree"):
            self.assertEqual(self.render("--at", "4s", "--culling", method), touching)
        others = [self.render("--at", "4s", *options) for options in (
            ("--set", "cart.collides=false"), ("--show", "tree"), ("--tree", "post[0]", "--level", "2"),
            ("--measure", "cart,post[1]"))]
        self.assertEqual(len({touching, *others}), 5)


if __name__ == "__main__":
    main()
