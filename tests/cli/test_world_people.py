"""Editing a live world from the command line, who is in it, and who may be."""

import subprocess
import time

from harness import CLI, Case, cli_json, main, run_cli
from postgres import WithServer

YARD = """<orrery>
  <model name="cart" shape="box"><flow of="position.x" rate="1"/><model name="wheel"/></model>
  <model name="barrier" shape="box"/>
</orrery>"""


def locate(url):
    return {model["path"]: model["position"] for model in cli_json("state", url)["models"]}


class InFile(Case):
    def make_url(self):
        return self.folder / "yard.world"

    def setUp(self):
        super().setUp()
        self.url = self.make_url()
        run_cli("world", "create", self.url, "--from", self.write("yard.orrery", YARD))

    def test_edits_reach_the_world_together(self):
        before = {change["revision"] for change in cli_json("world", "history", self.url)}
        run_cli("edit", self.url, "--do", "set barrier 'position=1 2 3'", "--do", "delete cart/wheel")
        self.assertEqual(locate(self.url), {"cart": [0, 0, 0], "barrier": [1, 2, 3]})
        self.assertEqual(len({change["revision"] for change in cli_json("world", "history", self.url)} - before), 1)

    def test_a_failed_script_or_a_copy_changes_nothing(self):
        before = locate(self.url)
        run_cli("edit", self.url, "--do", "delete barrier", "--do", "delete nothing", status=1)
        run_cli("edit", self.url, "--do", "delete barrier", "-o", self.folder / "copy.orrery")
        self.assertEqual(locate(self.url), before)
        self.assertNotIn("barrier", locate(self.folder / "copy.orrery"))

    def test_who(self):
        self.assertEqual(cli_json("world", "who", self.url), {"clients": []})
        with subprocess.Popen([CLI, "world", "join", self.url, "--own", "cart", "--until", "100s", "--name", "A\tB"],
                              stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as client:
            try:
                while not (owners := [each for each in cli_json("world", "who", self.url)["clients"] if each["owns"]]):
                    self.assertIsNone(client.poll())
                    time.sleep(0.05)
                self.assertEqual([(each["name"], each["rights"], each["owns"]) for each in owners],
                                 [("A\tB", "owner", ["cart"])])
                name, _, *rest = run_cli("world", "who", self.url).stdout.removesuffix("\n").split("\t")
                self.assertEqual([name, *rest], ["A B", "owner", "cart", "-"])
            finally:
                client.terminate()


class OnServer(WithServer, InFile):
    def test_admit(self):
        self.server.sql('CREATE ROLE "o\'neil" LOGIN')
        theirs = self.url.replace("admin@", "o%27neil@")
        self.assertRegex(run_cli("state", theirs, status=1).stderr, "“o'neil” has no rights.*world admit")
        run_cli("world", "admit", self.url, "--role", "o'neil", "--rights", "viewer")
        self.assertIn("rights", run_cli("edit", theirs, "--do", "delete barrier", status=1).stderr)
        self.assertIn("barrier", locate(theirs))
        run_cli("world", "admit", self.url, "--role", "o'neil", "--rights", "editor")
        run_cli("edit", theirs, "--do", "delete barrier")
        self.assertNotIn("barrier", locate(self.url))
        run_cli("world", "admit", theirs, "--role", "o'neil", "--rights", "owner", status=1)
        run_cli("world", "admit", self.url, "--role", "o'neil", "--rights", "none")
        run_cli("state", theirs, status=1)

    def test_admitting_wrongly(self):
        self.assertIn("nobody", run_cli("world", "admit", self.url, "--role", "nobody", "--rights", "editor",
                                        status=1).stderr)
        run_cli("world", "admit", self.url, "--role", "admin", "--rights", "boss", status=2)
        run_cli("world", "admit", self.url, "--rights", "editor", status=2)


if __name__ == "__main__":
    main()
