"""CD++ models: opening, running, checking and exporting them."""

import xml.etree.ElementTree as ElementTree

from harness import CORPUS, Case, cli_json, main, needs_shared, read_manifest, run_cli

SPACE = "[top]\ncomponents : s\n[s]\ntype : cell\ndim : (1,3)\nneighbors : s(0,-1) s(0,0)\ninitialvalue : 0\n"
SHIFT = SPACE + "border : wrapped\ninitialrowvalue : 0 700\nlocaltransition : r\n[r]\n"
SHOP = """[top]
components : gen@Generator line@queue cpu@CPU meter@Transducer
in : halt
out : done rate load
link : halt stop@gen
link : out@gen in@line  out@gen arrived@meter
link : out@line in@cpu
link : out@cpu done@line
link : out@cpu solved@meter
link : out@cpu done
link : throughput@meter rate
link : cpuusage@meter load
[gen]
distribution : Constant
value : 2
initial : 10
increment : 5
[line]
preparation : 0:0:0:500
[cpu]
distribution : constant
value : 2.5
[meter]
frecuence : 0:0:10:0
timeUnit : 0:0:5:0
"""


class Models(Case):
    def values(self, model, until, *options):
        table = run_cli("run", model, "--until", until, "--cells", *options).stdout
        return [line.split("\t")[2] for line in table.splitlines()]

    def outputs(self, model, until, *options):
        run_cli("run", model, "--until", until, "--out", self.folder / "run.out", *options)
        return (self.folder / "run.out").read_text().splitlines()

    def convert(self, model):
        run_cli("export", model, "-o", self.folder / "copy.orrery")
        return ElementTree.parse(self.folder / "copy.orrery").getroot()

    def test_built_in_classes(self):
        model, events = self.write("shop.ma", SHOP), self.write("x.ev", "00:00:05:000 halt 1\n")
        # Jobs come at 0, 2 and 4 s and take 3 s each, so they are open for 3 + 4 + 5 of the first 10 s.
        expected = ["00:00:03:000 done 10", "00:00:06:000 done 15", "00:00:09:000 done 20",
                    "00:00:10:000 rate 1.5", "00:00:10:000 load 1.2"]
        self.assertEqual(self.outputs(model, "13s", "--events", events), expected)
        self.assertIn("00:00:12:000 done 25", self.outputs(model, "13s"))
        self.assertEqual(len(self.convert(model).findall(".//event")), 1)
        self.assertEqual(self.outputs(self.folder / "copy.orrery", "13s"), expected)
        (self.folder / "again").mkdir()
        run_cli("export", self.folder / "copy.orrery", "-o", self.folder / "again/b.ma")
        again = self.folder / "again/b.ma"
        self.assertEqual(self.outputs(again, "13s", "--events", again.with_suffix(".ev")), expected)

    def test_distributions(self):
        for keys, mean in (("exponential\nmean : 2", 2), ("poisson\nmean : 4", 4), ("chi\ndegreesFreedom : 5", 5),
                           ("normal\nmean : 8\ndeviation : 1", 8)):
            model = self.write("g.ma", "[top]\ncomponents : g@Generator\nlink : out@g o\n[g]\ndistribution : " + keys)
            self.assertAlmostEqual(len(self.outputs(model, f"{2000 * mean}s")), 2000, delta=200)

    def test_components_go_in_their_order(self):
        for order in ("a@Generator b@Generator", "b@Generator a@Generator"):
            model = self.write("m.ma", f"[top]\ncomponents : {order}\nlink : out@a a out@b b\n"
                               "[a]\ndistribution : constant value : 9\n[b]\ndistribution : constant value : 9\n")
            self.assertEqual([line.split()[1] for line in self.outputs(model, "1s")], [order[0], order[12]])

    def test_a_script_gives_events_and_an_end(self):
        self.write("shop.ev", "00:00:01:000 halt 1\n")
        self.write("late.ev", "00:00:05:000 halt 1\n")
        self.write("RUN.BAT", "..\\simu -mSHOP.MA -eLATE.EV -t00:00:20:000\r\n")
        scene = self.convert(self.write("shop.ma", SHOP))
        self.assertEqual(scene.find("simulation").get("until"), "20")
        self.assertEqual(scene.find(".//event").get("at"), "00:00:05:000")

    def test_placeholders(self):
        model = self.write("m.ma", "[top]\ncomponents : pump@Pump q@Queue\nlink : flow@pump fill@q\n[pump]\nrate : 3\n")
        lines = run_cli("check", model).stdout.splitlines()
        self.assertEqual([("placeholder" in line, line.split("“")[1].split("”")[0]) for line in lines],
                         [(True, "Pump"), (True, "Queue")])
        pump = self.convert(model).find(".//model[@name='pump']")
        self.assertEqual((pump.find("port").get("name"), pump.find("port").get("direction")), ("flow", "output"))
        ElementTree.SubElement(pump, "transition", after="rate", action="out.flow = 1")
        document = self.write("given.orrery", b"<orrery>" + ElementTree.tostring(pump) + b"</orrery>")
        self.assertNotIn("placeholder", run_cli("check", document).stdout)
        self.assertEqual(cli_json("run", document, "--until", "10s")["transitions"], 3)

    def test_rules_keep_their_text(self):
        self.write("Inc/M.INC", "#BeginMacro(Left)\r\n(0,-1) % a\xf1o\r\n#EndMacro\r\n".encode("latin-1"))
        model = self.write("m.ma", SHIFT + "% moves\nauthor : nobody\nrule : { #Macro(LEFT) }\n  100 { t } % on\n"
                           "# Notes: none\n#include(inc\\m.inc)\n")
        scene = self.convert(model)
        self.assertEqual([line.strip() for line in scene.find(".//cell-rules").text.strip().splitlines()],
                         ["% moves", "% author : nobody", "rule : { #Macro(LEFT) }", "100 { t } % on", "% Notes: none"])
        self.assertIn("% año", scene.find(".//cell-macro").text)
        self.assertEqual(self.values(model, "200ms"), ["0", "0", "7"])
        self.assertEqual(run_cli("check", model).stdout, "")

    def test_links_to_cells_from_outside(self):
        model = self.write("m.ma", SHIFT.replace("[s]", "link : put in@s( 0, 1 )\nlink : out@s(0,2) got\n[s]") +
                           "rule : { max((0,0), (0,-1)) } 100 { cellPos(1) = 2 }\nrule : { (0,0) } 100 { t }\n")
        events = self.write("m.ev", "00:00:01:000 put 4\n")
        self.assertEqual(self.outputs(model, "2s", "--events", events)[-1], "00:00:01:200 got 4")

    def test_a_tuple_comes_to_cells_that_hold_numbers(self):
        model = self.write("m.ma", SHIFT.replace("[s]", "link : put in@s(0,1)\n[s]\nportInTransition : in@s(0,1) p") +
                           "rule : { (0,0) } 100 { t }\n[p]\nrule : { portValue(thisPort)!3 } 1 { t }\n")
        events = self.write("m.ev", "00:00:01:000 put [1,2,3,4,5]\n")
        self.assertEqual(self.values(model, "2s", "--events", events), ["7", "4", "0"])

    def test_errors_have_their_place(self):
        self.write("m.inc", "\n#BeginMacro(bad)\n\n  1 + * 2\n#EndMacro\n")
        for text, place in (("rule : 1 100 { t }\nodd : 1 rule : 1 100 { 2 = ) }\n", "m.ma:13:28: error"),
                            ("#include(m.inc)\nrule : { #macro(bad) } 1 { t }", "m.inc:4:7: error"),
                            ("rule : 1 1 { t }\n[s]\nzone : gone { (0,0) }", "m.ma:14:8: error")):
            model = self.write("m.ma", SHIFT + text)
            self.assertEqual(run_cli("check", model, status=1).stdout.count(": error"), 1)
            self.assertIn(place, run_cli("check", model, status=1).stdout)
            self.assertIn(place, run_cli("run", model, "--until", "1s", status=1).stderr)

    def test_sloppy_text_that_cdpp_accepts(self):
        """Each gives what the clean model does, as it does in CD++ 4.1.3."""
        rule = "rule : { (0,-1) } 100 { t }\n"
        clean = "#include(m.inc)\n" + SHIFT + "rule : 9 100 { (0,0) = 5 }\n" + rule
        self.write("m.inc", "#BeginMacro(one)\n1\n#EndMacro\n#BeginMacro(old)\n#rule : 3 100 { t }\n"
                   "rule : 3 100 { f }\nnote : not\nused\n#EndMacro\n")
        for old, new in [(rule, key + " : 3 100\n{ t }\n" + rule) for key in ("#rule", "//rule", "2rule", "rule.")] + [
                (rule, "#macro(old)\n" + rule), (rule, "rule :\n" + rule + "rule :\n"),
                ("{ t }", "{ t and\nrule : t }"), ("(0,-1) }", "(0, -#macro(one)) }"),
                ("(0,-1) }", "(0, % left\n -1) }"), ("r\n[r]", "1\n[1]"), ("r\n[r]", "r(a)\n[r(a)]"),
                ("border", "//initialrow : 0 1 1 1\n;border : open\nborder"), ("(1,3)", "s(1,3)"),
                ("dim : (1,3)", "height : 1;\nwidth : 3cells"),
                ("initialvalue : 0\n", "initialvalue : 0;\nzone : r { s(0,0)...s(0,1) }\n"),
                ("9 100", "{ ~q := $u + (0,0,1); } { $u := 1; } 100"),
                (rule, rule + "rule : 1 1 { stateCount($u, ~q) = 1 }\n")]:
            with self.subTest(new):
                model = self.write("m.ma", clean.replace(old, new))
                self.assertEqual(self.values(model, "200ms"), ["0", "0", "7"])
                run_cli("check", model)

    def test_sloppy_values(self):
        model = self.write("m.ma", SPACE + "initialcellsvalue : m.val\nlocaltransition : r\n[r]\nrule : 1 9 { t }")
        self.write("m.val", "% a = b\ns(0,0) = 3;\n(0,1) = -1.5.2\n%(0,2) = 4 % old\n")
        self.assertEqual(self.values(model, "0s"), ["3", "-1.5", "4"])
        self.assertRegex(run_cli("check", model).stdout, r"\A.*m.val:4: warning: this file can have no comments.*\n\Z")

    def test_what_the_cells_lack_stops_the_cell_that_gets_there(self):
        for rule, time in (("{ $u } 100 { (0,0) = 7 and cellPos(1) = 2 }", "200"), ("1 100 { f and $u = 1 }", "000")):
            model = self.write("m.ma", SHIFT + f"rule : {rule}\nrule : {{ (0,-1) }} 100 {{ t }}\n")
            self.assertIn("warning: the cells have no variable “u”", run_cli("check", model).stdout)
            self.assertRegex(run_cli("run", model, "--until", "1s", status=1).stderr,
                             f"00:00:00:{time}: the cell .* has got to rule 1 of “r”, but the cells have no variable")

    def test_refusals(self):
        self.write("a.inc", "#include(b.inc)\n")
        self.write("b.inc", "\n#include(A.INC)\n")
        for text, cause in (("#include(a.inc)\n" + SPACE, "b.inc:2: the includes form a cycle"),
                            ("[top]\ncomponents : a\n[a]\ncomponents : top\n",
                             "m.ma:4:14: the components form a cycle"),
                            (SPACE.replace("(1,3)", "(9999999999999,9)"), "m.ma:5:7: the cell space “s” has more"),
                            (SPACE.replace("(1,3)", "(-1,9)"), "m.ma:5:7: the cell space “s” needs a size")):
            self.assertIn(cause, run_cli("check", self.write("m.ma", text), status=1).stderr)

    def test_a_missing_include_opens_but_does_not_run(self):
        model = self.write("m.ma", "#include(gone.inc)\n" + SHIFT + "rule : #macro(x) 1 { t }\n")
        self.assertIn("m.ma:1: warning: the included file “gone.inc”", run_cli("check", model).stdout)
        run_cli("run", model, "--until", "1s", status=1)

    def test_the_model_is_never_written_over(self):
        model = self.write("m.ma", SHOP)
        run_cli("export", model, "-o", model, status=1)
        run_cli("run", model, "--until", "1s", "--log", model, status=1)
        self.assertEqual(model.read_text(), SHOP)

    def test_a_log_runs_with_its_model(self):
        model = self.write("m.ma", SHIFT + "rule : { (0,-1) } 100 { t }\n")
        run_cli("run", model, "--until", "100ms", "--log", self.folder / "m.log")
        self.assertEqual(self.values(self.folder / "m.log", "200ms"), ["0", "0", "7"])

    def test_export_of_a_scene(self):
        document = self.write("a.orrery", """<orrery><model name="tree"/>
            <model name="My Clock"><transition after="1"/></model>
            <cell-space name="s" dimensions="1, 3" neighbours="(0,-1) (0,0)" border="wrapped" rules="r">
            <cell-rules id="r" name="s">-1 100 { (0,-1) = 9 }\n{ #macro(a) } 100 { t }</cell-rules>
            <cell-macro name="a">#macro(b) + 1</cell-macro><cell-macro name="b">(0,-1) % left</cell-macro>
            <cell-values at="(0,0)" values="9"/></cell-space></orrery>""")
        result = run_cli("export", document, "-o", self.folder / "b.ma")
        self.assertIn("My Clock", result.stdout + result.stderr)
        self.assertNotIn("tree", (self.folder / "b.ma").read_text())
        self.assertEqual(self.values(self.folder / "b.ma", "100ms"), ["1", "-1", "1"])


@needs_shared
class Corpus(Case):
    def assert_table(self, model, row):
        events = ("--events", CORPUS / row["events"]) if row["events"] != "-" else ()
        table = run_cli("run", model, "--until", row["stop"], "--cells", *events).stdout
        self.assertTrue(table == (CORPUS / row["expected"]).read_text(), f"the table of {model} differs")

    def test_cell_tables_also_after_an_export(self):
        for row in read_manifest("cells.tsv"):
            with self.subTest(row["model"]):
                self.assert_table(CORPUS / row["model"], row)
                run_cli("export", CORPUS / row["model"], "-o", self.folder / "a.orrery")
                run_cli("export", self.folder / "a.orrery", "-o", self.folder / "a.ma")
                self.assert_table(self.folder / "a.ma", row)

    def test_every_model_passes_the_check(self):
        models = [path for path in CORPUS.rglob("*") if path.suffix.lower() == ".ma"]
        self.assertGreater(len(models), 30)
        for path in models:
            with self.subTest(path.name):
                run_cli("check", path)


if __name__ == "__main__":
    main()
