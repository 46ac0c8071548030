"""Wrong addresses, interruptions, and files that cannot be written or are no worlds."""

import os
import shutil
import signal
import sqlite3
import subprocess
from contextlib import closing

from harness import CLI, EXAMPLES, Case, cli_json, main, run_cli
from postgres import WithServer
from yard import find, make_yard, run_sql


class Files(Case):
    def setUp(self):
        super().setUp()
        self.url = make_yard(self, self.folder / "what? 100% #1.world")

    def run_as_reader(self, *arguments, status=0):
        """Root may write to anything, so another user runs a copy of the program."""
        user = "nobody" if os.geteuid() == 0 else None
        self.folder.parents[1].chmod(0o755)
        result = subprocess.run([shutil.copy(CLI, self.folder.parent), *arguments], user=user, capture_output=True,
                                encoding="utf-8", timeout=60, check=False)
        self.assertEqual(result.returncode, status, result.stderr)
        return result.stderr if status else result.stdout

    def test_read_only(self):
        expected = run_cli("state", self.url, "--at", "25s").stdout
        for file_mode, folder_mode in (0o444, 0o777), (0o444, 0o555), (0o666, 0o555):
            self.url.chmod(file_mode)
            self.folder.chmod(folder_mode)
            self.assertEqual(self.run_as_reader("state", self.url, "--at", "25s"), expected)
            for command in ["edit", "--do", "delete shed"], ["world", "join", "--own", "shed"]:
                self.assertIn("read-only", self.run_as_reader(*command, self.url, status=1))
            self.assertEqual(list(self.folder.glob("*.world-*")), [])

    def test_what_is_no_world_is_left_alone(self):
        whole = self.url.read_bytes()
        run_sql(self.folder / "other.db", "CREATE TABLE world (format); INSERT INTO world VALUES (1)")
        for content, cause in [(whole[:len(whole) // 2], "is damaged"), (b"", "is not an Orrery world"),
                               ((self.folder / "other.db").read_bytes(), "is not an Orrery world"),
                               (b"<sdf><world/></sdf>\n" * 99, "is not an Orrery world")]:
            path = self.write("bad.world", content)
            self.assertIn(f"bad.world: {cause}", run_cli("state", path, status=1).stderr)
            self.assertEqual(path.read_bytes(), content)


class Interrupted(Case):
    def interrupt(self, arguments, has_begun, number):
        with subprocess.Popen([CLI, *arguments], stderr=subprocess.PIPE, encoding="utf-8") as process:
            while not has_begun():
                self.assertIsNone(process.poll())
            process.send_signal(number)
            self.assertEqual(process.communicate(timeout=60)[1], "Cancelled\n")

    def test_creating(self):
        source = self.write("many.orrery", "<orrery>" + "<model shape='box' size='1 2 3'/>" * 20000 + "</orrery>")
        self.interrupt(["world", "create", self.folder / "many.world", "--from", source],
                       lambda: any(self.folder.glob("many.world*")), signal.SIGTERM)
        self.assertEqual(list(self.folder.iterdir()), [source])

    def test_thinning(self):
        url = self.folder / "long.world"
        run_cli("world", "create", url, "--from", self.write("cart.orrery", '<orrery><model name="cart"/></orrery>'))
        with closing(sqlite3.connect(url, timeout=30)) as database:
            database.execute(f"INSERT INTO property VALUES ({find('cart')}, 'run:value:position', '0 (0, 0, 0)')")
            for second in range(1, 3000):
                database.execute("UPDATE world SET clock = ?", [second * 10**9])
                database.execute("UPDATE property SET value = ? WHERE name LIKE 'run:%'",
                                 [f"{second} ({second}, 0, 0)"])
            database.commit()

            def count():
                return database.execute("SELECT count(*) FROM change").fetchall()[0][0]

            before, present = count(), cli_json("state", url)
            thinning = ["world", "thin", url, "--until", "end", "--every", "2s"]
            self.interrupt(thinning, lambda: count() < before, signal.SIGINT)
            self.assertEqual(cli_json("state", url), present)
            run_cli(*thinning)
            self.assertAlmostEqual(count(), before - 1500, delta=2)
            self.assertEqual(cli_json("state", url), present)


class Passwords(WithServer, Case):
    def test_no_message_has_one(self):
        self.server.sql("CREATE ROLE alpha LOGIN SUPERUSER PASSWORD 'se/kr it' IN ROLE guarded")
        plain = self.server.url_for("alpha")
        url = self.server.url_for("alpha:se/kr it")
        run_cli("world", "create", url, "--from", EXAMPLES / "atm-log.orrery")
        self.assertEqual(cli_json("info", url)["triangles"], cli_json("info", EXAMPLES / "atm-log.orrery")["triangles"])
        for status, *arguments in [
                (1, "run", url), (1, "collisions", url), (1, "render", url, "--camera", "none", "-o", "x.png"),
                (1, "state", url.replace("postgresql", "postgre")), (1, "state", f"jdbc:{url}"),
                (1, "state", f" {url}#none"), (1, "state", url.replace("kr", "krx")),
                (1, "state", f"{plain}?PassWord=se/kr%20it#none"), (1, "state", f"{plain}?pass%77ord=se/kr"),
                (1, "state", "user=alpha password=se/kr"), (1, "world", "join", url, "--own", url),
                (2, "state", url, "--at", url), (2, "state", f"--url={url}"), (2, url)]:
            result = run_cli(*arguments, status=status, cwd=self.folder)
            self.assertNotRegex(result.stdout + result.stderr, "se.kr|^$", arguments)


if __name__ == "__main__":
    main()
