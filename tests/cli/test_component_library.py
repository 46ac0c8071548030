"""Building with the library's components, and keeping one's own, on the command line."""

import math
import shutil
from xml.etree import ElementTree

from harness import Case, cli_json, main, run_cli

LINE = ["component source / interval=2", "append queue source", "append server queue service_time=1",
        "append sink server"]
WEDGE = "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n"
PIPE = """<orrery><model name="pipe_type" definition="true"><about help="Carries water."/>
<port name="in" direction="input" place="(0, 0, 0)"/><port name="out" direction="output" place="(length, 0, 0)"/>
<parameter name="length" value="{length}"/>{more}</model></orrery>"""


class Library(Case):
    def setUp(self):
        super().setUp()
        self.env = {"XDG_DATA_HOME": str(self.folder / "data"), "ORRERY_CACHE": str(self.folder / "cache")}
        self.path = self.folder / "line.orrery"

    def cli(self, *arguments, status=0):
        return run_cli(*arguments, env=self.env, status=status)

    def new(self, *lines):
        self.cli("new", "-o", self.path, *(f"--do={line}" for line in lines))

    def edit(self, *lines, status=0):
        return self.cli("edit", self.path, *(f"--do={line}" for line in lines), status=status).stderr

    def names(self, *options):
        return [each["name"] for each in cli_json("library", *options, env=self.env)["components"]]

    def root(self):
        return ElementTree.parse(self.path).getroot()

    def couplings(self):
        names = {model.get("id"): model.get("name") for model in self.root().iter("model")}
        return sorted((names[each.get("from")], names[each.get("to")]) for each in self.root().findall("coupling"))

    def group(self):
        return self.root().find("model/model[@name='queue']/..").get("name")

    def problems(self):
        result = self.cli("check", self.path)
        return result.stdout + result.stderr

    def state(self, path, at="0s"):
        return next(each for each in cli_json("state", self.path, "--at", at)["models"] if each["path"] == path)

    def test_listing_and_searching(self):
        self.assertEqual(self.names()[:3], ["Source", "Queue", "Server"])
        self.assertEqual(self.names("--search", "curv conv"), ["Curved conveyor"])
        self.assertIn("no component “teapot”", self.cli("library", "--remove", "teapot", status=1).stderr)
        self.assertIn("comes with Orrery", self.cli("library", "--remove", "queue", status=1).stderr)
        self.cli("library", "--save", "x", status=2)

    def test_every_component_brings_all_that_it_needs(self):
        for name in self.names():
            with self.subTest(name):
                self.new(f"component '{name}' /")
                self.assertNotIn("error", self.problems())

    def test_a_line_runs_and_holds_each_definition_once(self):
        self.new(*LINE, "component queue /", "delete queue2")
        self.assertNotIn("warning", self.problems())
        self.assertEqual(len(self.root().findall("model[@name='queue_type']")), 1)
        self.assertEqual(self.couplings(), [("queue", "server"), ("server", "sink"), ("source", "queue")])
        # Parts are made at 2, 4, … s, and served a second later.
        self.assertEqual(self.state("sink", "20s")["values"]["received"], 9)

    def test_a_curve_turns_what_follows(self):
        self.new("component curve / radius=2 angle=60", "append conveyor curve length=3", "append conveyor conveyor")
        x, y, _ = self.state("conveyor2")["position"]
        angle = math.radians(60)
        self.assertAlmostEqual(x, 2 * math.sin(angle) + 3 * math.cos(angle), 4)
        self.assertAlmostEqual(y, 2 * (1 - math.cos(angle)) + 3 * math.sin(angle), 4)

    def test_pulling_apart_undoes_only_what_snapping_made(self):
        self.new(*LINE, "move 0 0.5 0 sink")
        self.assertIn("sink: its input “arrive” is not connected", self.problems())
        self.assertIn("server: its output “leave” is not connected", self.problems())
        self.edit("rotate 0 0 30 sink", "snap sink")
        self.assertNotIn("warning", self.problems())
        self.edit("disconnect sink", "connect server sink.arrive", "move 5 0 0 sink")
        self.assertIn(("server", "sink"), self.couplings())
        self.assertIn("no connectors that fit", self.edit("connect sink.arrive queue.arrive", status=1))
        self.assertIn("no free connector", self.edit("append sink queue", status=1))

    def test_a_group_is_pulled_apart_and_joined_as_a_whole(self):
        self.new(*LINE, "group queue server")
        group = self.group()
        self.assertNotIn("warning", self.problems())
        self.edit(f"move 0 4 0 '{group}'")
        self.assertEqual(self.problems().count("is not connected"), 4)
        self.assertEqual(self.root().findall(f"model[@name='{group}']/port"), [])
        self.edit(f"move 0 -4 0 '{group}'")
        self.assertEqual(self.state("sink", "20s")["values"]["received"], 9)

    def test_snapping_is_remembered_through_grouping(self):
        self.new(*LINE, "group source queue server sink", "move 0 3 0 sink")
        self.assertEqual(self.problems().count("is not connected"), 2)
        self.new(*LINE, "group queue server")
        self.edit(f"ungroup '{self.group()}'", "move 0 3 0 sink", "move 0 3 0 source")
        self.assertEqual(self.couplings(), [("queue", "server")])

    def test_a_saved_group_snaps_and_runs_twice(self):
        self.new(*LINE, "group queue server")
        self.cli("library", "--save", self.group(), "--from", self.path, "--name", "Work <cell>")
        self.assertEqual(self.names()[-1], "Work <cell>")
        self.new(LINE[0], "append 'work cell' source", "append 'work cell' work_cell", "append sink work_cell2")
        self.assertNotIn("warning", self.problems())
        self.assertEqual(self.state("sink", "20.5s")["values"]["received"], 9)
        self.assertEqual(self.state("sink", "19.5s")["values"]["received"], 8)
        self.edit("add model / name=outer", "reparent outer work_cell")
        again = ["library", "--save", "outer", "--from", self.path, "--name", "work cell", "--replace"]
        self.assertIn("itself", self.cli(*again, status=1).stderr)

    def test_meshes_and_outer_parameters_come_along(self):
        mesh = self.write("old/wedge.obj", WEDGE)
        self.new("add parameter / name=scale value=3", f"add model / name=ramp shape=mesh mesh={mesh}",
                 "add parameter ramp name=height value=2*scale")
        save = ["library", "--save", "ramp", "--from", self.path]
        self.cli(*save)
        self.assertIn("already", self.cli(*save, status=1).stderr)
        self.assertIn("already", self.cli(*save, "--name", "queue", "--replace", status=1).stderr)
        self.cli(*save, "--replace")
        shutil.rmtree(mesh.parent)
        self.cli("library", "--rename", "ramp", "--name", "Slope")
        self.cli(*save)
        self.assertEqual(set(self.names()[-2:]), {"ramp", "Slope"})
        self.new("component slope /")
        self.cli("library", "--remove", "Slope")
        self.assertNotIn("Slope", self.names())
        shutil.rmtree(self.folder / "cache")
        self.assertNotIn("error", self.problems())
        self.assertEqual((self.folder / self.root().find("model[@mesh]").get("mesh")).read_text(), WEDGE)
        self.assertEqual(self.root().find("parameter[@name='scale']").get("value"), "3")

    def test_an_edited_definition_reaches_instances_and_keeps_overrides(self):
        self.new("component source / interval=5", "append sink source", "component source / 'position=0 5 0'",
                 "append sink source2", "parameters source_type interval=1 limit=7")
        self.assertEqual([self.state(sink, "21s")["values"]["received"] for sink in ("sink", "sink2")], [4, 7])
        self.assertEqual(self.state("sink", "99s")["values"]["received"], 7)
        self.assertIn("now as in the library", self.edit("update source2"))
        self.assertEqual(self.state("sink", "99s")["values"]["received"], 19)
        self.assertEqual(self.edit("update source2"), "")

    def test_an_update_keeps_what_still_has_a_place(self):
        own = "data/orrery/components/pipe.orrery"
        self.write(own, PIPE.format(length=1, more='<parameter name="bore" value="1"/>'))
        self.new("component pipe / length=4 bore=2", "append pipe pipe", "rename pipe_type tube_type")
        self.write(own, PIPE.format(length=2, more='<parameter name="flow" value="1"/>'))
        self.assertIn("bore = 2", self.edit("update pipe", "append pipe pipe2 name=last"))
        self.assertEqual([each.get("value") for each in self.root().iter("override")], ["4"])
        self.assertEqual(self.couplings(), [("pipe", "pipe2"), ("pipe2", "last")])
        self.assertEqual(self.state("last")["position"], [6, 0, 0])

    def test_helpers_keep_clear_of_the_documents_own_names(self):
        self.new("add model / name=part definition=true", *LINE)
        self.assertEqual(self.state("sink", "20s")["values"]["received"], 9)
        self.edit("rename part2 crate", "delete source_type", "append source queue interval=4")
        self.assertEqual(self.state("sink", "20s")["values"]["received"], 4)
        self.assertEqual(self.edit("update source"), "")

    def test_a_damaged_file_is_named_and_the_rest_are_listed(self):
        self.write("data/orrery/components/bad.orrery", "<orrery><model")
        result = self.cli("library")
        self.assertIn("bad.orrery:1", result.stderr)
        self.assertIn("Queue", result.stdout)


if __name__ == "__main__":
    main()
