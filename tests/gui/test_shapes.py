"""Adding meshes and pictures, by the menu and the dialog."""

from xml.etree import ElementTree

from driver import App, WindowCase, wait_for
from harness import SOURCE, main

# 2000 wide, 1000 deep and 4000 high, with Y up.
TOWER = "v 0 0 0\nv 2000 0 0\nv 0 0 -1000\nv 0 4000 0\nf 1 3 2\nf 1 2 4\nf 2 3 4\nf 3 1 4\n"
PICTURE = SOURCE / "tests" / "samples" / "version-1" / "slope.png"


def find_model(app, name):
    return wait_for(name, lambda: [model.attrib for model in ElementTree.fromstring(app.probe("xml")).iter("model")
                                   if model.get("name") == name])[0]


class Shapes(WindowCase):
    def start(self, models=""):
        (self.folder / "scene.orrery").write_text(f'<orrery version="1">{models}</orrery>')
        return App(self.desktop, self.folder / "scene.orrery")

    def finish(self, app):
        app.wait_for_window("Orrery$")
        app.keys("ctrl+s")
        app.wait("the save", lambda status: not status["title"].startswith("•"))
        app.quit()

    def test_mesh_and_plan_at_true_size(self):
        (self.folder / "tower.obj").write_text(TOWER)
        app = self.start()
        app.keys("ctrl+i")
        app.answer_file_dialog("Add Mesh", self.folder / "tower.obj")
        dialog = app.wait_for_window("^Add tower.obj$")
        app.locate("2 m wide, 1 m deep, 4 m high")
        app.click("import-up", window=dialog)
        app.locate("Z")
        app.keys("End", "Return")
        app.locate("2 m wide, 4 m deep, 1 m high")
        app.keys("alt+a")
        self.assertLessEqual({"size": "2 4 1", "up": "z", "materials": "true"}.items(),
                             find_model(app, "tower").items())

        app.activate("add-files", f"{PICTURE}\n{self.folder / 'gone.stl'}")
        app.wait_for_window("^Add slope.png$")
        app.locate("containing:gone.stl: there is no such file")
        app.keys("alt+w", "ctrl+a")
        app.type("30")
        app.locate("30 m wide, 15 m deep")
        app.keys("Return")
        self.assertEqual(find_model(app, "slope")["size"].split()[:2], ["30", "15"])
        self.finish(app)

    def test_building_on_scenery(self):
        app = self.start(f'<model name="land" shape="terrain" picture="{PICTURE}" size="20 10 2"/>'
                         '<model name="pair" shape="none" position="0 9 0"><model name="one"/></model>')
        x, y = app.locate("model:land")
        app.point_at((x - 60, y + 20))
        app.keys("shift+a")
        app.click("Box")
        first = find_model(app, "Box 1")["position"].split()
        app.drag("body:Box 1", (x + 90, y))
        moved = wait_for("the move", lambda: (at := find_model(app, "Box 1")["position"].split()) != first and at)
        self.assertNotEqual(moved[2], first[2])
        app.type("gz5\n")
        wait_for("the lift", lambda: float(find_model(app, "Box 1")["position"].split()[2]) >= 5)
        app.keys("shift+g")
        wait_for("the drop",
                 lambda: abs(float(find_model(app, "Box 1")["position"].split()[2]) - float(moved[2])) < 1e-3)

        app.click("model:pair/one")
        app.keys("p")
        app.wait("its group", lambda status: status["selected"] == ["pair"])
        app.drag((x - 60, y + 20), (x - 120, y + 20))
        wait_for("an orbit", lambda: app.probe("viewport")["heading"] > 10)
        self.assertNotIn("position", find_model(app, "land"))
        self.finish(app)

    def test_missing_mesh_comes_on_reload(self):
        app = self.start('<model name="tower" shape="mesh" mesh="tower.obj"/>')
        app.click("containing:Problems")
        app.locate("containing:there is no such file")
        (self.folder / "tower.obj").write_text(TOWER)
        app.keys("ctrl+r")
        wait_for("the problem to go", lambda: not app.probe("containing:there is no such file"))
        app.quit()


if __name__ == "__main__":
    main()
