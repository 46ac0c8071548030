"""The inspector and cell spaces, by real pointer and key input."""

import xml.etree.ElementTree as ElementTree

from driver import App, WindowCase, wait_for
from harness import main

SCENE = """<orrery><log path="run.log"/><camera name="eye"/>
<model name="near" position="-6 0 0"/><model name="far" position="-9 4 1"/><cell-space name="g"/></orrery>"""


def write_log(path):
    """Two rows, three columns and four layers, each cell with the number of its layer. One then changes."""
    line = "Mensaje Y / 00:00:0{}:000 / g({},{},{})({}) / out / {} para g(02)\n"
    cells = [(row, column, layer) for row in range(2) for column in range(3) for layer in range(4)]
    path.write_text("".join(line.format(0, *cell, 10 + i, cell[2]) for i, cell in enumerate(cells)) +
                    line.format(4, 0, 0, 1, 11, 3) + line.format(8, 0, 0, 1, 11, 2))


class Inspector(WindowCase):
    def setUp(self):
        super().setUp()
        write_log(self.folder / "run.log")
        (self.folder / "scene.orrery").write_text(SCENE)
        self.app = App(self.desktop, self.folder / "scene.orrery")

    def find(self, name):
        return ElementTree.fromstring(self.app.probe("xml")).find(f".//*[@name='{name}']")

    def expect(self, name, attribute, value):
        wait_for(f"{name}.{attribute} to be {value}",
                 lambda: (node := self.find(name)) is not None and node.get(attribute) == value)

    def test_typing_dragging_and_several(self):
        app = self.app
        app.click("row:near")
        app.fill("size.z", "20 cm + 5 cm\n")
        self.expect("near", "size", "1 1 0.25")
        app.type("3 kg\n")
        app.locate("containing:The unit must be one of")
        app.keys("Escape")
        app.fill("opacity", "7")
        app.locate("Held within its range, 0 to 1")

        x, y = app.locate("position")
        app.drag((x, y), (x - 50, y), release=False)
        self.expect("near", "position", "-7 0 0")
        app.keys("Escape")
        app.xdotool("mouseup", 1)
        self.expect("near", "position", "-6 0 0")
        app.drag((x, y), (x + 50, y))
        self.expect("near", "position", "-5 0 0")
        app.keys("ctrl+z")
        self.expect("near", "position", "-6 0 0")

        app.xdotool("keydown", "ctrl")
        app.click("row:far")
        app.xdotool("keyup", "ctrl")
        app.locate("2 selected")
        app.fill("position.y", "+=10\n")
        app.keys("Up")
        self.expect("near", "position", "-6 10.1 0")
        self.expect("far", "position", "-9 14.1 1")
        app.keys("alt+BackSpace")
        self.expect("far", "position", None)
        app.keys("Escape", "ctrl+z", "ctrl+z", "ctrl+z")
        self.expect("far", "position", "-9 4 1")
        self.expect("near", "size", "1 1 0.25")

        app.click("row:eye")
        app.choose("follow", "far")
        self.expect("eye", "follow", self.find("far").get("id"))
        app.fill("name", "unfinished")
        app.keys("ctrl+s")
        wait_for("the save", lambda: 'name="unfinished"' in (self.folder / "scene.orrery").read_text())
        app.quit()

    def test_slices_and_single_cells(self):
        app = self.app
        app.click("row:g")
        app.keys("alt+Page_Up", "alt+Page_Up")
        self.expect("g", "slice-at", "1")

        app.click("model:g:1")
        app.locate("Cell (0,0,1)")
        app.click("Its Next Change")
        app.locate("Change 2 of 3, at 00:00:04:000")
        app.fill("offset.z", "150 cm\n")
        self.expect("(0,0,1)", "offset", "0 0 1.5")
        app.activate("put-cell-back")
        wait_for("it to be back", lambda: self.find("(0,0,1)") is None)

        app.activate("add-value-look")
        app.choose("shape", "Cone")
        self.expect("3", "shape", "cone")
        app.keys("ctrl+s")
        app.wait("the save", lambda status: status["title"][0] != "•")
        app.quit()

    def test_cells_by_keyboard(self):
        app = self.app
        app.keys("ctrl+p")
        app.type("g\n")
        app.wait("the space", lambda status: status["selection"] == "g")
        app.keys("ctrl+shift+p")
        app.locate("Cell (0,0,0)")
        app.type("1 1 0\n")
        app.locate("Cell (1,1,0)")
        app.keys("Escape", "ctrl+shift+Right", "ctrl+shift+Up")
        app.locate("Cell (0,2,0)")
        app.keys("alt+Page_Up", "alt+Page_Up")
        app.locate("Cell (0,2,1)")
        app.keys("ctrl+shift+p")
        app.type("9 9 9\n")
        app.locate("containing:has no cell “9 9 9”")

        app.keys("ctrl+k")
        app.type("cell space for a log\n")
        self.expect("Cells 1", "dimensions", "8, 8")
        app.type("3 4 5\n")
        self.expect("Cells 1", "dimensions", "3 4 5")

    def test_choosing_files(self):
        app = self.app
        app.click("row:g")
        app.click("palette")
        app.answer_file_dialog("Palette", self.write("notes.pal", "no colours here\n"))
        app.locate("containing:“notes.pal”")
        app.click("palette")
        app.answer_file_dialog("Palette", self.write("good.pal", "[0;2] 255 0 0\n[2;4] 0 0 255\n"))
        self.expect("g", "palette", str(self.folder / "good.pal").lstrip("/"))
        app.locate(str(self.folder / "good.pal"))


class Parts(WindowCase):
    def test_a_bound_colour_fits_the_log(self):
        line = "Mensaje Y / 00:00:0{0}:000 / m(02) / out / {0} para top(01)\n"
        self.write("run.log", line.format(3) + line.format(7))
        app = App(self.desktop, self.write("scene.orrery", """<orrery><log path="run.log"/>
            <model name="top"><model name="m"><binding property="color" expression="in.x"/></model></model>
            </orrery>"""))
        app.keys("ctrl+p")
        app.type("m\n")
        app.click("in.x")
        app.fill("expression", "out.out")
        wait_for("the scale", lambda: 'low="3" high="7"' in app.probe("xml"))

    def test_every_part_can_be_reached(self):
        states = "".join(f'<state name="s{i}"/>' for i in range(1, 35))
        app = App(self.desktop, self.write("scene.orrery", f'<orrery><model name="m">{states}</model></orrery>'))
        app.click("row:m")
        app.click("Next Page")
        app.locate("17 to 32")
        app.click("Next Page")
        app.click("s34")
        app.wait("the last state", lambda status: status["selection"].endswith("s34"))
        app.quit()


main()
