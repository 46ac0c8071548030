"""The command line's contract: exit codes, streams and JSON keys."""

import csv
import re
import struct
import subprocess

from harness import CLI, EXAMPLES, Case, cli_json, main, run_cli

ATM = EXAMPLES / "atm-log.orrery"
LOG = EXAMPLES / "atm" / "atm.log"
BALLS = EXAMPLES / "bouncing-ball-log.orrery"


class Failures(Case):
    def assert_fails(self, status, cases):
        for *arguments, cause in cases:
            with self.subTest(arguments=arguments):
                result = run_cli(*arguments, status=status, cwd=self.folder)
                self.assertEqual(result.stdout, "")
                self.assertIn(cause, result.stderr)
        self.assertEqual(list(self.folder.glob("x.*")), [])

    def test_wrong_usage(self):
        self.assert_fails(2, [
            ["Usage"],
            ["dance", "dance"],
            ["info", "one file"],
            ["info", ATM, ATM, "one file"],
            ["schema", ATM, "no file"],
            ["render", ATM, "-o", "x.png", "--show", "bounds,all", "--show takes"],
            ["info", ATM, "--loud", "--loud"],
            ["info", ATM, "--seed", "many", "many"],
            ["state", ATM, "--at", "--at"],
            ["state", ATM, "--at", "soon", "soon"],
            ["state", ATM, "--via", "-1s", "--via"],
            ["state", ATM, "--set", "x", "NAME=VALUE"],
            ["render", ATM, "-o"],
            ["render", ATM, "-o", "x.jpg", ".png"],
            ["render", ATM, "-o", "x.png", "--size", "0x9", "--size"],
            ["render", ATM, "-o", "x.png", "--size", "99999x9", "--size"],
            ["render", ATM, "-o", "x.png", "--culling", "some", "octree"],
            ["export", ATM, "-o", "x.doc", ".x3d"],
            ["export", ATM, "-o", "x.orrery", "--from", "1s", "no use for --from"],
            ["export", ATM, "-o", "x.csv", "--from", "2s", "--until", "1s", "later"],
            ["export", ATM, "-o", "x.csv", "--at", "2s", "--until", "3s", "not both"],
        ])

    def test_bad_input(self):
        self.write("words.log", "Dear diary\n")
        self.write("broken.orrery", "<orrery>\n<model>\n</orrery>\n")
        self.write("lost.orrery", "<orrery>\n<log path='gone.log'/></orrery>")
        self.write("newer.orrery", "<orrery version='2'/>")
        self.assert_fails(1, [
            ["info", "absent.log", "absent.log: "],
            ["info", ".", "folder"],
            ["info", "words.log", "words.log: "],
            ["check", "broken.orrery", "broken.orrery:3: "],
            ["state", "lost.orrery", "lost.orrery:2: its log is missing"],
            ["export", "newer.orrery", "-o", "x.x3d", "newer Orrery"],
            ["export", ATM, "-o", "newer.orrery", "newer Orrery"],
            ["export", ATM, "-o", "nowhere/x.x3d", "nowhere/x.x3d: "],
            ["info", LOG, "--model", "absent.ma", "absent.ma"],
            ["info", ATM, "--model", "absent.ma", "absent.ma"],
            ["render", ATM, "-o", "x.png", "--camera", "roof", "roof"],
            ["state", ATM, "--set", "nobody.hidden=true", "nobody"],
            ["state", ATM, "--set", "idle.hidden=true", "Several"],
            ["state", ATM, "--set", "pinver.wings=2", "wings"],
            ["state", ATM, "--set", "pinver.size=big", "three numbers"],
        ])

    def test_full_disk(self):
        with open("/dev/full", "wb") as full:
            result = subprocess.run([CLI, "cells", BALLS], stdout=full, stderr=subprocess.PIPE, check=False)
        self.assertEqual(result.returncode, 1)
        self.assertIn(b"could not be written", result.stderr)


class Results(Case):
    def test_help(self):
        for command in ["info", "cells", "state", "render", "export", "check", "schema"]:
            self.assertIn(command, run_cli("--help").stdout)
            self.assertIn("Usage", run_cli(command, "--help").stdout)
        self.assertRegex(run_cli("--version").stdout, r"^orrery-cli \d")

    def test_info(self):
        text = LOG.read_text()
        expected = {"dialect": "cdpp-classic", "messages": text.count("\n"), "X": text.count("Mensaje X"),
                    "Y": text.count("Mensaje Y"), "end_ms": 121000, "models": len(set(re.findall(r"\(\d+\)", text)))}
        self.assertLessEqual(expected.items(), cli_json("info", LOG, "--seed", "3").items())
        self.assertIsNone(cli_json("info", LOG, "--model", "none")["model"])
        for path in [ATM, LOG.with_suffix(".ma")]:
            info = cli_json("info", path)
            self.assertEqual((info["models"], info["logs"]), (7, [str(LOG)]))
            self.assertGreater(info["triangles"], 0)

    def test_state(self):
        state = cli_json("state", ATM, "--at", "7s", "--set", "cardreader.position=1.5 2 0")
        reader = next(model for model in state["models"] if model["path"] == "top/cardreader")
        self.assertEqual((reader["state"], reader["position"][:2]), ("card read", [1.5, 2]))
        self.assertEqual(reader["values"], {"card": 697, "account": 697})
        self.assertIn("card read", run_cli("state", ATM, "--at", "7s").stdout)

    def test_state_is_the_same_by_any_route(self):
        for path, spellings in [(ATM, ["90s", "00:01:30:000", "90000ms", "0.025h"]), (BALLS, ["end", "4.2s"])]:
            direct = cli_json("state", path, "--at", spellings[0])
            for time in spellings:
                self.assertEqual(cli_json("state", path, "--via", "end", "--via", "1s", "--at", time), direct)

    def test_space_is_one_entry_with_a_checksum(self):
        sums = {cli_json("state", BALLS, "--at", time)["models"][-1]["values"]["checksum"]
                for time in ["0s", "50ms", "100ms"]}
        self.assertEqual(len(sums), 2)

    def test_render(self):
        picture = self.folder / "x.png"
        report = cli_json("render", ATM, "--at", "4s", "-o", picture, "--size", "321x123", "--culling", "octree")
        self.assertLessEqual({"drawn", "culled", "tests", "frame_ms"}, report.keys())
        self.assertEqual(struct.unpack(">4s12xII", picture.read_bytes()[:24]), (b"\x89PNG", 321, 123))

    def test_render_shows_its_culling(self):
        def render(*options):
            report = cli_json("render", EXAMPLES / "factory.orrery", "--set", "lines=8", "--at", "20s", "--size",
                              "480x320", "-o", self.folder / "x.png", *options)
            self.assertAlmostEqual(report["frame_ms"], report["cull_ms"] + report["draw_ms"], delta=0.002)
            return report["drawn"], (self.folder / "x.png").read_bytes()

        drawn, plain = render("--camera", "floor")
        self.assertNotEqual(render("--camera", "floor", "--show", "bounds,regions")[1], plain)
        self.assertEqual(render("--camera", "overview", "--cull-from", "floor", "--show", "statistics")[0], drawn)

        # Timing a frame draws another first, which must leave no trace.
        run_cli("render", EXAMPLES / "factory.orrery", "--set", "lines=8", "--at", "20s", "--size", "480x320",
                "-o", self.folder / "x.png", "--camera", "floor")
        self.assertEqual((self.folder / "x.png").read_bytes(), plain)

    def test_events(self):
        def export(*options):
            run_cli("export", ATM, "-o", self.folder / "x.csv", *options)
            with open(self.folder / "x.csv", newline="", encoding="utf-8") as file:
                return [(row["kind"], row["time"], row["sender"], row["port"], row["value"], row["receiver"])
                        for row in csv.DictReader(file)]

        events = re.findall(r"Mensaje ([XY]) / (\S+) / (\w+)\S+ / (\w+) / +(\d+)\.0+ para (\w+)", LOG.read_text())
        self.assertEqual(export(), events)
        self.assertEqual(export("--from", "7s", "--until", "30s"),
                         [event for event in events if "00:00:07:000" <= event[1] <= "00:00:30:000"])
        self.assertEqual(export("--filter", "verdict"), [event for event in events if event[3] == "verdict"])
        self.assertEqual(len(export("--bookkeeping")), LOG.read_text().count("\n"))


class Check(Case):
    def test_problems_name_their_line(self):
        document = self.copy_example("atm-log")
        text = document.read_text()
        for old, new, severity, cause in [
            ('to="card-read" ', "", "error", "leads to no state"),
            ('to="card-read"', 'to="counting"', "error", "does not have"),
            ('shape="cone"', 'shape="mesh" mesh="gone.obj"', "error", "gone.obj"),
            ('id="log"', 'source="file" model="gone.ma"', "error", "gone.ma"),
            ('shape="cone"', 'shape="mesh"', "warning", "no mesh"),
            ('port="eject"', 'port="ejct"', "warning", "ejct"),
            ('port="eject"', 'port="eject" match="range" above="2"', "warning", "range is empty"),
            ('port="eject"', 'port="eject" match="equals"', "warning", "no value"),
            ('port="eject"', 'port=" EJECT " value="1"', "note", "any value"),
            ('name="pinver"', 'name="pinvar"', "warning", "no model “pinvar”"),
            ('port="eject"', 'prot="eject"', "warning", "prot"),
            ("<playback ", "<playback/><playback ", "warning", "only the first"),
        ]:
            with self.subTest(new):
                document.write_text(text.replace(old, new, 1))
                line = text[:text.index(old)].count("\n") + 1
                output = run_cli("check", document, status=int(severity == "error")).stdout
                self.assertRegex(output, f"atm-log.orrery:{line}: {severity}: .*{cause}")
                run_cli("check", document, "--strict", status=int(severity != "note"))

    def test_document_without_a_log(self):
        path = self.write("empty.orrery", "<orrery/>")
        self.assertEqual(run_cli("check", path).stdout, "")
        self.assertEqual(cli_json("state", path, "--at", "end")["models"], [])
        for name in ["x.png", "x.x3d", "x.csv", "x.orrery"]:
            run_cli("export", path, "-o", self.folder / name)


if __name__ == "__main__":
    main()
