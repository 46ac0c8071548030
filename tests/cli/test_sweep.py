"""Replications, sweeps and their shards."""

import csv
import io
import os
import shutil
import signal
import statistics
import subprocess
import time
import unittest

from harness import CLI, EXAMPLES, SOURCE, Case, cli_json, main, run_cli

SAMPLES = SOURCE / "tests" / "samples" / "version-1"
CLOCK = """<orrery version="1">
  <parameter name="mean" value="2" unit="s"/>
  <parameter name="step" type="integer" value="1"/>
  <parameter name="limit" value="1e15"/>
  <result name="ticks" expression="clock.ticks"/>
  <result name="counted" expression="total(clock.ticks)"/>
  <property name="modest" condition="clock.ticks &lt; 1e8"/>
  <model name="clock" id="clock">
    <variable name="ticks" type="integer" measure="count"/>
    <transition after="ticks &lt; limit ? exponential(mean) : -1" action="ticks += step"/>
  </model>
</orrery>"""
SWEEP = ("--until", "100s", "--vary", "mean=1..3", "--vary", "step=1,2", "--replications", 5)


def rows_of(result):
    return list(csv.DictReader(io.StringIO(result.stdout)))


class Study(Case):
    def setUp(self):
        super().setUp()
        self.model = self.write("clock.orrery", CLOCK)
        self.out = self.folder / "out"

    def sweep(self, *options, out=None, **keywords):
        return run_cli("sweep", self.model, *options, "-o", out or self.out, **keywords)

    def merge(self, *options, **keywords):
        return run_cli("sweep", "--merge", self.out, *options, **keywords)

    def table_of_one_process(self, *options):
        shutil.rmtree(self.folder / "whole", ignore_errors=True)
        return self.sweep(*options, out=self.folder / "whole", env={"ORRERY_THREADS": "1"}).stdout


class Replications(Study):
    def test_a_batch_is_its_runs(self):
        options = ("--until", "100s", "--warm-up", "40s")
        batch = cli_json("run", self.model, *options, "--replications", 8, "--seed", 5)
        alone = [cli_json("run", self.model, *options, "--seed", seed)["results"] for seed in batch["seeds"]]
        for name in ("ticks", "counted"):
            values = [results[name] for results in alone]
            margin = 2.364624 * statistics.stdev(values) / 8 ** 0.5
            self.assertAlmostEqual(batch["results"][name]["mean"], statistics.mean(values))
            self.assertAlmostEqual(batch["results"][name]["ci95"][1], statistics.mean(values) + margin, 4)
        self.assertLess(batch["results"]["counted"]["mean"], 0.75 * batch["results"]["ticks"]["mean"])
        self.assertAlmostEqual(batch["statistics"]["clock.ticks rate"]["mean"] * 60,
                               batch["results"]["counted"]["mean"])
        neighbour = cli_json("run", self.model, *options, "--replications", 8, "--seed", 6)
        self.assertEqual(len(set(batch["seeds"] + neighbour["seeds"])), 16)

    def test_random_numbers_are_common(self):
        runs = rows_of(self.sweep(*SWEEP, "--runs"))
        self.assertEqual([int(run["ticks"]) * 2 for run in runs[:5]], [int(run["ticks"]) for run in runs[5:10]])
        again = cli_json("run", self.model, "--until", "100s", "--set", "mean=3", "--seed", runs[23]["seed"])
        self.assertEqual((runs[23]["mean [s]"], int(runs[23]["ticks"])), ("3", again["results"]["ticks"]))
        self.assertEqual(len({run["seed"] for run in rows_of(self.sweep(*SWEEP, "--runs", "--independent"))}), 30)

    def test_failed_runs_are_left_out_aloud(self):
        options = ("--until", "100s", "--vary", "limit=50,1000", "--replications", 10)
        result = self.sweep(*options, status=1)
        runs = rows_of(self.merge("--runs", status=1))
        sound = [int(run["ticks"]) for run in runs[:10] if run["ending"] == "until"]
        self.assertIn(f"{10 - len(sound)} of 10 runs failed with limit=50", result.stderr)
        self.assertEqual([int(row["failed"]) for row in rows_of(result)], [10 - len(sound), 0])
        self.assertAlmostEqual(float(rows_of(result)[0]["ticks"]), statistics.mean(sound))

    def test_violations_are_counted(self):
        result = self.sweep("--until", "100s", "--vary", "step=1,100000000", "--replications", 3)
        self.assertEqual([row["modest violated"] for row in rows_of(result)], ["0", "1"])
        self.assertIn("modest violated in 3 of 6 runs, first with step=100000000, seed 1", result.stderr)

    def test_mistakes_are_named(self):
        one = run_cli("run", self.model, "--until", "9s", "--replications", 1, "--json")
        self.assertIn('"ci95":null', one.stdout)
        self.assertIn("one replication gives no confidence interval", one.stderr)
        self.assertNotIn("nan", self.table_of_one_process("--until", "9s").lower())
        for options, status, words in ((("--vary", "maen=1,2"), 1, "did you mean “mean”"),
                                       (("--vary", "mean=3..1"), 2, "is empty"),
                                       (("--vary", "mean="), 2, "is missing"),
                                       (("--vary", "step=1,x"), 1, "cannot be set to “x”"),
                                       (("--vary", "simulation.seed=1,2"), 1, "seed cannot be varied"),
                                       (("--vary", "mean=1..2000", "--replications", 2000), 1, "at most"),
                                       (("--replications", 0), 2, "from 1"),
                                       (("--warm-up", "9s"), 1, "leaves nothing"),
                                       (("--shard", "2/2"), 2, "I/N"),
                                       (("--experiment", "none"), 1, "has no experiment")):
            self.assertIn(words, self.sweep("--until", "9s", *options, status=status).stderr)
        self.assertIn("is not the folder of a sweep", self.merge(status=1).stderr)
        self.assertIn("do not end by themselves", self.sweep("--set", "simulation.budget=1", status=1).stderr)

    def test_a_saved_experiment(self):
        self.model = SAMPLES / "experiments.orrery"
        self.assertEqual(self.sweep("--experiment", "pace").stdout, self.table_of_one_process(
            "--until", "60s", "--warm-up", "5s", "--vary", "mean=1,2", "--vary", "right.step=1,3", "--replications", 4,
            "--independent"))

    def test_a_cell_space(self):
        self.model = EXAMPLES / "forest-fire.orrery"
        options = ("--until", "5s", "--replications", 3)
        self.assertEqual(self.sweep(*options, env={"ORRERY_THREADS": "3"}).stdout, self.table_of_one_process(*options))


class Shards(Study):
    def test_merging_gives_the_bytes_of_one_process(self):
        for shard in (2, 0, 3):
            self.sweep(*SWEEP, "--shard", f"{shard}/4", env={"ORRERY_THREADS": str(shard + 1)})
        missing = self.merge(status=1)
        self.assertEqual(missing.stdout, "")
        self.assertIn("shard 1/4 has not been run; 8 of its 8 runs are missing", missing.stderr)
        self.sweep(*SWEEP, env={"SLURM_ARRAY_TASK_ID": "13", "SLURM_ARRAY_TASK_MIN": "10", "SLURM_ARRAY_TASK_MAX": "19",
                                "SLURM_ARRAY_TASK_STEP": "3", "SLURM_ARRAY_TASK_COUNT": "4"})
        self.assertEqual(self.merge().stdout, self.table_of_one_process(*SWEEP))
        self.assertEqual(self.merge("--runs").stdout, self.table_of_one_process(*SWEEP, "--runs"))

    @unittest.skipUnless(shutil.which("mpirun.openmpi"), "Open MPI is not installed")
    def test_mpirun(self):
        subprocess.run(["mpirun.openmpi", "--allow-run-as-root", "--oversubscribe", "--bind-to", "none",
                        "--mca", "plm", "isolated", "--mca", "oob_tcp_if_include", "lo", "-n", "3",
                        CLI, "sweep", self.model, *map(str, SWEEP), "-o", self.out],
                       check=True, capture_output=True, timeout=100)
        self.assertEqual(sorted(path.name for path in self.out.glob("*.runs")),
                         [f"shard-{rank}-of-3.runs" for rank in range(3)])
        self.assertEqual(self.merge().stdout, self.table_of_one_process(*SWEEP))

    def kill_after(self, options, n_runs, how=signal.SIGKILL):
        path = self.out / "shard-1-of-2.runs"
        with subprocess.Popen([CLI, "sweep", self.model, *map(str, options), "--shard", "1/2", "-o", self.out],
                              stderr=subprocess.DEVNULL, env={**os.environ, "ORRERY_THREADS": "1"}) as process:
            # It runs only between looks, so it is still at work when the signal comes.
            while process.poll() is None and not (path.exists() and path.read_text().count("\nrun\t") >= n_runs):
                process.send_signal(signal.SIGCONT)
                time.sleep(0.001)
                process.send_signal(signal.SIGSTOP)
            self.assertIn("shard 1/2 is still running" if n_runs else "shard 1/2", self.merge(status=1).stderr)
            process.send_signal(how)
            process.send_signal(signal.SIGCONT)

    def test_a_killed_shard_is_reported_and_redone(self):
        options = ("--until", "10000s", "--vary", "mean=1,2", "--replications", 400)
        self.sweep(*options, "--shard", "0/2")
        for n_runs, how in ((0, signal.SIGKILL), (1, signal.SIGKILL), (30, signal.SIGINT), (70, signal.SIGKILL)):
            self.kill_after(options, n_runs, how)
            self.assertIn("shard 1/2 is incomplete", self.merge(status=1).stderr)
        self.assertRegex(self.sweep(*options, "--shard", "1/2").stderr, r"redoing ([12]?\d?\d|3[0-3]\d) of its 400")
        self.assertEqual(self.merge().stdout, self.table_of_one_process(*options))

    def test_a_stale_shard_is_reported_and_redone(self):
        self.sweep(*SWEEP, "--shard", "0/2")
        self.model.write_text(CLOCK.replace("+= step", "+= 2 * step"))
        self.sweep(*SWEEP, "--shard", "1/2")
        self.assertIn("shard 0/2 is stale: it was run on another edit", self.merge(status=1).stderr)
        self.assertIn("redoing 15 of its 15 runs", self.sweep(*SWEEP, "--shard", "0/2").stderr)
        table = self.table_of_one_process(*SWEEP)

        self.model.write_text(self.model.read_text().replace('id="clock"', 'id="clock" color="#ff0000"') + "<!-- -->")
        self.assertEqual(self.merge().stdout, table)

        self.model.write_text(CLOCK)
        self.assertIn("older edit", self.merge(status=1).stderr)
        self.assertEqual(self.merge("--as-run").stdout, table)
        self.assertEqual(self.merge("--redo").stdout, self.table_of_one_process(*SWEEP))

        self.sweep(*SWEEP, "--warm-up", "1s", "--shard", "1/2")
        self.assertIn("shard 0/2 is stale: it was run with other options", self.merge(status=1).stderr)

    def test_the_files_of_a_model_count(self):
        self.model = self.write("box.orrery", CLOCK.replace(
            "</orrery>", '<model name="rock" shape="mesh" mesh="rock.obj" collides="true"/></orrery>'))
        rock = "v 0 0 0\nv 1 0 0\nv 0 1 0\nv {} 0 1\nf 1 3 2\nf 1 2 4\nf 2 3 4\nf 3 1 4\n"
        self.write("rock.obj", rock.format(0))
        self.sweep("--until", "9s", "--replications", 4)
        self.merge()
        self.write("rock.obj", rock.format(0.5))
        self.assertIn("older edit", self.merge(status=1).stderr)

    def test_an_imported_model_stays_the_same(self):
        self.model = self.folder / "life.ma"
        run_cli("export", EXAMPLES / "life.orrery", "-o", self.model)
        table = self.sweep("--until", "200ms", "--replications", 2).stdout
        self.assertEqual(self.merge().stdout, table)

    def test_the_first_format_stays_readable(self):
        shutil.copytree(SAMPLES / "sweep", self.out)
        self.assertEqual(self.merge().stdout, (self.out / "table.csv").read_text())
        manifest = self.out / "sweep.ini"
        manifest.write_text(manifest.read_text().replace("format=1", "format=99"))
        self.assertIn("later version", self.merge(status=1).stderr)
        self.assertIn("later version", self.sweep(*SWEEP, status=1).stderr)


if __name__ == "__main__":
    main()
