"""Classes that come from SQL while the window is open, and mappings that are made in it."""

import subprocess

from driver import App, WindowCase, model_in, wait_for
from harness import main
from yard import make_yard, run_sql

PUMPS = """
INSERT INTO class (name, label) VALUES ('pump', 'Pump');
INSERT INTO attribute (class, name, kind, label, unit, choices, position) VALUES
  ('pump', 'rate', 'real', 'Flow', 'l/s', '', 1), ('pump', 'duty', 'choice', 'Duty', '', 'Main, Standby', 2),
  ('pump', 'wkt', 'text', 'Outline', '', '', 3);
INSERT INTO object (id, class) VALUES (100, 'pump');
INSERT INTO property VALUES (100, 'name', 'p1'), (100, 'rate', '3'),
  (100, 'wkt', 'POLYGON ((0 -6,4 -6,4 -2,0 -2,0 -6))');
"""


class Classes(WindowCase):
    def setUp(self):
        super().setUp()
        self.url = make_yard(self, self.folder / "yard.world")
        self.app = App(self.desktop, self.url)
        self.app.locate("row:shed")
        run_sql(self.url, PUMPS)

    def expect(self, query, *rows):
        wait_for(rows, lambda: subprocess.run(["sqlite3", "-cmd", ".timeout 10000", self.url, query], check=True,
                                              capture_output=True, text=True).stdout.split() == list(rows))

    def test_an_object_is_edited_like_any_other(self):
        app = self.app
        rates = "SELECT value FROM property WHERE name = 'rate'"
        app.click("row:p1")
        app.locate("Flow (l/s)")
        app.choose("field-duty", "Standby")
        app.fill("field-rate", "4.5")
        app.keys("Return")
        self.expect("SELECT value FROM property WHERE name IN ('duty', 'rate') ORDER BY name", "Standby", "4.5")
        app.activate("undo")
        self.expect(rates, "3")

        run_sql(self.url, "INSERT INTO attribute (class, name, kind) VALUES ('pump', 'on', 'boolean')")
        app.click("field-on")
        self.expect("SELECT value FROM property WHERE name = 'on'", "true")

        app.click("row:p1")
        app.activate("duplicate")
        self.expect(rates, "3", "3")
        app.activate("delete")
        self.expect(rates, "3")
        app.activate("add-object")
        self.expect("SELECT count (*) FROM object WHERE class = 'pump'", "2")
        app.quit()

    def test_a_mapping_makes_a_shape(self):
        app = self.app
        app.click("row:p1")
        app.activate("add-mapping")
        app.choose("from", "wkt")
        app.choose("as", "Geometry to mesh")
        self.expect("SELECT value FROM property WHERE name IN ('of', 'from', 'as') ORDER BY name",
                    "mesh", "wkt", "pump")
        app.activate("frame-all")
        app.click("model:p1")
        status = app.wait("the selection", lambda status: status["selection"] == "p1")
        self.assertEqual(model_in(status, "p1")["position"], [2, -4, 0])
        self.expect("SELECT name FROM property WHERE object = 100 ORDER BY name", "name", "rate", "wkt")

        run_sql(self.url, "UPDATE property SET value = 'POLYGON ((0 0' WHERE name = 'wkt'")
        app.click("containing:Problems")
        wait_for("the problem", lambda: any("“mapping” is skipped" in line for line in app.probe("problem-lines")))
        app.activate("undo")
        app.wait("the shape to go", lambda status: all(model["path"] != "p1" for model in status["frame"]["models"]))
        app.locate("field-rate")
        self.expect("SELECT value FROM property WHERE name = 'wkt'", "POLYGON", "((0", "0")
        app.quit()


if __name__ == "__main__":
    main()
