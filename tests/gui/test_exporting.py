"""The Export dialog, by real pointer and key input."""

import csv
import json
import struct
import subprocess

from driver import App, WindowCase, wait_for
from harness import EXAMPLES, main

LAMP = """<orrery>
  <simulation until="4"/>
  <model name="lamp" id="lamp">
    <port name="light" direction="output"/>
    <state name="off" id="off"/><state name="on" id="on" color="#e69f00"/>
    <transition from="off" to="on" after="1s" action="out.light = 1"/>
    <transition from="on" to="off" after="1s"/>
  </model>
  <model name="=eye" position="3 0 0"><state name="open"/></model>
</orrery>"""


def measure_png(path):
    return struct.unpack_from(">II", path.read_bytes(), 16)


class Exporting(WindowCase):
    screen = "1280x720"

    def open(self, path):
        self.app = App(self.desktop, path, env={"GTK_A11Y": "test"})
        self.main = self.app.window
        return self.app

    def enter_dialog(self):
        self.app.window = self.app.wait_for_window("^Export$")

    def open_dialog(self, name=None):
        self.app.wait_for_window("Orrery$")
        self.app.keys("ctrl+shift+e")
        self.enter_dialog()
        if name:
            self.app.click(name)

    def leave_dialog(self):
        wait_for("the dialog to close", lambda: not self.app.find_window("^Export$"))
        self.app.window = self.main

        # A tooltip is also a window called “orrery”.
        self.app.point_at((640, 2))

    def export_to(self, name):
        self.app.keys("alt+e")
        self.app.answer_file_dialog("Export To", self.folder / name)
        self.leave_dialog()
        return self.folder / name

    def finish(self, name):
        path = self.export_to(name)
        self.app.locate(f"containing:Exported {name}")
        return path

    def list_asked(self):
        names = "diagram machine span at from until camera size pixels fps speed tolerance filter stamp".split()
        return [name for name in names if self.app.probe(f"export-{name}")]

    def test_a_picture_and_what_is_remembered(self):
        app = self.open(EXAMPLES / "atm-log.orrery")
        self.open_dialog()
        self.assertEqual(self.list_asked(), ["span", "at", "camera", "size"])
        self.assertEqual([fault for fault in app.probe("audit") if "export" in fault.lower()], [])
        app.locate("picture")
        app.choose("export-size", "Another size")
        app.fill("export-pixels", "wide\n")
        app.locate("Type a width and a height, such as 1600x900")
        self.assertFalse(app.find_window("^Export To$"))
        app.fill("export-pixels", "400 x 300")
        app.fill("export-at", "2h")
        app.locate("containing:It all ends at")
        app.fill("export-at", "3s")
        app.locate("400 × 300")
        self.assertEqual(measure_png(self.finish("a.png")), (400, 300))

        self.open_dialog()
        app.locate("400 × 300")
        app.click("CD++ Log")
        app.locate("containing:Only a run of")
        self.assertEqual(self.list_asked(), [])
        app.keys("Escape")
        self.leave_dialog()
        app.quit()

    def test_a_video_of_models_that_have_not_run(self):
        app = self.open(self.write("lamp.orrery", LAMP))
        self.open_dialog()
        app.keys("Down", "Down")
        app.locate("containing:121 frames")
        self.assertEqual(self.list_asked(), ["from", "until", "camera", "size", "fps", "speed", "stamp"])
        app.fill("export-from", "5s")
        app.locate("The range ends before it starts")
        app.fill("export-from", "1s")
        app.fill("export-fps", "2")
        app.locate("containing:7 frames")
        stream = json.loads(subprocess.check_output(["ffprobe", "-v", "error", "-count_frames", "-show_streams", "-of",
                                                     "json", self.finish("lamp.webm")]))["streams"][0]
        self.assertEqual((stream["width"], stream["height"], stream["nb_read_frames"]), (1280, 720, "7"))
        self.assertFalse(app.status()["has_run"])
        app.quit()

    def test_cancel_and_quit_leave_nothing(self):
        app = self.open(self.write("lamp.orrery", LAMP.replace('until="4"', 'until="290"')))
        (self.folder / "out").mkdir()
        self.open_dialog("MP4 Video")
        self.export_to("out/long.mp4")
        app.locate("Writing long.mp4")
        app.click("row:lamp")
        app.wait("the selection", lambda status: status["selection"] == "lamp" and status["busy"])
        app.click("Cancel")
        app.wait("the cancel", lambda status: not status["busy"])
        self.assertEqual(list((self.folder / "out").iterdir()), [])

        self.open_dialog()
        self.export_to("out/long.mp4")
        wait_for("the writing", lambda: list((self.folder / "out").iterdir()))
        app.wait_for_window("Orrery$")
        app.keys("ctrl+q")
        app.click("Stop and Close", window=app.wait_for_window("Stop the Export"))
        app.check_exit()
        self.assertEqual(list((self.folder / "out").iterdir()), [])

    def test_events_and_their_notes(self):
        lines = [f"Mensaje Y / 00:00:0{i}:000 / {model}(0{i + 2}) / out / =1+{i} para top(01)\n"
                 for i, model in enumerate(["pump", "valve", "pump2"])]
        app = self.open(self.write("run.log", "".join(lines)))
        app.click("Export")
        app.click("Events as CSV…")
        self.enter_dialog()
        app.locate("containing:3 events")
        app.fill("export-filter", "pump")
        app.locate("containing:2 events")
        with open(self.finish("events.csv"), encoding="utf-8", newline="") as file:
            self.assertEqual([row["value"] for row in csv.DictReader(file)], ["'=1+0", "'=1+2"])
        app.locate("containing:apostrophe")
        app.click("Close the Notes")
        wait_for("the notes to go", lambda: not app.probe("containing:apostrophe"))
        app.quit()

    def test_the_machine_page_exports_its_own(self):
        app = self.open(self.write("lamp.orrery", LAMP))
        app.click("row:=eye")
        app.click("Machine")
        app.click("Export the Machine")
        self.enter_dialog()
        app.locate("Machine of =eye")
        self.assertEqual(self.list_asked(), ["diagram"])
        self.assertIn(">open<", self.finish("eye.svg").read_text(encoding="utf-8"))
        app.quit()

    def test_a_picture_has_the_overlays_of_the_view(self):
        app = self.open(self.write("lamp.orrery", LAMP))
        wait_for("the view to rest", lambda: app.locate("picture")["at_rest"])
        pictures = []
        for name, action in (("plain.png", None), ("again.png", None), ("bounds.png", "show-bounds")):
            if action:
                app.activate(action)
            app.activate("export-file", self.folder / name)
            app.locate(f"Exported {name}")
            pictures.append((self.folder / name).read_bytes())
        self.assertEqual([pictures[0] == pictures[1], pictures[1] == pictures[2]], [True, False])
        app.activate("export", "-view.png")
        app.answer_file_dialog("Export", self.folder / "direct.png")
        app.locate("Exported direct.png")
        app.quit()


if __name__ == "__main__":
    main()
