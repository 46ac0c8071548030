"""A window in a world that it loads by area, and whose files and unsent edits it carries."""

import sqlite3
from contextlib import closing

from driver import App, WindowCase, model_in, wait_for
from harness import cli_json, main, run_cli
from postgres import Server

SIDE = 46
WEDGE = "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 2 3\nf 1 2 4\nf 1 3 4\nf 2 3 4\n"
CART = """<model name="cart" shape="box" collides="true">
  <parameter name="speed" value="0"/><variable name="hits"/><flow of="position.x" rate="hits == 0 ? speed : 0"/>
  <transition on="contact" action="hits += 1"/>
</model>"""
WALL = '<model name="wall" shape="box" collides="true" size="10 10 10" position="900 0 0"/>'


def list_shown(status):
    return {model["path"] for model in status["frame"]["models"]}


def list_stored(file):
    return {model["path"] for model in cli_json("state", file)["models"]}


def count_red(app):
    pixels = app.read_pixels("scene")
    return sum(red > 100 and green < 50 for red, green in zip(pixels[::3], pixels[1::3]))


class LargeWorlds(WindowCase):
    def create(self, url, models):
        source = self.write("town.orrery", f'<orrery><playback names="false"/>{models}</orrery>')
        run_cli("world", "create", url, "--from", source)
        return str(url)

    def test_loading_by_area(self):
        # The first view looks at about the middle of the town.
        houses = [f'<model name="house-{x}-{y}" shape="box" size="30 30 20" position="{100 * x} {100 * y} 0"/>'
                  for x in range(SIDE) for y in range(SIDE)]
        app = App(self.desktop, self.create(self.folder / "town.world", "".join(houses)))
        near = {f"house-{x}-{y}" for x in range(19, 27) for y in range(19, 24)}
        status = app.wait("what is near", lambda status: near <= list_shown(status))
        self.assertLess(len(list_shown(status)), 200)

        app.click("1 online")
        app.locate("containing:still models loaded")
        app.keys("Escape")
        app.activate("load-within", "100")
        app.wait("the rest to go", lambda status: len(list_shown(status)) <= 16)
        app.activate("save-file", self.folder / "copy.orrery")
        wait_for("the copy", (self.folder / "copy.orrery").exists)
        self.assertEqual(len(list_stored(self.folder / "copy.orrery")), SIDE * SIDE)

        app.activate("load-within", "inf")
        app.click("1 online")
        app.locate("containing:all loaded")
        app.keys("Escape")
        app.quit()

    def test_driving_into_what_is_not_loaded_while_looking_back(self):
        houses = [f'<model name="house-{x}-{y}" shape="box" position="{100 * x} {100 * y + 5000} 0"/>'
                  for x in range(SIDE) for y in range(SIDE)]
        url = self.create(self.folder / "town.world", CART + "".join(houses) + WALL)
        app = App(self.desktop, url)
        app.click("row:cart")
        app.click("Run")
        app.wait("it to start", lambda status: status["running"])
        app.click("time:0s")
        app.locate("Go Live")
        self.assertNotIn("wall", list_shown(app.status()))

        run_cli("edit", url, "--do", "set cart/speed value=400")
        wait_for("the contact", lambda: cli_json("state", url)["models"][0]["variables"]["hits"] == 1)
        self.assertEqual(model_in(app.status(), "cart")["position"], [0, 0, 0])
        app.click("Go Live")
        app.wait("the cart at the wall", lambda status: abs(model_in(status, "cart")["position"][0] - 894.5) < 0.1)
        app.quit()

    def test_a_mesh_that_arrives_late(self):
        self.write("red.mtl", "newmtl red\nKd 1 0 0\n")
        self.write("wedge.obj", "mtllib red.mtl\nusemtl red\n" + WEDGE)
        url = self.create(self.folder / "yard.world",
                          '<model name="wedge" shape="mesh" materials="true" size="3 3 3" mesh="wedge.obj"/>')
        with closing(sqlite3.connect(url, isolation_level=None, timeout=20)) as database:
            fact = database.execute("SELECT * FROM property WHERE name LIKE '@file:%'").fetchone()
            database.execute("DELETE FROM property WHERE name LIKE '@file:%'")
            app = App(self.desktop, url)
            app.locate("1 online")
            before = count_red(app)
            database.execute("INSERT INTO property VALUES (?, ?, ?)", fact)
        wait_for("the mesh", lambda: count_red(app) > before + 2000)
        app.quit()

    def test_a_crash_while_offline(self):
        server = Server()
        self.addCleanup(server.close)
        url = self.create(server.url, '<model name="shed" shape="box"/>')
        app = App(self.desktop, url)
        app.locate("1 online")
        server.stop()
        app.locate("Offline")
        mesh = self.write("wedge.obj", WEDGE)
        app.activate("add-files", mesh)
        app.wait_for_window("^Add wedge.obj$")
        app.keys("alt+a")
        app.wait("the mesh", lambda status: "wedge" in list_shown(status))
        app.process.kill()
        app.process.wait()
        app.log.close()

        server.start()
        self.assertEqual(list_stored(url), {"shed"})
        app = App(self.desktop, url)
        app.locate("containing:now in the world")
        self.assertTrue(model_in(app.status(), "wedge"))
        app.quit()
        mesh.unlink()
        self.assertNotIn("wedge.obj", run_cli("check", url).stdout)


if __name__ == "__main__":
    main()
