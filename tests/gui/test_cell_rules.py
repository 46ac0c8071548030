"""The rule editor, and which rule fired, by real pointer and key input."""

import xml.etree.ElementTree as ElementTree

from driver import App, WindowCase, wait_for
from harness import main

FUSE = """<orrery>
  <cell-space name="fuse" dimensions="1, 4" rules="burn" neighbours="(0,-1) (0,0)">
    <cell-rules name="burn">
      rule : 2 30 { (0,0) = 1 }
      rule : 1 100 { (0,0) = 0 and (0,-1) = 2 }
      rule : { (0,0) } 5 { t }
    </cell-rules>
    <cell-rules name="spare">
      rule : 1 1 { (0,7) = 1 }
      rule : 1 1 { (0,8) = 1 }
    </cell-rules>
    <cell-values at="(0,0)" values="1"/>
  </cell-space>
</orrery>
"""


class Rules(WindowCase):
    def setUp(self):
        super().setUp()
        self.app = App(self.desktop, self.write("fuse.orrery", FUSE))
        self.app.wait_for_window("Orrery$")

    def expect(self, **wanted):
        return wait_for(f"the editor to show {wanted}",
                        lambda: (editor := self.app.probe("rules")) and wanted.items() <= editor.items() and editor)

    def read(self):
        return ElementTree.fromstring(self.app.probe("xml")).find("cell-space")

    def read_spare(self):
        self.expect(waiting=False)
        return self.read().findall("cell-rules")[1].text

    def test_editing(self):
        app = self.app
        app.activate("show-page", "problems")
        app.click("containing:(0,8) is not one")
        self.expect(name="spare", warning="(0,7)\n(0,8)", cursor=38)
        app.keys("alt+Return")
        self.expect(warning="(0,7)")
        self.assertEqual(self.read().get("neighbours"), "(0,-1) (0,0) (0,8)")

        before = self.read_spare()
        app.keys("ctrl+End", "Return")
        app.type("ru")
        self.expect(completion="rule : ")
        app.keys("Tab")
        app.type("3 9 { truc")
        self.expect(error="truc")
        self.assertNotIn("truc", self.read_spare())
        app.keys("BackSpace")
        self.expect(completion="trueCount", error="")
        app.keys("Tab")
        app.type(" = (0,-1) }")
        self.assertIn("rule : 3 9 { trueCount = (0,-1) }", self.read_spare())

        app.type(" rule :")
        app.keys("ctrl+z")
        self.assertEqual(self.read_spare().strip(), before.strip())
        self.assertNotIn("3 9", self.expect()["text"])
        app.keys("ctrl+s")
        app.quit()

    def test_following_a_change_back(self):
        app = self.app
        app.activate("show-editor", "cells")
        app.activate("flat-out")
        app.click("row:fuse")
        app.activate("go-to-cell")
        app.keys("ctrl+a")
        app.type("0,2\n")
        app.locate("containing:Rule 1 of “burn” fired at 00:00:00:260")
        self.expect(lit="rule : 2 30 { (0,0) = 1 }")

        app.activate("show-bottom")
        app.click("(0,0) = 1\nGo to the cell (0,2) at that moment")
        app.locate("containing:Rule 2 of “burn” fired at 00:00:00:160")
        self.expect(lit="rule : 1 100 { (0,0) = 0 and (0,-1) = 2 }")
        app.click("(0,-1) = 2\nGo to the cell (0,1) at that moment")
        app.locate("Cell (0,1)")
        app.locate("containing:Rule 1 of “burn” fired at 00:00:00:130")

        # The run follows an edit of the rule that fired.
        app.click("Rule 1 of “burn” was true\n2 30 { (0,0) = 1 }")
        app.keys(*["Right"] * len("rule : 2 "), "Delete")
        app.type("2")
        app.locate("containing:with a delay of 20 ms")

        # The editor stays with what it is being used on, though each edit runs the model again.
        app.click("Add Rules or a Macro")
        app.click("New Macro")
        self.expect(text="")
        app.type("1 + 1")
        app.click("Rename This Text")
        app.keys("ctrl+a")
        app.type("two\n")
        self.expect(name="two", text="1 + 1")
        app.click("Remove This Text")
        self.expect(name="burn")
        app.keys("ctrl+s")
        app.quit()


if __name__ == "__main__":
    main()
