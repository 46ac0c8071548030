"""Sharing and joining a world, and working in it from two windows."""

import shutil
import socket
import sqlite3
from contextlib import closing
from pathlib import Path

from driver import APP_PATH, PATIENCE, App, WindowCase, model_in, wait_for
from harness import cli_json, main, run_cli
from postgres import Server

YARD = """<orrery>
  <model name="cart" shape="box">
    <port name="go" direction="input"/>
    <key key="Up" port="go" release="0"/>
    <variable name="speed" type="real"/>
    <state id="only" name="rolling"/>
    <transition from="only" on="input" action="speed = in.go"/>
    <flow of="position.x" rate="speed"/>
  </model>
  <model name="barrier" shape="box" position="0 4 0"/>
  <model name="shed" shape="box" position="-4 0 0"/>
</orrery>"""
PASSWORD = "tr0ub4dor@&#3"


def locate(models):
    return {model["path"]: model["position"] for model in models}


def shown(app):
    return locate(app.status()["frame"]["models"])


def stored(url):
    return locate(cli_json("state", url)["models"])


def open_second(app, url, name):
    """Another window, which joins through its welcome page."""
    app.activate("new-window", path=APP_PATH)
    other = app.view(2, app.wait_for_window("^Orrery$"))
    other.click("Join…")
    dialog = other.view(2, other.wait_for_window("^Join a World$"))
    dialog.fill("person", name)
    dialog.fill("path", f"{url}\n")
    other.locate("2 online")
    other.come_forward()
    return other


class WorldCase(WindowCase):
    def create(self, url):
        run_cli("world", "create", url, "--from", self.write("yard.orrery", YARD))
        return url

    def join(self, url):
        app = App(self.desktop, str(url))
        app.locate("1 online")
        return app

    def delete(self, app, path):
        app.click(f"row:{path}")
        app.wait("the selection", lambda status: status["selected"] == [path])
        app.keys("Delete")


class InFile(WorldCase):
    def test_sharing_and_editing_together(self):
        url = self.folder / "yard.world"
        alpha = App(self.desktop, self.write("yard.orrery", YARD))
        self.delete(alpha, "shed")
        alpha.activate("share")
        alpha.view(1, alpha.wait_for_window("^Share as a World$")).fill("person", "Alpha <b>\n")
        alpha.locate("1 online")
        self.assertEqual(alpha.status()["title"], "yard.world - Orrery")
        self.assertEqual(set(stored(url)), {"cart", "barrier"})

        beta = open_second(alpha, url, "Beta")
        beta.click("row:barrier")
        alpha.locate("Selected by Beta")
        self.assertEqual({each["name"]: each["selected"] for each in cli_json("world", "who", url)["clients"]},
                         {"Alpha <b>": [], "Beta": ["barrier"]})

        # Another's edit of the same model comes in the middle of what he types.
        beta.fill("position.z", "1")
        run_cli("edit", url, "--do", "rename barrier gate")
        beta.locate("row:gate")
        beta.type("2\n")
        wait_for("his edit", lambda: shown(alpha).get("gate") == [0, 4, 12])
        self.assertEqual(beta.status()["selected"], ["gate"])
        self.assertEqual(beta.status()["title"], "yard.world - Orrery")

        alpha.come_forward()
        self.delete(alpha, "cart")
        wait_for("her edit", lambda: "cart" not in shown(beta))
        beta.come_forward()
        beta.click("undo")
        wait_for("only his edit to be undone", lambda: list(shown(alpha)) == ["gate"] and shown(alpha)["gate"][2] != 12)
        self.assertEqual(run_cli("recover").stdout, "")
        alpha.keys("ctrl+q")
        alpha.check_exit()
        self.assertEqual(cli_json("world", "who", url)["clients"], [])

    def test_owning_and_handing_over(self):
        url = self.create(self.folder / "yard.world")
        alpha = self.join(url)
        beta = open_second(alpha, url, "Beta")
        beta.click("row:cart", button=3)
        beta.click("Take Over “cart”")
        alpha.locate("Run by Beta")
        beta.click("model:shed")
        beta.locate("Up: go")
        beta.xdotool("keydown", "Up")
        wait_for("the cart to move in both", lambda: shown(beta)["cart"][0] > 0.3 and shown(alpha)["cart"][0] > 0.3)
        beta.xdotool("keyup", "Up")

        alpha.come_forward()
        self.assertIsNone(alpha.probe("Up: go"))
        alpha.click("row:cart", button=3)
        alpha.click("Ask Beta for “cart”")
        beta.come_forward()
        beta.click("Hand Over")
        alpha.locate("Run by you")
        alpha.come_forward()
        alpha.click("Release")
        wait_for("it to be free", lambda: not any(each["owns"] for each in cli_json("world", "who", url)["clients"]))
        wait_for("both to agree", lambda: shown(alpha) == shown(beta) == stored(url))
        alpha.click("row:shed")
        alpha.click("Run")
        alpha.locate("Run by you")
        alpha.click("row:barrier")
        alpha.locate("containing:Click the scene")
        alpha.click("Machine")
        wait_for("the hint to go with the scene", lambda: not alpha.probe("containing:Click the scene"))
        alpha.keys("ctrl+q")
        alpha.check_exit()

    def test_a_drag_outlasts_the_others_work(self):
        url = self.create(self.folder / "yard.world")
        app = self.join(url)
        app.click("row:barrier")
        x, y = app.locate("handle:z")
        app.drag((x, y), (x, y - 30), release=False)
        lifted = wait_for("it to rise", lambda: shown(app)["barrier"][2])
        run_cli("edit", url, "--do", "delete shed")
        run_cli("world", "join", url, "--own", "cart", "--until", "0.5s")
        app.xdotool("mousemove", "--window", app.window, x, y - 70, "sleep", 0.2, "mouseup", 1)
        wait_for("both edits", lambda: "shed" not in shown(app) and stored(url)["barrier"][2] > 1.5 * lifted)
        app.keys("ctrl+z")
        wait_for("the whole drag to be undone", lambda: stored(url) == {"cart": [0, 0, 0], "barrier": [0, 4, 0]})
        app.quit()

    def test_moving_the_same_barrier(self):
        url = self.create(self.folder / "yard.world")
        app = self.join(url)
        app.click("row:barrier")
        app.fill("position.z", "2\n")
        wait_for("the edit", lambda: stored(url)["barrier"] == [0, 4, 2])
        run_cli("edit", url, "--do", "set barrier 'position=1 4 0'")
        wait_for("the other's edit", lambda: shown(app)["barrier"] == [1, 4, 0])
        app.click("undo")
        app.locate("containing:Someone else has changed that since")
        self.assertEqual(stored(url)["barrier"], [1, 4, 0])
        app.quit()

    def test_taking_turns_the_view_and_exporting_keeps_it(self):
        url = self.folder / "yard.world"
        cameras = '<camera name="a" follow="shed"/><camera name="b" follow="cart"/></orrery>'
        yard = YARD.replace('name="cart"', 'name="cart" id="cart"').replace('name="shed"', 'name="shed" id="shed"')
        run_cli("world", "create", url, "--from", self.write("yard.orrery", yard.replace("</orrery>", cameras)))
        app = self.join(url)
        app.locate("Following shed")
        app.activate("run")
        app.locate("Following cart")

        app.activate("export-dialog")
        dialog = app.view(1, app.wait_for_window("^Export$"))
        dialog.locate("export-at")
        dialog.click("Cancel")
        self.assertEqual(cli_json("world", "who", url)["clients"][0]["owns"], ["cart"])
        app.quit()

    def test_joining_wrongly_and_giving_up(self):
        app = App(self.desktop)
        app.click("Join…")
        dialog = app.view(1, app.wait_for_window("^Join a World$"))
        dialog.type(f"{self.write('notes.world', 'not a database')}\n")
        dialog.locate("complaint")
        with socket.create_server(("127.0.0.1", 0)) as silent:
            dialog.fill("path", f"postgresql://alpha:sesame@127.0.0.1:{silent.getsockname()[1]}/db\n")
            dialog.locate("Waiting for the database…")
            self.assertIsNone(dialog.probe("containing:sesame"))
            dialog.click("Cancel")
            app.wait("it to give up", lambda status: not status["busy"])
        self.assertIsNone(dialog.probe("complaint"))
        dialog.click("Cancel")
        app.quit()

    def test_thinning(self):
        url = self.create(self.folder / "yard.world")
        run_cli("edit", url, "--do", "delete shed")
        run_cli("edit", url, "--do", "delete barrier")
        self.assertIn("shed", run_cli("world", "history", url).stdout)
        app = self.join(url)
        app.activate("thin-history")
        dialog = app.view(1, app.wait_for_window("^Thin Old History$"))
        dialog.choose("Edits, and motion each second", "Nothing")
        dialog.click("Thin")
        app.locate("containing:Dropped the history")
        self.assertNotIn("shed", run_cli("world", "history", url).stdout)
        self.assertEqual(list(shown(app)), ["cart"])
        app.quit()

    def test_resync_on_request_and_losing(self):
        url = self.create(self.folder / "yard.world")
        app = self.join(url)
        app.click("Who Is Here")
        app.choose("resync", "On request")
        app.locate("Now")
        app.keys("Escape")
        app.click("row:barrier")
        app.fill("position.z", "2\n")
        run_cli("edit", url, "--do", "delete barrier")
        self.assertEqual(shown(app)["barrier"], [0, 4, 2])
        app.keys("ctrl+shift+r")
        app.locate("containing:someone else had deleted")
        self.assertNotIn("barrier", shown(app))
        app.quit()

    def test_copies_and_misfits(self):
        url = self.create(self.folder / "yard.world")
        app = self.join(url)
        with closing(sqlite3.connect(url, timeout=30)) as database, database:
            database.execute("UPDATE property SET value = 'yonder' WHERE value = '0 4 0'")
        app.click("Problems (1)")
        self.assertIn("yonder", app.probe("problem-lines")[0])
        app.activate("save-file", self.folder / "copy.orrery")
        app.locate("containing:Saved a copy")
        self.assertEqual(set(stored(self.folder / "copy.orrery")), {"cart", "barrier", "shed"})
        self.assertEqual(app.status()["title"], "yard.world - Orrery")

        app.click("Who Is Here")
        app.click("Leave, Keeping a Copy")
        app.wait("a document of its own", lambda status: status["title"] == "• yard - Orrery")
        self.delete(app, "shed")
        app.activate("save-file", self.folder / "own.orrery")
        app.wait("the save", lambda status: status["title"] == "own.orrery - Orrery")
        self.assertEqual(("shed" in stored(url), "shed" in stored(self.folder / "own.orrery")), (True, False))
        app.quit()

    def test_a_restored_world(self):
        url = self.create(self.folder / "yard.world")
        backup = shutil.copy(url, self.folder / "backup.world")
        app = self.join(url)
        self.delete(app, "shed")
        wait_for("the edit", lambda: "shed" not in stored(url))
        with closing(sqlite3.connect(backup)) as source, closing(sqlite3.connect(url, timeout=30)) as target:
            source.backup(target)
        app.locate("Cut Off")
        app.click("Rejoin")
        app.locate("row:shed")
        app.locate("containing: online")
        app.quit()


class OnServer(WorldCase):
    def setUp(self):
        super().setUp()
        self.server = Server()
        self.addCleanup(self.server.close)
        self.server.sql(f"CREATE ROLE alpha LOGIN IN ROLE guarded PASSWORD '{PASSWORD}'; CREATE ROLE beta LOGIN;"
                        "GRANT CREATE ON DATABASE postgres TO alpha")

    def test_a_password_and_a_viewer(self):
        app = App(self.desktop, self.write("yard.orrery", YARD))
        app.activate("share")
        dialog = app.view(1, app.wait_for_window("^Share as a World$"))
        dialog.click("On a Server")
        dialog.fill("host", f"127.0.0.1:{self.server.port}")
        dialog.fill("login", "alpha\n")
        dialog.locate("containing:asks for a password")
        dialog.type(f"{PASSWORD}\n")
        app.locate("1 online")
        app.click("Admit Someone…")
        dialog = app.view(1, app.wait_for_window("^Admit to the World$"))
        dialog.type("beta")
        dialog.choose("Editor", "Viewer")
        dialog.click("Admit")
        app.locate("containing:can now join as a viewer")

        beta = open_second(app, self.server.url_for("beta") + "#yard", "Beta")
        beta.locate("containing:You are a viewer")
        self.delete(beta, "shed")
        beta.drag("body:shed", "model:barrier")
        self.assertEqual(shown(beta)["shed"], [-4, 0, 0])
        beta.point_at("row:shed")
        self.assertEqual([name for name in ("Run", "Add a Part", "eye:shed") if beta.probe(name)], [])
        app.keys("ctrl+q")
        app.check_exit()

        kept = b"".join(path.read_bytes() for path in Path(self.desktop.env["HOME"]).rglob("*") if path.is_file())
        self.assertIn(f"{self.server.url_for('alpha')}#yard".encode(), kept)
        self.assertNotIn(b"tr0ub4dor", kept)

        # The list of recent files has it, and so must ask again.
        app = App(self.desktop)
        app.activate("open-recent", self.server.url_for("alpha") + "#yard")
        app.view(1, app.wait_for_window("^Join a World$")).type(f"{PASSWORD}\n")
        app.locate("row:shed")
        app.quit()

    def test_offline(self):
        url = self.create(self.server.url)
        app = self.join(url)
        self.server.stop()
        app.locate("Offline")
        self.delete(app, "shed")
        app.locate("containing:Your edits are kept")
        app.keys("ctrl+w")
        app.wait_for_window("Unsent Edits")
        app.keys("Escape")
        self.server.start()
        app.locate("1 online")
        wait_for("the edit", lambda: "shed" not in stored(url))
        app.quit()


class Demo(WindowCase):
    def test_driving_flying_and_replaying(self):
        temporary = self.folder / "tmp"
        temporary.mkdir()
        start = App(self.desktop, "--demo", env={"TMPDIR": str(temporary)})
        driver, pilot = (start.view(number, wait_for(title, lambda: start.find_window(f"^{title} ")))
                         for number, title in ((1, "Driver"), (2, "Pilot")))
        edges = [int(start.xdotool("getwindowgeometry", "--shell", each.window).split("X=")[1].split()[0])
                 for each in (driver, pilot)]
        self.assertGreater(edges[1] - edges[0], 600)

        pilot.come_forward()
        pilot.locate("containing:e: up")
        height = model_in(driver.status(), "helicopter")["position"][2]
        pilot.xdotool("keydown", "e")
        driver.wait("it to climb", lambda status: model_in(status, "helicopter")["position"][2] > height + 3)
        pilot.xdotool("keyup", "e")

        driver.come_forward()
        driver.locate("containing:Up: forward")
        self.assertIsNone(driver.probe("containing:e: up"))
        driver.xdotool("keydown", "Up", "keydown", "Left")
        pilot.wait("it to hit a building", lambda status: model_in(status, "car")["variables"]["hits"] > 0)
        driver.xdotool("keyup", "Up", "keyup", "Left")

        driver.keys("Home")
        driver.wait("the start", lambda status: model_in(status, "car")["position"] == [-25, -32.5, 0.02])
        self.assertGreater(model_in(pilot.status(), "car")["variables"]["hits"], 0)
        driver.keys("ctrl+q")
        driver.process.wait(PATIENCE)
        self.assertNotIn("still has children", driver.complaints())
        driver.check_exit()
        self.assertEqual(list(temporary.glob("orrery-demo-*")), [])


if __name__ == "__main__":
    main()
