"""Pipes, following a log, and starting CD++."""

import gzip
import json
import os
import signal
import subprocess
import time
from pathlib import Path

import mock_cdpp
from harness import CLI, EXAMPLES, Case, cli_json, main, run_cli

LOG = EXAMPLES / "bouncing-ball" / "bouncing-ball.log"
MODEL = LOG.with_suffix(".ma")


def line(second):
    return f"Mensaje Y / 00:00:{second:02}:000 / pump(02) / out / 1.0 para top(01)\n"


class Live(Case):
    def start(self, *arguments, **options):
        process = subprocess.Popen([CLI, *map(str, arguments)], stdout=subprocess.PIPE, stderr=subprocess.PIPE,
                                   cwd=self.folder, **options)
        self.addCleanup(process.communicate)
        self.addCleanup(process.kill)
        return process

    def read_until(self, process, **wanted):
        while text := process.stdout.readline():
            if wanted.items() <= json.loads(text).items():
                return
        self.fail(f"it ended before {wanted}: {process.stderr.read()}")

    def feed(self, content, *arguments):
        return subprocess.run([CLI, *map(str, arguments)], input=content, capture_output=True, cwd=self.folder,
                              timeout=60, check=False)

    def test_standard_input_reads_like_a_file(self):
        expected = run_cli("cells", LOG, "--at", "end").stdout
        for content in LOG.read_bytes(), gzip.compress(LOG.read_bytes()), LOG.read_text().encode("utf-16"):
            for name in "-", "/dev/stdin":
                result = self.feed(content, "cells", name, "--at", "end", "--model", MODEL)
                self.assertEqual(result.stdout.decode(), expected)
            result = self.feed(content, "follow", "-", "--cells", "--model", MODEL)
            self.assertEqual(result.stdout.decode().rpartition(" messages\n")[2], expected)

    def test_bad_input_is_named(self):
        for command in "info", "follow":
            for content, cause in (b"", "is empty"), (b"hello\n", "is not a CD++ or Cadmium log"):
                result = self.feed(content, command, "-")
                self.assertEqual(result.returncode, 1)
                self.assertIn(f"standard input: {cause}", result.stderr.decode())

    def test_each_writer_of_a_named_pipe_is_a_run(self):
        os.mkfifo(pipe := self.folder / "pipe")
        process = self.start("follow", pipe, "--json", "--keep-on")
        with open(pipe, "w", encoding="utf-8") as writer:
            for second in 1, 2:
                print(line(second), end="", file=writer, flush=True)
                self.read_until(process, run=1, messages=second, finished=False)
        self.read_until(process, run=1, messages=2, finished=True)
        pipe.write_text(line(7))
        self.read_until(process, run=2, messages=1, end_ms=7000, finished=True)
        process.send_signal(signal.SIGINT)
        self.assertEqual(process.wait(20), 0)

    def test_a_file_is_waited_for_and_ends_when_it_is_closed(self):
        process = self.start("follow", "run.log", "--json")
        time.sleep(0.3)
        with open(self.folder / "run.log", "w", encoding="utf-8") as writer:
            print(line(1) + line(2)[:-1], end="", file=writer, flush=True)
            self.read_until(process, messages=1, skipped=0, finished=False)
            latecomer = self.start("follow", "run.log", "--json")
            self.read_until(latecomer, messages=1)
            time.sleep(2.5)
            self.assertEqual((process.poll(), latecomer.poll()), (None, None))
        for each in process, latecomer:
            self.read_until(each, messages=2, finished=True)
            self.assertEqual(each.wait(20), 0)

    def notes(self, program):
        return json.loads(Path(f"{program}.json").read_text())

    def test_cdpp_gets_its_arguments_as_they_are(self):
        program = mock_cdpp.make(self.folder / "my cd++")
        model = self.write("a; touch $(b).ma", MODEL.read_text())
        events, log = self.write("in puts.ev", ""), self.write("old.log", line(59) * 50)
        result = run_cli("cdpp", model, "--program", program, "--until", "3s", "--events", events, "--log", log,
                         "--cells")
        self.assertEqual(self.notes(program)["options"],
                         {"-m": model.name, "-t": "00:00:03:000", "-e": str(events), "-l": str(log)})
        self.assertIn("court(0,0)\tout\t3\n", result.stdout)
        self.assertNotIn("00:00:59", result.stdout)
        self.assertRegex(result.stderr, r"(?s)Loading models.*finished with exit status 0")
        self.assertEqual(cli_json("info", log)["messages"], 4)

    def test_cdpp_gets_an_edited_model_exported(self):
        program = mock_cdpp.make(self.folder / "cd++")
        run_cli("edit", MODEL, "-o", self.folder / "ball.orrery", "--do", "rename court yard")
        run_cli("cdpp", self.folder / "ball.orrery", "--program", program, "--until", "1s")
        self.assertIn("[yard]", self.notes(program)["model"])

    def test_cdpp_fails_clearly(self):
        program = mock_cdpp.make(self.folder / "cd++", "failing")
        model = self.write("ball.ma", MODEL.read_text())
        for arguments, status, message in (
                (["--program", program], 1, "such class\nCD++ failed with exit status 1"),
                (["--program", "true"], 1, "wrote no log"),
                (["--program", self.folder / "gone"], 1, "there is no such program"),
                (["--program", model], 1, "is not a program"),
                (["--program", program, "--log", model], 1, "would write over it"),
                (["--program", program, "--events", "gone.ev"], 1, "gone.ev"),
                ([], 2, "give --program")):
            result = run_cli("cdpp", model, *arguments, status=status, env={"XDG_CONFIG_HOME": str(self.folder)})
            self.assertIn(message, result.stderr)

    def test_an_interrupt_leaves_nothing_behind(self):
        program = mock_cdpp.make(self.folder / "cd++", "stubborn")
        process = self.start("cdpp", MODEL, "--program", program, "--until", "2s", "--json")
        self.read_until(process, messages=3)
        process.send_signal(signal.SIGINT)
        self.read_until(process, messages=3, finished=True)
        self.assertIn("was stopped", process.communicate(timeout=20)[1].decode())
        notes = self.notes(program)
        self.assertFalse(any(map(mock_cdpp.is_alive, notes["pids"])))
        self.assertFalse(Path(notes["options"]["-l"]).parent.exists())


if __name__ == "__main__":
    main()
