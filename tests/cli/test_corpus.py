"""Real logs, against figures that were worked out without Orrery."""

import os

from harness import CORPUS, Case, cli_json, main, needs_shared, read_manifest, run_cli


def model_of(row):
    return "none" if row["model"] == "-" else CORPUS / row["model"]


@needs_shared
class Corpus(Case):
    def test_counts(self):
        for row in read_manifest("logs.tsv"):
            with self.subTest(row["log"]):
                info = cli_json("info", CORPUS / row["log"])
                keys = ("dialect", "messages", "X", "Y", "end_ms", "models")
                self.assertEqual({key: str(info[key]) for key in keys}, {key: row[key] for key in keys})

    def test_cell_tables(self):
        for row in read_manifest("log-states.tsv"):
            with self.subTest(f"{row['log']} at {row['time']}"):
                table = run_cli("cells", CORPUS / row["log"], "--at", row["time"], "--model", model_of(row)).stdout
                self.assertTrue(table == (CORPUS / row["expected"]).read_text(), "the tables differ")

    def test_each_log_finds_its_model(self):
        for row in read_manifest("logs.tsv"):
            with self.subTest(row["log"]):
                found = cli_json("info", CORPUS / row["log"])["model"]
                if row["model"] != "-":
                    self.assertEqual(found, os.path.abspath(model_of(row)))
                elif found:
                    self.assertEqual(os.path.dirname(found), os.path.abspath((CORPUS / row["log"]).parent))

    def test_each_model_offers_its_logs(self):
        for row in read_manifest("logs.tsv"):
            if row["model"] != "-" and row["dialect"] != "cadmium-v1-state":
                with self.subTest(row["model"]):
                    self.assertIn(os.path.abspath(CORPUS / row["log"]), cli_json("info", model_of(row))["logs"])

    def test_every_model_opens(self):
        models = [path for path in CORPUS.rglob("*") if path.suffix.lower() == ".ma"]
        self.assertGreater(len(models), 30)
        for path in models:
            with self.subTest(path.name):
                self.assertGreater(cli_json("info", path)["models"], 1)

    def test_frames_do_not_depend_on_the_way_there(self):
        for row in read_manifest("logs.tsv"):
            with self.subTest(row["log"]):
                at = ("state", CORPUS / row["log"], "--at", f"{int(row['end_ms']) // 2}ms")
                self.assertEqual(cli_json(*at), cli_json(*at, "--via", "end", "--via", "0s", "--via", "end"))

    def test_saved_scene_is_the_same(self):
        for row in read_manifest("logs.tsv"):
            with self.subTest(row["log"]):
                first, second = self.folder / "first.orrery", self.folder / "second.orrery"
                run_cli("export", CORPUS / row["log"], "-o", first)
                run_cli("export", first, "-o", second)
                self.assertEqual(first.read_bytes(), second.read_bytes())
                self.assertEqual(cli_json("state", first, "--at", "end"),
                                 cli_json("state", CORPUS / row["log"], "--at", "end"))

    def test_cadmium_files_open_as_one_run(self):
        for name in ("ABP_output_messages.txt", "ABP_output_state.txt"):
            models = cli_json("state", CORPUS / "cadmium-abp" / name, "--at", "20s")["models"]
            sender = next(model["values"] for model in models if model["path"] == "top/sender1")
            self.assertEqual(sender["dataOut"], "1 0")
            self.assertEqual(sender["state"], "packetNum: 1 & totalPacketNum: 5")

    def test_damage_is_listed(self):
        self.assertIn("MobileNodeLOG.log:2954: warning: line skipped",
                      run_cli("check", CORPUS / "mobile-nodes/MobileNodeLOG.log").stdout)
        self.assertIn("is not a CD++ or Cadmium log",
                      run_cli("info", CORPUS / "not-a-log/integrator_caso3.log", status=1).stderr)


main()
