"""No work is lost: to a kill, a failed save, or another program's change."""

import os
import resource
import shutil
import zipfile

from driver import App, WindowCase, wait_for
from harness import SOURCE, main, run_cli

SCENE = '<orrery version="1"><model name="lamp"/><model name="door" position="3 0 0"/></orrery>'


class Saving(WindowCase):
    def journals(self):
        return list((self.folder.parent / ".state/orrery/journals").glob("*.journal"))

    def command(self, app, words):
        app.keys("ctrl+k")
        app.type(words + "\n")

    def edit(self, app):
        before = app.probe("xml")
        self.command(app, "add camera")
        return wait_for("the edit", lambda: (xml := app.probe("xml")) != before and xml)

    def kill(self, app):
        app.process.kill()
        app.process.wait()
        app.log.close()
        wait_for("its window to go", lambda: not app.find_window("Orrery$"))

    def answer(self, app, title, button):
        app.click(button, window=app.wait_for_window(title))

    def test_a_bundle_is_recovered_and_saved_as_a_bundle(self):
        bundle = shutil.copy(SOURCE / "tests/samples/version-1/shapes.orrpack", self.folder)
        cache = {"ORRERY_CACHE": str(self.folder / "cache")}
        app = App(self.desktop, bundle, env=cache)
        app.wait("the bundle", lambda status: status["title"].startswith("shapes.orrpack"))
        self.edit(app)
        self.kill(app)
        shutil.rmtree(self.folder / "cache")

        app = App(self.desktop, env=cache)
        app.click("Recover")
        app.wait("the recovery", lambda status: status["title"].startswith("• shapes.orrpack"))
        app.keys("ctrl+s")
        app.wait("the save", lambda status: status["title"].startswith("shapes.orrpack"))
        app.quit()
        with zipfile.ZipFile(bundle) as archive:
            self.assertIn(b"<camera", archive.read("shapes.orrery"))
            self.assertLessEqual({"run.log", "slope.png", "wedge.obj"}, set(archive.namelist()))

    def test_an_untitled_scene_survives_two_kills(self):
        app = App(self.desktop)
        app.locate("New Scene")
        app.keys("Return")
        app.wait("the scene", lambda status: status["title"].startswith("Untitled"))
        first = self.edit(app)
        second = self.edit(app)
        app.keys("ctrl+z")
        wait_for("the undo", lambda: app.probe("xml") == first)
        self.kill(app)

        app = App(self.desktop)
        app.click("Recover")
        app.wait("the recovery", lambda status: status["title"].startswith("• Untitled"))
        self.assertEqual(app.probe("xml"), first)
        app.keys("ctrl+z")
        wait_for("the step before", lambda: app.probe("xml") == second)
        self.kill(app)

        app = App(self.desktop)
        app.click("Recover")
        wait_for("the second recovery", lambda: app.probe("xml") == second)
        app.keys("ctrl+q")
        self.answer(app, "Save Changes", "Discard")
        app.check_exit()
        self.assertEqual(self.journals(), [])

    def test_recovery_over_a_changed_file(self):
        path = self.write("scene.orrery", SCENE)
        app = App(self.desktop, path)
        edited = self.edit(app)
        self.kill(app)
        theirs = SCENE.replace("door", "gate")
        path.write_text(theirs)

        app = App(self.desktop, path)
        app.click("Recover")
        wait_for("the recovery", lambda: app.probe("xml") == edited)
        app.locate("containing:has changed on disk")
        app.keys("ctrl+s")
        app.wait_for_window("Replace the Changed File")
        self.assertEqual(path.read_text(), theirs)
        self.answer(app, "Replace the Changed File", "Replace")
        wait_for("the save", lambda: path.read_text() == edited and not self.journals())
        app.quit()

    def test_a_damaged_journal_says_what_is_lost(self):
        app = App(self.desktop, self.write("scene.orrery", SCENE))
        first = self.edit(app)
        self.edit(app)
        self.kill(app)
        journal, = self.journals()
        journal.write_text("EDIT".join(journal.read_text().rsplit("edit", 1)))
        copy = self.write("copy.journal", journal.read_text())
        self.assertIn("last step", run_cli("recover", copy, "-o", self.folder / "copy.orrery").stderr)

        app = App(self.desktop)
        app.click("Recover")
        app.wait_for_window("Not Everything Was Recovered")
        self.assertEqual(app.probe("xml"), first)

    def test_changes_on_disk_and_a_full_one(self):
        target = self.write("real/scene.orrery", SCENE)
        link = self.folder / "link.orrery"
        link.symlink_to(target)
        app = App(self.desktop, link)
        theirs = SCENE.replace("door", "gate")
        target.write_text(theirs)
        app.click("Reload")
        wait_for("the reload", lambda: "gate" in app.probe("xml"))

        usual = resource.prlimit(app.process.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(app.process.pid, resource.RLIMIT_FSIZE, (100, usual[1]))
        edited = self.edit(app)
        app.locate("containing:would not survive a crash")
        app.keys("ctrl+s")
        app.wait_for_window("Could Not Save")
        app.locate("containing:“link.orrery” cannot be written: File too large.")
        app.locate("Save As…")
        self.assertEqual((target.read_text(), os.listdir(target.parent)), (theirs, ["scene.orrery"]))
        resource.prlimit(app.process.pid, resource.RLIMIT_FSIZE, usual)
        app.keys("Escape")

        target.unlink()
        app.wait_for_window("Orrery$")
        app.click("Save It Again")
        wait_for("the save", lambda: target.exists() and target.read_text() == edited)
        self.assertTrue(link.is_symlink())
        app.quit()

    def test_closing_waits_for_a_long_save_with_the_typed_text(self):
        states = "".join(f'<state name="state {i}"/>' for i in range(3000))
        path = self.write("large.orrery", f'<orrery version="1"><model name="many">{states}</model></orrery>')
        app = App(self.desktop, path)
        app.keys("ctrl+p")
        app.type("state 2999\n")
        app.fill("label", "half typed")
        app.keys("ctrl+s", "ctrl+q")
        app.check_exit()
        self.assertIn('name="state 2999" label="half typed"', path.read_text())
        self.assertEqual(self.journals(), [])


main()
