"""A world on the timeline: scrubbed the next day, and watched live."""

from driver import App, WindowCase, model_in, wait_for
from harness import CLI, cli_json, main, run_cli
from yard import make_yard, run_sql

VAN = 'it\'s a "van"'
TRACK = """<orrery version="1">
  <model name="cart"><flow of="position.x" rate="1"/></model><model name="post" shape="box" position="0 3 0"/>
</orrery>"""


def list_paths(status):
    return {model["path"] for model in status["frame"]["models"]}


class History(WindowCase):
    def show(self, *paths):
        return self.app.wait(paths, lambda status: status["frame"] and list_paths(status) == set(paths))

    def test_scrubbing(self):
        url = make_yard(self, self.folder / "yard.world")
        app = self.app = App(self.desktop, url)
        self.show(VAN, f"{VAN}/cone", "shed")

        app.click("time:25s")
        self.assertEqual(model_in(self.show("car", "barrier", "shed"), "barrier")["position"], [3, 5, 0])
        app.drag("time:25s", "time:45s")
        self.assertEqual(model_in(self.show("car", "car/cone", "barrier", "shed"), "car/cone")["position"], [8, 0, 0])
        app.drag("time:45s", "time:5s")
        self.assertEqual(model_in(self.show("car", "barrier", "shed"), "car")["position"], [0, 0, 0])

        # The past is private, and the world goes on without it.
        revision = cli_json("info", url)["revision"]
        app.activate("select-all")
        app.activate("delete")
        app.locate("containing:The past cannot be changed")
        self.show("car", "barrier", "shed")
        self.assertEqual(cli_json("info", url)["revision"], revision)
        run_sql(url, "UPDATE setting SET value = 'barn' WHERE path = 'shed' AND name = 'name'")

        # Another moment than the one shown is exported as it was.
        app.activate("export-like", ".orrery")
        dialog = app.view(1, app.wait_for_window("^Export$"))
        dialog.fill("export-at", "45s")
        dialog.keys("alt+e")
        dialog.answer_file_dialog("Export To", self.folder / "then.orrery")
        app.locate("containing:Exported then.orrery")
        then = {"frame": cli_json("state", self.folder / "then.orrery")}
        self.assertEqual(model_in(then, "car/cone")["position"], [8, 0, 0])
        self.assertEqual(model_in(then, "barrier")["position"], [3, 5, 0])

        app.click("History")
        wait_for("the rename", lambda: any(line.endswith("barn | name: shed → barn") for line in app.probe("changes")))
        self.assertIn("shed", list_paths(app.status()))
        removal = next(i for i, line in enumerate(app.probe("changes")) if line.endswith("barrier | model removed"))
        app.click(f"change:{removal + 1}")
        self.show("car", "car/cone", "barrier", "shed")
        app.wait("the selection", lambda status: status["selection"] == "car/cone")
        app.click("Only the Selection")
        wait_for("its own history",
                 lambda: {line.split(" | ")[1] for line in app.probe("changes")} <= {"cone", "model"})
        self.assertTrue(app.probe("changes")[0].endswith("cone | moved into car"))

        app.click("Go Live")
        self.show(VAN, f"{VAN}/cone", "barn")
        app.quit()


class Live(WindowCase):
    def read(self):
        return model_in(self.app.wait("a frame", lambda status: status["frame"]), "cart")["position"][0]

    def ask(self, url):
        return cli_json("state", url)["models"][0]["position"][0]

    def test_following_pausing_and_an_owner_that_dies(self):
        url = self.folder / "track.world"
        run_cli("world", "create", url, "--from", self.write("track.orrery", TRACK))
        owner = self.desktop.start(CLI, "world", "join", url, "--own", "cart", "--lease", "2s")
        app = self.app = App(self.desktop, url)
        wait_for("motion", lambda: self.read() > 0.5)
        places = [self.read() for _ in range(8)]
        self.assertEqual(places, sorted(places))
        self.assertGreater(len(set(places)), 1)

        app.click("row:post")
        x, y = app.locate("handle:z")
        app.drag((x, y), (x, y - 30), release=False)
        held = self.read()
        wait_for("motion during a drag", lambda: self.read() > held + 0.3)
        app.xdotool("mousemove", "--window", app.window, x, y - 60, "sleep", 0.1, "mouseup", 1)
        app.keys("ctrl+z")
        app.wait("one step of undo", lambda status: model_in(status, "post")["position"] == [0, 3, 0])

        app.keys("space")
        app.locate("Go Live")
        paused = self.read()
        wait_for("the world to go on", lambda: self.ask(url) > paused + 0.5)
        self.assertEqual(self.read(), paused)
        app.keys("End")
        wait_for("the present", lambda: self.read() > paused + 0.4)

        owner.kill()
        app.wait("the clock to stop", lambda status: not status["running"])
        self.assertAlmostEqual(self.read(), self.ask(url), places=3)
        app.quit()


if __name__ == "__main__":
    main()
