"""The cache of large logs, as the command line shows it. A threshold of one byte makes every log large."""

import os
import random
import resource
import shutil
import signal
import stat
import subprocess
import time
from pathlib import Path

from harness import CLI, CORPUS, EXAMPLES, Case, cli_json, main, needs_shared, read_manifest, run_cli


def make_log(n_jobs, seed=1):
    """Coupled models and cells, with numbers and text."""
    draw = random.Random(seed).randrange
    lines = []
    for job in range(n_jobs):
        at = f"00:{job // 60000:02}:{job // 1000 % 60:02}:{job % 1000:03}"
        lines += [f"Mensaje Y / {at} / pump{job % 3}(02) / out / [{draw(1000, 9999)}, 1] para top(01)",
                  f"Mensaje D / {at} / pump{job % 3}(02) / {'...' if draw(2) else at} para top(01)",
                  f"Mensaje Y / {at} / pond({draw(9)},{draw(9)})(09) / out / {draw(9)} para pond(08)"]
    return "\n".join(lines[:50] + ["a stray line"] + lines[50:]) + "\n"


LOG = make_log(30000)


class Cache(Case):
    def setUp(self):
        super().setUp()
        self.cache = self.folder.parent / "cache"
        self.env = {"ORRERY_CACHE": str(self.cache), "ORRERY_CACHE_FALLBACK": "", "ORRERY_SPILL_AFTER": "1",
                    "ORRERY_SPILL_RESIDENT": "1", "XDG_CONFIG_HOME": str(self.folder.parent / "config"),
                    "XDG_CACHE_HOME": str(self.folder.parent / "usual")}
        self.log = self.folder / "run.log"
        self.log.write_text(LOG)
        if "in memory itself" in self.cli("info", self.log).stderr:
            self.skipTest("the temporary folder is not on a disk")
        shutil.rmtree(self.cache)

    def cli(self, *arguments, status=0, **env):
        return run_cli(*arguments, status=status, env={**self.env, **env})

    def indexes(self):
        return sorted(self.cache.iterdir()) if self.cache.exists() else []

    def play(self, log=None, *options, **env):
        """All that three commands say."""
        commands = [("info", "--json"), ("state", "--at", "end", "--via", "1s", "--json"), ("cells", "--at", "7s")]
        results = [self.cli(command, log or self.log, *rest, *options, **env) for command, *rest in commands]
        return [(result.stdout, result.stderr) for result in results]

    def assert_plays_right(self, log=None, *options):
        self.assertEqual(self.play(log, *options), self.play(log, *options, ORRERY_CACHE="off"))

    @needs_shared
    def test_corpus_is_the_same_in_memory_spilled_and_reopened(self):
        for row in read_manifest("logs.tsv"):
            with self.subTest(row["log"]):
                arguments = ("state", CORPUS / row["log"], "--at", f"{int(row['end_ms']) // 2}ms", "--json")
                results = [self.cli(*arguments, **env) for env in ({"ORRERY_SPILL_AFTER": "1G"}, {}, {})]
                self.assertEqual(len({(result.stdout, result.stderr) for result in results}), 1)
        self.assertGreater(len(self.indexes()), 20)

    def test_small_logs_and_a_cache_that_is_off_touch_no_disk(self):
        self.play(ORRERY_SPILL_AFTER="64M")
        result = self.cli("info", self.log, ORRERY_CACHE="off", XDG_CACHE_HOME=str(self.cache))
        self.assertNotIn("memory", result.stderr)
        self.assertFalse(self.cache.exists())

    def test_an_index_is_private_and_is_used_again(self):
        self.cli("info", self.log)
        [index] = self.indexes()
        with index.open("rb") as first:
            self.assert_plays_right()
            self.assertEqual(os.fstat(first.fileno()).st_ino, index.stat().st_ino)
        self.assertEqual([stat.S_IMODE(path.stat().st_mode) for path in (self.cache, index)], [0o700, 0o400])

    def test_a_changed_log_is_never_served_stale(self):
        self.cli("info", self.log)
        before = self.log.stat()
        self.log.write_text(self.log.read_text().replace("/ out / 3 para", "/ out / 4 para"))
        os.utime(self.log, ns=(before.st_atime_ns, before.st_mtime_ns))
        self.assertEqual(self.log.stat().st_size, before.st_size)
        self.assert_plays_right()
        with self.log.open("a") as log:
            log.write("Mensaje Y / 01:00:00:000 / late(07) / out / 1 para top(01)\n")
        self.assert_plays_right()
        self.assertEqual(len(self.indexes()), 1)

    def test_a_model_and_the_parts_of_a_split_log_may_change(self):
        model = self.folder / "run.ma"
        for value in (1, 2):
            model.write_text("[top]\ncomponents : pond\n[pond]\ntype : cell\nwidth : 12\nheight : 12\n"
                             f"initialvalue : {value}\n")
            self.assertIn(f"pond(11,11)\tout\t{value}\n", self.cli("cells", self.log, "--model", model).stdout)
        split = self.folder / "split.log"
        split.write_text("[logfiles]\na : run.log\nb : other.log\n")
        self.assert_plays_right(split)
        (self.folder / "other.log").write_text(make_log(9000, seed=2))
        self.assert_plays_right(split)

    def test_a_damaged_index_is_made_again(self):
        expected = self.play()
        [index] = self.indexes()
        sound = index.read_bytes()
        for damaged in (b"", sound[:len(sound) // 2], sound[:-1], sound[:-32] + bytes(8) + sound[-24:],
                        sound[:-99] + b"?" + sound[-98:], b"\xff" * (len(sound) - 50000) + sound[-50000:]):
            index.unlink()
            index.write_bytes(damaged)
            self.assertEqual(self.play(), expected)
            self.assertTrue(index.read_bytes() == sound)

    def test_without_a_folder_it_falls_back_and_then_says_so(self):
        expected = self.cli("info", self.log, ORRERY_CACHE="off").stdout
        spare = self.folder / f"orrery-{os.geteuid()}"
        folders = [str(self.log / "cache")]
        if "/dev/shm tmpfs" in Path("/proc/mounts").read_text():
            folders.append(f"/dev/shm/{self.folder.parent.parent.name}")
        for folder in folders:
            result = self.cli("info", self.log, ORRERY_CACHE=folder)
            self.assertEqual(result.stdout, expected)
            self.assertIn(f"is kept in memory, because the cache cannot take it: {folder}: ", result.stderr)
            self.assertFalse(Path(folder).exists())
            result = self.cli("info", self.log, ORRERY_CACHE=folder, ORRERY_CACHE_FALLBACK=str(self.folder))
            self.assertNotIn("memory", result.stderr)
            self.assertEqual(len(list(spare.iterdir())), 1)
            shutil.rmtree(spare)
        spare.symlink_to(self.folder)
        self.assertIn("memory", self.cli("info", self.log, ORRERY_CACHE=str(self.log / "cache"),
                                         ORRERY_CACHE_FALLBACK=str(self.folder)).stderr)

    def start(self, *arguments, **options):
        return subprocess.Popen([CLI, *map(str, arguments)], env={**os.environ, **self.env}, encoding="utf-8",
                                stdout=subprocess.PIPE, stderr=subprocess.PIPE, **options)

    def test_a_disk_that_fills_up(self):
        arguments = ("state", self.log, "--at", "20s", "--json")
        expected = self.cli(*arguments, ORRERY_CACHE="off").stdout
        for room in (0, 100000, 4500000):
            process = self.start(*arguments, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)))
            output, complaints = process.communicate()
            self.assertEqual(output, expected)
            self.assertIn("is kept in memory", complaints)
            self.assertEqual(self.indexes(), [])

    def test_stopping_half_way_leaves_nothing(self):
        self.log.write_text(self.log.read_text() * 20)
        for number in (signal.SIGKILL, signal.SIGINT):
            process = self.start("info", self.log)
            while not self.cache.exists():
                time.sleep(0.001)
            process.send_signal(number)
            process.communicate()
            self.assertNotEqual(process.returncode, 0)
            self.cache.rmdir()

    def test_processes_at_once(self):
        expected = self.cli("cells", self.log, "--at", "end", ORRERY_CACHE="off").stdout
        processes = [self.start("cells", self.log, "--at", "end") for _ in range(4)]
        self.assertEqual([process.communicate()[0] for process in processes], [expected] * 4)
        self.assertEqual(len(self.indexes()), 1)

    def test_the_index_used_longest_ago_makes_room(self):
        logs = [shutil.copy(self.log, self.folder / f"{name}.log") for name in "abc"]
        self.cli("info", logs[0])
        [first] = self.indexes()
        self.env["ORRERY_CACHE_LIMIT"] = str(int(cli_json("cache", env=self.env)["size"] * 2.5))
        self.cli("info", logs[1])
        [second] = set(self.indexes()) - {first}
        self.cli("info", logs[0])
        self.cli("info", logs[2])
        self.assertEqual((len(self.indexes()), first.exists(), second.exists()), (2, True, False))
        self.cli("info", self.log, ORRERY_CACHE_LIMIT="1K")
        self.assertEqual(len(self.indexes()), 2)

    def test_the_command_shows_moves_switches_off_and_clears(self):
        self.env["ORRERY_CACHE"] = ""
        self.cli("cache", "--folder", self.cache, "--limit", "1.5 GB")
        self.cli("info", self.log)
        [index] = self.indexes()
        shown = cli_json("cache", env=self.env)
        self.assertEqual((shown["on"], shown["folder"], shown["limit"], shown["indexes"]),
                         (True, str(self.cache), 1.5e9, [str(index)]))
        notes = self.cache / "notes.index"
        notes.write_text("not ours")
        self.cli("cache", "--clear", "--off")
        self.cli("info", self.log)
        self.assertEqual(self.indexes(), [notes])
        self.assertTrue(cli_json("cache", "--on", env=self.env)["on"])
        self.assertIn("--limit takes a size", self.cli("cache", "--limit", "lots", status=2).stderr)

    def test_a_run_spills_to_a_file_without_a_name(self):
        arguments = ("state", EXAMPLES / "factory.orrery", "--at", "20min", "--via", "1h", "--json")
        self.assertEqual(self.cli(*arguments).stdout, self.cli(*arguments, ORRERY_CACHE="off").stdout)
        self.assertEqual(list(self.cache.iterdir()), [])


main()
