"""Expression fields, by real pointer and key input."""

import xml.etree.ElementTree as ElementTree

from driver import App, WindowCase, wait_for
from harness import main

LOG = "".join(f"Mensaje Y / 00:00:0{i}:000 / tank(02) / level / {i * 2} para top(01)\n" for i in range(5))


class Expressions(WindowCase):
    def expect(self, **wanted):
        wait_for(f"the field to show {wanted}",
                 lambda: (field := self.app.probe("expression")) and wanted.items() <= field.items())

    def expect_binding(self, text):
        wait_for(f"the binding to be {text}",
                 lambda: ElementTree.fromstring(self.app.probe("xml")).find(".//binding").get("expression") == text)

    def test_completing_and_checking(self):
        (self.folder / "run.log").write_text(LOG)
        (self.folder / "scene.orrery").write_text('<orrery><log path="run.log"/><model name="tank"/></orrery>')
        app = self.app = App(self.desktop, self.folder / "scene.orrery")
        app.click("row:tank")
        app.activate("add-variable")
        app.activate("add-binding")
        self.expect(text="")

        app.type("lev")
        self.expect(completion="out.level", underlined="")
        app.keys("Tab")
        app.type(" + cuont")
        self.expect(text="out.level + cuont", underlined="cuont", fault="There is no “cuont”; did you mean “count”?")
        app.keys("ctrl+BackSpace")
        app.type("cou")
        self.expect(completion="count")
        app.keys("Escape")
        self.expect(text="out.level + cou", completion="")
        app.keys("ctrl+space", "Down", "Return")
        self.expect(text="out.level + count", fault="")
        app.keys("Return")
        self.expect_binding("out.level + count")

        app.activate("undo")
        self.expect_binding(None)
        app.activate("redo")
        self.expect_binding("out.level + count")
        app.activate("save")
        app.wait("the save", lambda status: "out.level" in (self.folder / "scene.orrery").read_text())
        app.quit()

    def test_names_of_other_models(self):
        (self.folder / "scene.orrery").write_text(
            '<orrery><result name="made"/><model name="line" count="2"><model name="sink"><variable name="parts"/>'
            '<transition after="1s" action="parts += 1"/></model></model></orrery>')
        app = self.app = App(self.desktop, self.folder / "scene.orrery")
        app.click("made")
        app.fill("expression", "sum(line.si")
        self.expect(completion="sink")
        app.keys("Tab")
        app.type(".prats)")
        self.expect(underlined="prats", fault="That model has no “prats”; did you mean “parts”?")
        app.keys("ctrl+a")
        app.type("sum(line.sink.parts)\n")
        app.activate("save")
        app.wait("the save", lambda status: "line.sink.parts" in (self.folder / "scene.orrery").read_text())
        app.quit()


if __name__ == "__main__":
    main()
