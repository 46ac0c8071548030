"""Logs as people have them, through the command line."""

import csv
import gzip

from harness import Case, cli_json, main, run_cli

LOG = """\
Mensaje I / 00:00:00:000 / Root(00) para top(01)
Mensaje Y / 00:00:01:000 / año(0,1)(04) / out /      2.50000 para año(02)
Mensaje D / 00:00:01:000 / año(0,1)(04) / ... para año(02)
Mensaje Y / 00:00:02:000 / año(0,0)(03) / out /     -1.00000 para año(02)
"""
MODEL = "[top]\ncomponents : año\n[año]\ntype : cell\ndim : (1,2)\ninitialValue : 7\n"
CSV_HEADER = "time;model_id;model_name;port_name;data\n"


class Logs(Case):
    def test_however_it_was_saved(self):
        forms = {
            "crlf": LOG.replace("\n", "\r\n").encode(),
            "cr": LOG.replace("\n", "\r").encode(),
            "bom": LOG.encode("utf-8-sig"),
            "utf-16": LOG.encode("utf-16"),
            "latin-1": LOG.encode("latin-1"),
            "gzip": gzip.compress(LOG.encode()),
            "dos": LOG.encode() + b"\x1a",
        }
        self.write("pond.MA", MODEL.encode("latin-1"))
        for name, content in forms.items():
            with self.subTest(name):
                result = run_cli("cells", self.write(name, content), "--at", "1.5s")
                self.assertEqual(result.stdout, "año(0,0)\tout\t7\naño(0,1)\tout\t2.5\n")

    def test_damage_is_listed_by_line(self):
        self.write("pond.ma", MODEL)
        report = run_cli("check", self.write("run.log", LOG + "Killed\n" + LOG + LOG[:30])).stdout
        self.assertRegex(report, "run.log:5: warning: .*not a message.*Killed")
        self.assertRegex(report, "run.log:6: warning: time jumps back")
        self.assertRegex(report, "run.log:10: warning: .*cut off")

    def test_cut_gzip(self):
        path = self.write("run.log.gz", gzip.compress(LOG.encode())[:-12])
        self.assertEqual(cli_json("info", path)["messages"], 3)
        self.assertIn("compressed", run_cli("check", path).stdout)

    def test_no_model_is_a_warning(self):
        path = self.write("run.log", LOG)
        self.assertIsNone(cli_json("info", path)["model"])
        self.assertIn("no model (.ma)", run_cli("check", path).stdout)

    def test_smallest_runs(self):
        for count, end_ms in ((0, 0), (1, 4000), (3, 4000)):
            with self.subTest(count):
                path = self.write("run.csv", CSV_HEADER + "4;1;(0,0);;<5>\n" * count)
                info = cli_json("info", path)
                self.assertEqual((info["messages"], info["end_ms"]), (count, end_ms))
                self.assertEqual(run_cli("cells", path, "--at", "end").stdout, "(0,0)\tstate\t5\n" if count else "")
                cli_json("state", path, "--at", "end")

    def test_far_apart_cells(self):
        path = self.write("run.csv", CSV_HEADER + "0;1;(0,0);;<1>\n1;2;(999999999,999999999);;<2>\n")
        self.assertEqual(run_cli("cells", path, "--at", "end").stdout,
                         "(0,0)\tstate\t1\n(999999999,999999999)\tstate\t2\n")
        cli_json("state", path, "--at", "end")

    def test_csv_export(self):
        states = ['say "a, b"', "two\nlines", "=1+1", "-2.5", "<1,2>"]
        path = self.write("state.txt", "1.25\n" + "".join(f"State for model pump is {text}\n" for text in states))
        run_cli("export", path, "-o", self.folder / "events.csv")
        with open(self.folder / "events.csv", newline="", encoding="utf-8") as file:
            rows = list(csv.DictReader(file))
        self.assertEqual([row["value"] for row in rows], ['say "a, b"', "two\nlines", "'=1+1", "-2.5", "[1, 2]"])
        self.assertEqual(rows[3], {"time": "00:00:01:250", "seconds": "1.25", "kind": "S", "sender": "pump",
                                   "receiver": "", "port": "state", "value": "-2.5"})

    def test_spreadsheet_quotes(self):
        path = self.write("run.csv", CSV_HEADER + '0;1;pump;;"say ""on""; then wait"\n')
        self.assertEqual(cli_json("state", path, "--at", "end")["models"][-1]["values"]["state"], 'say "on"; then wait')

    def test_name_split_by_a_spreadsheet(self):
        path = self.write("run.csv", CSV_HEADER + "0;1;(2;3);;<1>\n")
        self.assertIn("run.csv:2: warning", run_cli("check", path).stdout)


main()
