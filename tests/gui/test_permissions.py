"""Saving where the user may not write. Root may write anywhere, so it runs this as another user."""

import os
import unittest

from driver import App, WindowCase, wait_for
from harness import BUILD, main

SCENE = '<orrery version="1"><model name="lamp"/></orrery>'
NOBODY = 65534

if os.geteuid() == 0:
    os.setgroups([])
    os.setgid(NOBODY)
    os.setuid(NOBODY)


@unittest.skipUnless(os.access(BUILD / "app" / "orrery", os.X_OK), "only root can reach the build")
class Permissions(WindowCase):
    def fail_to_save(self, app, cause):
        app.wait_for_window("Orrery$")
        app.keys("ctrl+s")
        app.wait_for_window("Could Not Save")
        app.locate(f"containing:“scene.orrery” cannot be written: {cause}.")

    def test_a_read_only_file_and_folder(self):
        path = self.write("scene.orrery", SCENE)
        path.chmod(0o444)
        app = App(self.desktop, path)
        app.activate("add-camera")
        edited = wait_for("the edit", lambda: "<camera" in (xml := app.probe("xml")) and xml)
        self.fail_to_save(app, "it is read-only")
        app.keys("Escape")

        path.chmod(0o644)
        self.folder.chmod(0o555)
        self.addCleanup(self.folder.chmod, 0o755)
        self.fail_to_save(app, "its folder is read-only")
        self.assertEqual((path.read_text(), os.listdir(self.folder)), (SCENE, ["scene.orrery"]))

        app.keys("Return")
        chooser = app.wait_for_window("^Save the Scene$")
        app.click("Save", window=chooser)
        elsewhere = self.folder.parent / "scene.orrery"
        wait_for("the save in the home folder", lambda: elsewhere.exists() and elsewhere.read_text() == edited)
        app.quit()


main()
