"""Whoever joins a world gets its files, with nothing of the sharer's but the database."""

import shutil
import sqlite3
import subprocess

from harness import Case, cli_json, main, run_cli
from postgres import WithServer

MESH = "mtllib {}\nusemtl paint\nv 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 2 3\nf 1 2 4\nf 1 3 4\nf 2 3 4\n"
SCENE = """<orrery version="1">
  <model name="near" shape="mesh" materials="true" mesh="meshes/it's a car.obj"/>
  <model name="far" shape="mesh" materials="true" mesh="../other/it's a car.obj" position="3 0 0"/>
</orrery>"""


class InFile(Case):
    def make_url(self):
        return self.folder / "yard.world"

    def setUp(self):
        super().setUp()
        self.url = self.make_url()
        self.home = self.folder / "alpha-at-home"
        files = {
            "scene/meshes/it's a car.obj": MESH.format("../../paints/red.mtl"),
            "other/it's a car.obj": MESH.format("paints/Blue.mtl"),
            "paints/red.mtl": "newmtl paint\nKd 1 0 0\n",
            "other/paints/blue.mtl": "newmtl paint\nKd 0 0 1\n",
            "scene/yard.orrery": SCENE,
        }
        for name, text in files.items():
            (self.home / name).parent.mkdir(parents=True, exist_ok=True)
            (self.home / name).write_text(text)
        self.expected = self.render(self.home / "scene/yard.orrery", "alpha")
        self.run_as("alpha", "world", "create", self.url, "--from", self.home / "scene/yard.orrery")
        shutil.rmtree(self.home)

    def run_as(self, user, *arguments):
        return run_cli(*arguments, env={"ORRERY_CACHE": str(self.folder / f"cache-of-{user}")})

    def render(self, source, user):
        """Its meshes and materials, as X3D has them."""
        self.run_as(user, "export", source, "-o", self.folder / "scene.x3d")
        lines = (self.folder / "scene.x3d").read_text().splitlines()
        return [line.strip() for line in lines if "Material" in line or "Coordinate" in line or "<Color" in line]

    def dump(self):
        with sqlite3.connect(self.url) as database:
            return "\n".join(database.iterdump())

    def test_joining(self):
        for colour in "1 0 0", "0 0 1":
            self.assertRegex("\n".join(self.expected), f"[cC]olor=.{colour}")
        self.assertEqual(self.render(self.url, "beta"), self.expected)
        self.assertIn("it''s a car.obj", self.dump().replace("it's", "it''s"))
        self.assertNotIn("alpha-at-home", self.dump())

    def test_copies_outlast_the_cache(self):
        for name in "copy.orrery", "copy.orrery", "copy.orrpack":
            self.run_as("beta", "export", self.url, "-o", self.folder / name)
        shutil.rmtree(self.folder / "cache-of-beta")
        self.assertEqual([path.name for path in self.folder.glob("copy-files*")], ["copy-files"])
        for name in "copy.orrery", "copy.orrpack":
            self.assertEqual(self.render(self.folder / name, "cleo"), self.expected)

    def test_logs(self):
        source = self.copy_example("atm-log")
        url = f"{self.url}#atm" if "://" in str(self.url) else self.folder / "atm.world"
        self.run_as("alpha", "world", "create", url, "--from", source)
        self.run_as("beta", "export", url, "-o", self.folder / "copy.orrery")
        self.assertIn(".shared/", (self.folder / "copy.orrery").read_text())
        self.assertEqual(cli_json("state", self.folder / "copy.orrery", "--at", "end"),
                         cli_json("state", source, "--at", "end"))


class OnServer(WithServer, InFile):
    def dump(self):
        return subprocess.run(["pg_dump", self.server.url], capture_output=True, text=True, check=True).stdout


if __name__ == "__main__":
    main()
