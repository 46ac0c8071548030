"""Classes and mappings on the command line, starting from the manual's example."""

import subprocess
import xml.etree.ElementTree as ElementTree

from harness import Case, cli_json, main, run_cli
from postgres import WithServer
from town import follow_manual, make_town
from yard import run_sql

PLOT = """<orrery version="1">
  <object name="plot" class="plot" wkt="POLYGON Z ((4 -1 0,4 1 0,4 1 2,4 -1 2,4 -1 0))"><attribute name="a"/></object>
  <class name="plot"><field name="wkt"/><field name="collides" kind="boolean" initial="true"/></class>
  <model name="cart" shape="box" position="4 0 0" collides="true">
    <attribute name="length" value="250" unit="cm"/>
    <parameter name="length" value="1" unit="m"/>
  </model>
</orrery>"""


def find(root, name):
    return next(element for element in root.iter() if element.get("name") == name)


class Editing(Case):
    def edit(self, source, *verbs):
        run_cli("edit", source, *(word for verb in verbs for word in ("--do", verb)), "-o", self.folder / "out.orrery")
        return ElementTree.parse(self.folder / "out.orrery").getroot()

    def list_problems(self, source):
        result = run_cli("check", source)
        return result.stdout + result.stderr


class InDocument(Editing):
    def setUp(self):
        super().setUp()
        self.scene = self.write("plot.orrery", PLOT)

    def test_a_class_is_declared_and_used(self):
        root = self.edit(self.scene, "add class / name=pump", "add field pump 'name=flow rate' kind=real",
                         "add field pump name=paint kind=integer", "add pump / name=p1 'flow rate=3' paint=255",
                         "add mapping / of=pump from=paint as=color direction=two-way", "duplicate p1",
                         "set p1 paint-color=#010000")
        pumps = [(pump.get("flow_x0020_rate"), pump.get("paint"), pump.get("paint-color"))
                 for pump in root.findall("object[@class='pump']")]
        self.assertEqual(pumps, [("3", "65536", "#010000"), ("3", "255", "#0000ff")])
        self.assertNotIn("warning", self.list_problems(self.folder / "out.orrery"))

    def test_objects_and_fields_are_pasted(self):
        root = self.edit(self.scene, "add class / name=site", "add site / name=north", "copy wkt", "paste site",
                         "cut object[1]", "paste north", "copy north/plot", "paste cart")
        self.assertEqual([field.get("name") for field in find(root, "site")], ["wkt"])
        for holder in ["north", "cart"]:
            self.assertIn("POLYGON", find(root, holder).find("object[@class='plot']").get("wkt"))

    def test_a_value_of_another_kind_is_refused(self):
        result = run_cli("edit", self.scene, "--do", "add field class[1] name=n kind=integer",
                         "--do", "set object[1] n=1.5", "-o", self.folder / "out.orrery", status=1)
        self.assertIn("“n” must be a whole number, not “1.5”", result.stderr)

    def test_geometry_becomes_a_shape_that_collides(self):
        mapping = "add mapping / of=plot from=wkt as=mesh direction=two-way"
        plot = self.edit(self.scene, mapping).find("model[@class='plot']")
        self.assertEqual((plot.get("shape"), plot.get("position"), plot[0].get("name")), ("mesh", "4 0 0", "a"))
        report = run_cli("collisions", self.folder / "out.orrery", status=3).stdout
        self.assertRegex(report, "plot.*cart|cart.*plot")

        plot = self.edit(self.scene, mapping, "set model[1] 'position=10 5 1'").find("model[@class='plot']")
        self.assertEqual(plot.get("wkt"), "MULTIPOLYGON Z (((10 4 1,10 6 1,10 6 3,10 4 3,10 4 1)))")
        self.assertIsNotNone(self.edit(self.scene, mapping, "undo").find("object[@class='plot']"))

    def test_an_attribute_sets_a_parameter_in_its_own_unit(self):
        mapping = "add mapping / schema=aware of=attribute meaning=length from=value to=length direction=two-way"
        self.assertEqual(self.edit(self.scene, mapping).find("model/parameter").get("value"), "2.5")
        root = self.edit(self.scene, mapping, "set cart/parameter[1] value=0.07")
        self.assertEqual(root.find("model/attribute").get("value"), "7")

    def test_stored_text_is_no_expression(self):
        root = self.edit(self.scene, "set cart/attribute[1] value=1+1",
                         "add mapping / name=m schema=aware of=attribute meaning=length from=value to=length")
        self.assertEqual(root.find("model/parameter").get("value"), "1")
        self.assertIn("“m” is skipped: “1+1” is not a number", self.list_problems(self.folder / "out.orrery"))


class InFile(Editing):
    def make_url(self):
        return self.folder / "town.world"

    def setUp(self):
        super().setUp()
        self.url = make_town(self.make_url())
        follow_manual(self.url)

    def export(self, source, *options):
        run_cli("export", source, *options, "-o", self.folder / "kept.orrery")
        return ElementTree.parse(self.folder / "kept.orrery").getroot()

    def check_example(self, root):
        kiosk = find(root, "corner")
        self.assertEqual((kiosk.tag, kiosk.get("area"), kiosk.get("color"), kiosk.get("size"), kiosk.get("collides")),
                         ("model", "24", "#a0a0a0", "6 4 5", "true"))
        self.assertEqual(find(find(root, "car"), "cruise").get("value"), "20")
        self.assertEqual(find(find(root, "kiosk"), "area").get("unit"), "m²")

    def test_the_manuals_example_survives_saving_and_sharing(self):
        self.assertNotIn("warning", self.list_problems(self.url))
        self.assertIn("corner", [model["path"] for model in cli_json("state", self.url)["models"]])
        self.check_example(self.export(self.url))
        self.assertNotIn("warning", self.list_problems(self.folder / "kept.orrery"))

        again = self.folder / "again.world"
        run_cli("world", "create", again, "--from", self.folder / "kept.orrery")
        self.check_example(self.export(again))
        stored = subprocess.run(["sqlite3", again, "SELECT class FROM object WHERE id = 100;"
                                 "SELECT name FROM property WHERE object = 100 ORDER BY name;"
                                 "SELECT choices FROM attribute WHERE name = 'sells'"],
                                capture_output=True, text=True, check=True).stdout.splitlines()
        self.assertEqual(stored, ["kiosk", "area", "collides", "name", "outline", "paint", "News, Coffee, Flowers"])

    def test_edits_reach_the_tables(self):
        run_cli("edit", self.url, "--do", "add class / name=bench",
                "--do", "add field class[3] name=seats kind=integer", "--do", "add bench / name=oak seats=3",
                "--do", "set corner color=#000001", "--do", "set car/cruise value=7")
        root = self.export(self.url)
        self.assertEqual([find(root, "oak").get("seats"), find(root, "corner").get("paint"),
                          find(root, "pace").get("value")], ["3", "1", "7"])

    def test_the_past_is_mapped_too(self):
        run_sql(self.url, "UPDATE world SET clock = 60000000000;"
                "UPDATE setting SET value = '5' WHERE path = 'car/pace' AND name = 'value';"
                "DELETE FROM object WHERE id = 100")
        self.assertEqual(find(self.export(self.url), "cruise").get("value"), "5")
        self.check_example(self.export(self.url, "--at", "59s"))

    def test_what_does_not_fit_is_listed_and_kept(self):
        run_sql(self.url, "UPDATE setting SET value = 'wide' WHERE path = 'corner' AND name = 'area';"
                "UPDATE setting SET value = '-1' WHERE path = 'corner' AND name = 'paint';"
                "UPDATE setting SET value = 'POINT (1 2)' WHERE path = 'corner' AND name = 'outline';"
                "UPDATE attribute SET kind = 'integer' WHERE class = 'model' AND name = 'label';"
                "INSERT INTO property VALUES (100, 'label', '7')")
        problems = self.list_problems(self.url)
        for words in ["corner: “area” must be a number, not “wide”", "“kiosk colour” is skipped: “-1” is no colour",
                      "“kiosk shape” is skipped", "declared as integer, but the built-in “label” of <model> is text"]:
            self.assertIn(words, problems)
        kiosk = find(self.export(self.url), "corner")
        self.assertEqual([kiosk.get(name) for name in ("area", "paint", "outline", "_label")],
                         ["wide", "-1", "POINT (1 2)", "7"])


class OnServer(WithServer, InFile):
    pass


if __name__ == "__main__":
    main()
