"""Mapping the columns of a table, by pointer and keys."""

from driver import App, WindowCase, wait_for
from harness import main

TITLE = "^Map Columns$"


class Tables(WindowCase):
    def open_dialog(self):
        self.dialog = self.app.wait_for_window(TITLE)

    def click(self, name):
        self.app.click(name, window=self.dialog)

    def close_dialog(self, button):
        self.click(button)
        wait_for("the dialog to close", lambda: not self.app.find_window(TITLE))
        self.app.wait_for_window("Orrery$")

    def wait_for_models(self, wanted):
        """`wanted` gives each model's X."""
        self.app.wait(wanted, lambda status: not status["busy"] and wanted == {
            model["path"]: model["position"][0] for model in status["frame"]["models"]})

    def test_mapping_and_undo(self):
        self.app = app = App(self.desktop)
        app.activate("open-file", self.write("run.csv", "Trial 3\nt;x;east\n0;1,5;2500\nsoon;2;0\n2;3;0\n"))
        self.open_dialog()
        app.locate("containing:Line 4")
        self.click("role:east")
        self.click("Position X")
        for name, text in [("unit:east", "mm"), ("default-model", "cart")]:
            self.click(name)
            app.type(text)
        app.locate("containing:Moves “cart”")
        self.close_dialog("Apply")
        self.wait_for_models({"cart": 2.5})

        app.activate("map-columns")
        self.open_dialog()
        self.click("Guess Again")
        app.locate("containing:Moves “run”")
        self.close_dialog("Cancel")
        self.assertIn('name="east" role="x" unit="mm"', app.probe("xml"))

        app.keys("ctrl+z")
        self.wait_for_models({"run": 1.5})
        self.assertNotIn("<table", app.probe("xml"))
        app.keys("ctrl+shift+z")
        self.wait_for_models({"cart": 2.5})
        self.assertNotRegex(app.complaints(), "CRITICAL|Orrery-WARNING")

    def test_attaching(self):
        scene = self.write("yard.orrery", '<orrery version="1"><model name="van"/></orrery>')
        self.app = app = App(self.desktop, scene)
        app.activate("choose-log")
        app.answer_file_dialog("Choose a Log", self.write("gps.csv", "t,x\n0,7\n1,8\n"))
        self.open_dialog()
        app.locate("containing:Adds “gps”")
        self.click("default-model")
        app.type("van\n")
        self.wait_for_models({"van": 7})
        app.activate("undo")
        self.wait_for_models({"van": 0})


if __name__ == "__main__":
    main()
