"""What the command line says of a cell space's rules: their problems, and which one fired."""

from harness import Case, cli_json, main, run_cli

# A signal travels along a row, and each cell counts how often it has passed it on.
FUSE = """<orrery>
  <cell-space name="fuse" dimensions="1, 4" rules="burn" neighbours="(0,-1) (0,0)" delay="transport">
    <cell-rules name="burn">
      rule : 2 30 { (0,0) = 1 }
      rule : 1 { $lit := $lit + 1; } 100 { (0,0) = 0 and (0,-1) = 2 }
      rule : { (0,0) } 5 { t }
    </cell-rules>
    <cell-variable name="lit"/>
    <cell-values at="(0,0)" values="1"/>
  </cell-space>
</orrery>
"""

# Lit at 130 and 260, and burnt out at 30, 160 and 290. The cells come in another order than the grid's.
LOG = "".join(f"Mensaje Y / 00:00:00:{ms:03} / fuse(0,{x})(0{6 - x}) / out / {value:.5f} para fuse(02)\n"
              for ms, x, value in [(0, 3, 0), (30, 0, 2), (130, 1, 1), (160, 1, 2), (260, 2, 1), (290, 2, 2)])


def get_seen(account):
    return [(sight["name"], sight["value"], sight["cell"]) for sight in account["seen"]]


class Firings(Case):
    def check_fuse(self, path, inferred):
        report = cli_json("cell", path, "--cell", "fuse(0,2)", "--at", "270ms")
        cause, latest = report["cause"], report["latest"]
        self.assertEqual(report["history"][-1], ["00:00:00:260", "1"])
        self.assertEqual((cause["time"], cause["delay"], cause["inferred"]), ("00:00:00:160", "00:00:00:100", inferred))
        self.assertEqual([(rule["line"], rule["condition"]) for rule in cause["tried"]], [(1, "false"), (2, "true")])
        self.assertEqual(get_seen(cause), [("(0,-1)", "2", "(0,1)"), ("(0,0)", "0", "(0,2)"), ("$lit", "0", "(0,2)")])
        self.assertEqual((latest["time"], len(latest["tried"]), get_seen(latest)[2][1]), ("00:00:00:260", 1, "1"))
        self.assertEqual(cli_json("cell", path, "--cell", "0,2", "--at", "200ms")["cause"]["kind"], "initial")

    def test_run(self):
        path = self.write("fuse.orrery", FUSE)
        self.check_fuse(path, False)
        text = run_cli("cell", path, "--cell", "(0,2)", "--port", "$lit", "--at", "1s").stdout
        self.assertIn("Rule 2 of “burn” fired at 00:00:00:160", text)

    def test_log(self):
        self.write("fuse.log", LOG)
        logged = FUSE.replace("<orrery>", '<orrery><log path="fuse.log"/>')
        self.check_fuse(self.write("fuse.orrery", logged), True)
        other = self.write("other.orrery", logged.replace("} 100 {", "} 90 {"))
        self.assertEqual(cli_json("cell", other, "--cell", "0,2", "--at", "270ms")["cause"]["kind"], "unknown")
        self.assertNotIn("cause", cli_json("cell", self.folder / "fuse.log", "--cell", "0,2", "--at", "270ms"))

    def test_wrong_questions(self):
        path = self.write("fuse.orrery", FUSE)
        self.assertIn("--cell", run_cli("cell", path, "--at", "1s", status=2).stderr)
        self.assertIn("no cell “(0,4)”", run_cli("cell", path, "--cell", "(0,4)", "--at", "1s", status=1).stderr)
        self.assertIn("“x”", run_cli("cell", path, "--cell", "0,1", "--port", "x", "--at", "1s", status=1).stderr)


class Problems(Case):
    def test_each_is_listed_once(self):
        for old, new, status, wanted in [
                ("$lit + 1", "$lid + 1", 1, "line 2, column 20 of the rules “burn”"),
                ("(0,-1) = 2", "(0,-2) = 2", 0, "(0,-2) is not one of the neighbours"),
                ('values="1"', 'values="1 x"', 1, "initial values"),
                ('<cell-variable name="lit"/>', '<cell-variable name="lit" start-value="x"/>', 1, "initial values"),
                ("</cell-space>", '<cell-zone rules="burn" cells="(5,5)"/></cell-space>', 0, "outside the space"),
                ("</cell-space>", '<cell-rules name="spare"/></cell-space>', 0, "no cell follows the rules “spare”"),
                ('"1, 4"', '"99999, 99999"', 1, "limit")]:
            lines = run_cli("check", self.write("x.orrery", FUSE.replace(old, new)), status=status).stdout.splitlines()
            self.assertEqual([wanted in line for line in lines], [True], lines)


if __name__ == "__main__":
    main()
