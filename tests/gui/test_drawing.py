"""When the scene is drawn and how well, and the views of its culling."""

import time
from pathlib import Path

from driver import App, WindowCase, wait_for
from harness import EXAMPLES, main

FIELD = ("<orrery><playback labels='false'/><camera name='close' target='0 0 0' heading='20' pitch='60' distance='12'/>"
         + "".join(f"<model name='m{i}' shape='box' position='{i % 9 * 3 - 12} {i // 9 * 3 - 12} 0'/>"
                   for i in range(81))
         + "</orrery>")
GAP = ("<orrery><simulation until='5'/><model name='m'><variable name='n' type='integer'/>"
       "<transition after='1' action='n += 1'/><binding property='x' expression='1 / (n - 2)'/></model></orrery>")


class Drawing(WindowCase):
    def rest(self, after=None):
        """The picture once it is at rest, and later than the one given."""
        return wait_for("the picture to rest", lambda: (now := self.app.probe("picture"))["at_rest"]
                        and (not after or now["renders"] > after["renders"]) and now)

    def change(self, action, text=None):
        before = self.rest()
        self.app.activate(action, text)
        return self.rest(before)

    def count_wakeups(self):
        lines = Path(f"/proc/{self.app.process.pid}/status").read_text().splitlines()
        return sum(int(line.split()[1]) for line in lines if "ctxt_switches" in line)

    def is_asleep(self):
        renders = self.rest()["renders"]
        time.sleep(0.2)
        wakeups = self.count_wakeups()
        time.sleep(1.1)
        return self.count_wakeups() == wakeups and self.app.probe("picture")["renders"] == renders

    def expect_sleep(self, when):
        wait_for(f"the window to sleep {when}", self.is_asleep)

    def test_methods_bounds_and_statistics(self):
        app = self.app = App(self.desktop, self.write("field.orrery", FIELD))
        whole = self.rest()
        close = self.change("next-camera")
        plain = app.read_pixels("area")
        self.assertGreater(close["culled"], whole["culled"])
        for method in ("none", "spheres", "boxes", "octree"):
            self.assertEqual(self.change("culling", method)["culled"] == 0, method == "none")
            self.assertEqual(app.read_pixels("area"), plain, method)

        for action in ("show-regions", "show-bounds", "show-statistics"):
            self.change(action)
            self.assertNotEqual(app.read_pixels("area"), plain, action)
            self.change(action)
        self.assertEqual(app.read_pixels("area"), plain)

        frozen = self.change("cull-from", "frozen")
        self.assertEqual(self.change("frame-all")["drawn"], frozen["drawn"])
        self.assertGreater(self.change("cull-from", "own")["drawn"], frozen["drawn"])
        app.click("Views and Cameras")
        app.click("Culling and Statistics")
        app.click("Cull From “close”")
        wait_for("the saved camera to cull", lambda: self.rest()["drawn"] == frozen["drawn"])
        app.quit()

    def test_rest_is_at_full_quality_and_marks_keep_the_scene(self):
        app = self.app = App(self.desktop, self.write("field.orrery", FIELD))
        self.rest()
        adapted = app.read_pixels("area")
        before = self.rest()
        app.click("model:m40")
        app.point_at("model:m10")
        app.wait("the card", lambda status: "m10" in status["card"] and status["selected"] == ["m40"])
        self.assertEqual(self.rest(before)["scenes"], before["scenes"])
        app.xdotool("mousemove", 0, 0)
        app.quit()

        preferences = Path(self.desktop.env["XDG_CONFIG_HOME"]) / "orrery" / "preferences.ini"
        preferences.parent.mkdir(parents=True, exist_ok=True)
        preferences.write_text("[preferences]\nadapt-quality=false\n")
        app = self.app = App(self.desktop, self.write("same.orrery", FIELD))
        before = self.rest()
        self.assertEqual(app.read_pixels("area"), adapted)
        self.assertEqual(self.change("culling", "none")["scenes"], before["scenes"] + 1)
        app.quit()

    def test_an_idle_log_sleeps(self):
        app = self.app = App(self.desktop, EXAMPLES / "atm-log.orrery")
        app.activate("show-statistics")
        app.activate("show-bounds")
        app.activate("go-to", "8.15s")
        app.click("model:top/cardreader")
        for page in ("timeline", "events", "sequence", "problems"):
            app.activate("show-page", page)
            self.expect_sleep(f"on the page {page}")
        app.quit()

    def test_a_binding_that_turns_infinite_is_a_problem(self):
        app = self.app = App(self.desktop, self.write("gap.orrery", GAP))
        app.activate("flat-out")
        app.wait("the end", lambda status: status["time"] == "00:00:05:000" and not status["running"])
        app.activate("show-page", "problems")
        app.activate("go-to", "2s")
        wait_for("the warning", lambda: any("Division by zero" in line for line in app.probe("problem-lines") or []))
        app.activate("go-to", "3s")
        wait_for("it to go", lambda: app.probe("problem-lines") == [])
        app.quit()

    def test_an_idle_run_sleeps(self):
        app = self.app = App(self.desktop, EXAMPLES / "factory.orrery")
        app.activate("run")
        app.wait("the run to play", lambda status: status["direction"] and status["time"] > "00:00:01")
        app.activate("run")
        self.expect_sleep("in a paused run")
        app.activate("flat-out")
        app.wait("the end", lambda status: status["time"] == "00:10:00:000" and not status["running"])
        self.expect_sleep("after a run")
        app.quit()


main()
