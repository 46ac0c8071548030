"""Large pictures, sequences and video, read back by ffmpeg and compared with what “render” draws."""

import json
import os
import shutil
import signal
import subprocess
import time
import unittest

from harness import CLI, EXAMPLES, Case, cli_json, main, run_cli

RUNNER = EXAMPLES / "runner.orrery"
BALL = EXAMPLES / "bouncing-ball-log.orrery"
SMALL = ["--size", "160x96"]
OLDER = b"an older file"


def decode(path):
    return subprocess.run(["ffmpeg", "-v", "error", "-i", f"file:{path}", "-sws_flags", "accurate_rnd+full_chroma_int",
                           "-f", "rawvideo", "-pix_fmt", "rgb24", "-"], check=True, capture_output=True).stdout


def probe(path):
    return json.loads(subprocess.run(["ffprobe", "-v", "error", "-count_frames", "-show_streams", "-of", "json",
                                      f"file:{path}"], check=True, capture_output=True).stdout)["streams"][0]


def measure_difference(first, second):
    return sum(abs(a - b) for a, b in zip(first, second, strict=True)) / len(first)


class Filming(Case):
    def list_files(self):
        return sorted(path.name for path in self.folder.iterdir())

    def interrupt(self, is_under_way, *arguments, env=None):
        with subprocess.Popen([CLI, "export", *map(str, arguments)], stderr=subprocess.PIPE,
                              env={**os.environ, **(env or {})}) as process:
            while not is_under_way() and process.poll() is None:
                time.sleep(0.01)
            process.send_signal(signal.SIGINT)
            self.assertNotEqual(process.wait(60), 0)


@unittest.skipUnless(shutil.which("ffmpeg"), "it needs ffmpeg")
class Frames(Filming):
    def render(self, *arguments):
        run_cli("render", *arguments, *SMALL, "-o", self.folder / "still.png")
        return decode(self.folder / "still.png")

    def test_a_sequence_from_a_following_camera_is_what_render_draws(self):
        view = [RUNNER, "--camera", "beside"]
        run_cli("export", *view, *SMALL, "--from", "1s", "--until", "2s", "--fps", "4", "--speed", "2", "--no-stamp",
                "-o", self.folder / "run.png")
        self.assertEqual(self.list_files(), ["run-0001.png", "run-0002.png", "run-0003.png"])
        for number, moment in [(1, "1s"), (2, "1.5s"), (3, "2s")]:
            self.assertTrue(decode(self.folder / f"run-000{number}.png") == self.render(*view, "--at", moment), moment)

    def test_each_frame_of_a_video_shows_its_own_moment(self):
        view = [RUNNER, "--camera", "behind"]
        stills = [self.render(*view, "--at", moment) for moment in ["0s", "0.5s", "1s"]]
        for name, codec in [("run.mp4", "h264"), ("run.webm", "vp9")]:
            report = cli_json("export", *view, *SMALL, "--until", "1s", "--fps", "2", "--no-stamp",
                              "-o", self.folder / name)
            stream, pixels, size = probe(self.folder / name), decode(self.folder / name), len(stills[0])
            self.assertEqual((report["frames"], report["losses"]), (3, []))
            facts = [stream[key] for key in ["codec_name", "width", "height", "r_frame_rate", "nb_read_frames"]]
            self.assertEqual(facts, [codec, 160, 96, "2/1", "3"])
            for index in range(3):
                differences = [measure_difference(pixels[index * size:(index + 1) * size], still) for still in stills]
                self.assertEqual(differences.index(min(differences)), index)
                self.assertLess(min(differences), 4)  # of 255; video has colour for each 2×2 pixels

    def test_the_stamp_is_in_a_corner_and_counts(self):
        scene = self.write("still.orrery", '<orrery version="1"><model name="box"/></orrery>')
        run_cli("export", scene, *SMALL, "--until", "1s", "--fps", "1", "-o", self.folder / "t.png")
        first, second = (decode(self.folder / f"t-000{number}.png") for number in [1, 2])
        changed = [i // 3 for i, (a, b) in enumerate(zip(first, second)) if a != b]
        self.assertTrue(changed and all(pixel % 160 < 80 and pixel // 160 > 48 for pixel in changed))

    def test_odd_names_stay_names_and_odd_sizes_are_told(self):
        names = ["-y.mp4", "pipe:1.mp4", "a b;$(touch x) %03d '\"<&=ñ字.mp4"]
        for name in names:
            result = run_cli("export", BALL, "--size", "65x49", "--until", "1s", "--fps", "1", f"--output={name}",
                             cwd=self.folder)
            self.assertIn("even sizes", result.stderr)
            self.assertEqual(probe(self.folder / name)["width"], 66)
        self.assertEqual(self.list_files(), sorted(names))

    def test_a_picture_may_be_wider_than_gl_can_draw(self):
        run_cli("export", BALL, "--size", "20001x24", "-o", self.folder / "wide.png")
        self.assertEqual(len(decode(self.folder / "wide.png")), 20001 * 24 * 3)
        refusal = run_cli("render", BALL, "--size", "65536x9", "-o", self.folder / "x.png", status=2)
        self.assertIn("65535", refusal.stderr)


class Sequences(Filming):
    def export(self, until, **options):
        return run_cli("export", BALL, *SMALL, "--until", until, "--fps", "1", "-o", self.folder / "a.png", **options)

    def test_a_shorter_one_replaces_all_of_an_older_one_and_nothing_else(self):
        self.export("3s")
        self.write("a-2024.png", OLDER)
        notes = self.export("1s").stderr
        self.assertEqual(self.list_files(), ["a-0001.png", "a-0002.png", "a-2024.png"])
        self.assertRegex(notes, "(?s)removed.*a-0003.png.*no part.*a-2024.png")

    def test_one_frame_that_cannot_be_written_stops_all(self):
        older = self.write("a-0001.png", OLDER)
        (self.folder / "a-0002.png").mkdir()
        self.assertIn("a-0002.png: cannot be written", self.export("2s", status=1).stderr)
        self.assertEqual((self.list_files(), older.read_bytes()), (["a-0001.png", "a-0002.png"], OLDER))

    def test_cancelling_keeps_the_older_frames(self):
        older = self.write("a-0001.png", OLDER)
        self.interrupt(lambda: any(self.folder.glob(".orrery-*/1")), BALL, *SMALL, "--until", "200s",
                       "-o", self.folder / "a.png")
        self.assertEqual((self.list_files(), older.read_bytes()), (["a-0001.png"], OLDER))

    def test_too_many_frames_are_refused_at_once(self):
        result = run_cli("export", BALL, "--until", "10s", "--speed", "0.00001", "-o", self.folder / "a.png", status=1)
        self.assertIn("at most 1000000 frames", result.stderr)


class Encoders(Filming):
    """Each script stands in for ffmpeg, and has the file to write in $last."""

    def setUp(self):
        super().setUp()
        self.video = self.write("film.mp4", OLDER)
        self.arguments = [BALL, "--size", "320x240", "--until", "1s", "--fps", "8", "-o", self.video]
        self.programs = self.folder.parent / "bin"
        self.programs.mkdir()
        self.env = {"PATH": str(self.programs)}

    def install(self, script):
        (self.programs / "ffmpeg").write_text(f"#!/bin/sh\nPATH=/usr/bin:/bin\nfor last; do :; done\n{script}\n")
        (self.programs / "ffmpeg").chmod(0o755)

    def assert_untouched(self):
        self.assertEqual((self.list_files(), self.video.read_bytes()), (["film.mp4"], OLDER))

    def assert_told(self, pattern):
        self.assertRegex(run_cli("export", *self.arguments, env=self.env, status=1).stderr, pattern)
        self.assert_untouched()

    def test_a_missing_one(self):
        self.assert_told("ffmpeg, which was not found")

    def test_ones_that_fail(self):
        for script, pattern in [
            ('echo half > "$last"; kill -KILL $$', r"film.mp4: .*failed \(Killed\)"),
            ("echo \"Unknown encoder 'libx264'\" >&2; exit 1", "exit status 1.*Unknown encoder.*try .webm"),
            ('cat > "$last"; echo No space left >&2; exit 3', "exit status 3.*No space left"),
            ("exit 0", "before it had all the frames"),
            ("cat > /dev/null", "without writing a video"),
        ]:
            with self.subTest(script):
                self.install(script)
                self.assert_told(pattern)

    def test_ones_that_hang(self):
        self.env["ORRERY_ENCODER_TIMEOUT"] = "0.3"
        for script in ["sleep 100", "cat > /dev/null; sleep 100", "while sleep 0.05; do echo busy >&2; done"]:
            with self.subTest(script):
                self.install(script)
                self.assert_told("hung, and was stopped after 0.3 s")

    def test_cancelling_ends_it(self):
        note = self.programs / "pid"
        self.install(f'echo half > "$last"; echo $$ > {note}.new; mv {note}.new {note}; exec sleep 100')
        self.interrupt(note.exists, *self.arguments, env=self.env)
        self.assert_untouched()
        self.assertFalse(os.path.exists(f"/proc/{note.read_text().strip()}"))


if __name__ == "__main__":
    main()
