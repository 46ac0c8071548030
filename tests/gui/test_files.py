"""Opening, reloading and exporting in the window, and what goes wrong with them."""

import shutil

from driver import App, WindowCase, model_in, wait_for
from harness import EXAMPLES, cli_json, main


class Files(WindowCase):
    def test_bad_files_leave_the_document_alone(self):
        app = App(self.desktop, self.copy_example("atm-log"))
        app.keys("shift+Right", "shift+Right")
        before = app.wait("the steps", lambda status: status["frame"]["time"] > "00:00:04:000")
        for name, content, cause in (
                ("table.log", "a\tb\n1\t2\n", "is not a CD++ or Cadmium log"),
                ("broken.orrery", "<orrery version='1'>\n<model>\n</orrery>", "broken.orrery, line 3"),
                ("newer.orrery", "<orrery version='9'/>", "needs a newer Orrery"),
                ("lost.orrery", "<orrery version='1'><log path='gone.log'/></orrery>", "Its log is missing")):
            app.activate("open-file", self.write(name, content))
            app.wait_for_window("Could Not Open")
            app.locate(f"containing:{cause}")
            app.keys("Escape")
            app.wait_for_window("Orrery$")
            self.assertEqual(app.status(), before)
        app.quit()

    def test_a_scene_opens_without_its_log(self):
        app = App(self.desktop)
        document = self.write("lost.orrery", "<orrery><log path='gone.log'/><model name='lamp'/></orrery>")
        app.activate("open-file", document)
        app.click("Open Without It", window=app.wait_for_window("Could Not Open"))
        app.wait("the scene", lambda status: status["title"].startswith("lost.orrery"))
        app.wait_for_window("Orrery$")
        self.write("gone.log", "Mensaje Y / 00:00:01:000 / lamp(02) / out / 1.0 para top(01)\n")
        app.click("Try Again")
        app.wait("the log", lambda status: status["rows"] == 1)
        app.quit()

    def test_a_regenerated_log_keeps_the_scene(self):
        document = self.copy_example("atm-log")
        log = self.folder / "atm/atm.log"
        whole = log.read_text()
        log.write_text(whole[:whole.index("Mensaje X / 00:00:30")])
        app = App(self.desktop, document)
        app.activate("go-to", "10s")
        before = app.wait("the seek", lambda status: status["frame"]["time"] == "00:00:10:000")

        log.write_text(whole + "a stray line\nMensaje I / 00:09:00:000 / top(01) para printer(20)\n")
        after = app.wait("the reload", lambda status: status["rows"] > before["rows"])
        self.assertEqual(after["frame"]["models"][:-1], before["frame"]["models"])
        self.assertEqual((after["frame"]["time"], after["frame"]["models"][-1]["path"]),
                         ("00:00:10:000", "top/printer"))
        app.click("Problems (1)")
        app.locate(f"containing:atm.log:{len(whole.splitlines()) + 1}: line skipped")
        app.quit()

    def test_a_reload_does_not_disturb_typing(self):
        app = App(self.desktop, self.copy_example("atm-log"))
        log = self.folder / "atm/atm.log"
        rows = app.status()["rows"]
        app.click("vacant")
        app.fill("label", "no ")
        log.write_text(log.read_text() + "Mensaje I / 00:09:00:000 / top(01) para printer(20)\n")
        app.wait("the reload", lambda status: status["rows"] > rows)
        app.type("one")
        app.keys("ctrl+s")
        wait_for("the save", lambda: 'name="vacant" label="no one"' in (self.folder / "atm-log.orrery").read_text())
        app.quit()

    def test_a_model_offers_its_logs(self):
        self.copy_example("atm-log")
        app = App(self.desktop)
        app.activate("open-file", self.folder / "atm/atm.ma")
        app.click("atm.log", window=app.wait_for_window("Play a Log"))
        app.wait("the log", lambda status: status["rows"] > 0 and status["title"].startswith("atm.log"))
        app.quit()

    def test_a_missing_model_can_be_chosen(self):
        log = shutil.copy(EXAMPLES / "bouncing-ball/bouncing-ball.log", self.folder)
        model = EXAMPLES / "bouncing-ball/bouncing-ball.ma"
        with_model, without = (cli_json("state", log, "--model", name)["models"][-1] for name in (model, "none"))
        self.assertNotEqual(with_model["values"], without["values"])
        app = App(self.desktop, log)

        app.click("Choose Model…")
        app.answer_file_dialog("Choose the Log.*", model)
        app.wait("initial values", lambda status: status["frame"]["models"][-1] == with_model)
        app.wait_for_window("Orrery$")
        app.keys("ctrl+z")
        app.wait("the undo", lambda status: status["frame"]["models"][-1] == without)
        app.quit()

    def test_exports(self):
        app = App(self.desktop, EXAMPLES / "atm-log.orrery")
        for name, start in (("a.x3d", b"<?xml"), ("a.png", b"\x89PNG"), ("a.csv", b"time,")):
            app.activate("export-file", self.folder / name)
            app.locate(f"Exported {name}")
            self.assertTrue((self.folder / name).read_bytes().startswith(start))
        app.activate("save-file", self.folder / "nowhere/a.orrery")
        app.wait_for_window("Could Not Save")
        app.keys("Escape")
        app.quit()

    def test_without_gl_the_rest_works(self):
        app = App(self.desktop, EXAMPLES / "atm-log.orrery", env={"GDK_DEBUG": "gl-disable", "GDK_DISABLE": "gl"})
        app.locate("No 3D View")
        app.drag("time:0s", "time:5s")
        app.wait("the scrub", lambda status: model_in(status, "top/cardreader")["state"] == "card in")
        app.click("cardreader")
        app.locate("idle → card in")
        app.activate("export-file", self.folder / "a.x3d")
        wait_for("the export", (self.folder / "a.x3d").exists)
        app.quit()

    def test_tiny_runs_show_in_every_view(self):
        app = App(self.desktop)
        line = "Mensaje Y / 00:00:01:000 / a(02) / out / 1.0 para top(01)\n"
        for rows, name, content in ((0, "none.csv", "time;model_id;model_name;port_name;data\n"),
                                    (1, "one.log", line), (50, "same.log", line * 50)):
            app.activate("open-file", self.write(name, content))
            app.wait(name, lambda status: status["title"].startswith(name) and status["rows"] == rows)
            app.keys("alt+2", "Left", "Right", "space", "alt+3", "shift+space", "alt+1", "ctrl+plus", "f", "End")
            app.wait("the end", lambda status: status["row"] == rows and status["direction"] == 0)
        app.quit()


main()
