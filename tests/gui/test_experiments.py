"""The Experiments page: defining one, running it, and watching one of its runs."""

import csv
import io
import re
import shutil

from driver import App, WindowCase, wait_for
from harness import SOURCE, main, run_cli


class Experiments(WindowCase):
    def test_from_nothing_to_a_watched_run(self):
        path = shutil.copy(SOURCE / "tests/samples/version-1/experiments.orrery", self.folder)
        app = App(self.desktop, path)
        app.activate("show-editor", "experiments")
        app.click("Add Another Experiment")
        app.choose("Vary a Parameter", "right.step")
        app.fill("values-1", "3..1")
        app.locate("containing:is empty")
        app.fill("values-1", "1, 4")
        app.click("Start")
        wait_for("every run", lambda: [row[1] for row in app.probe("means") or []] == ["10", "10"])
        means = app.probe("means")
        app.keys("ctrl+s")
        app.wait("the save", lambda status: "•" not in status["title"])
        table = run_cli("sweep", path, "--experiment", "experiment 1", "-o", self.folder / "out").stdout
        for shown, row in zip(means, csv.DictReader(io.StringIO(table)), strict=True):
            self.assertAlmostEqual(float(shown[2].split()[0]), float(row["ticks"]), delta=0.51)

        app.click("means-arrow:1")
        seed = app.probe("means")[3][1]
        saved = app.probe("xml")
        app.double_click("means-row:3")
        watcher = app.view(2, app.wait_for_window("right.step=4, replication 2"))
        watcher.wait("its run", lambda status: status["has_run"])
        self.assertIn(f'seed="{seed}"', watcher.probe("xml"))
        self.assertTrue(re.search(r'<override [^>]*value="4"', watcher.probe("xml")))
        watcher.keys("ctrl+w")
        wait_for("it to close", lambda: not app.find_window("replication 2"))
        self.assertEqual(app.probe("xml"), saved)

        app.come_forward()
        app.fill("values-1", "2")
        app.locate("containing:out of date")
        app.activate("undo")
        wait_for("the results to count again", lambda: not app.probe("containing:out of date"))
        app.quit()


if __name__ == "__main__":
    main()
