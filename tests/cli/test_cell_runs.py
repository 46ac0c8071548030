"""Cell spaces that run, beside ordinary models."""

import csv
import random

from harness import SOURCE, Case, cli_json, main, run_cli

SAMPLE = SOURCE / "tests" / "samples" / "version-1" / "pond.orrun"
AROUND = [(i, j) for i in (-1, 0, 1) for j in (-1, 0, 1)]

# A value that comes in at the left moves one cell to the right each second, and leaves doubled.
BELT = """<cell-space name="belt" id="belt" dimensions="3" neighbours="(-1) (0)" rules="shift" {extra}>
  <port name="in" direction="input"/><port name="out" direction="output"/>
  <cell-rules name="shift" id="shift">rule : {{ (0) }} 1000 {{ cellPos(0) = 0 }}
    rule : {{ (-1) * cellPos(0) }} 1000 {{ t }}</cell-rules>
  <cell-link port="in" cell="(0)"/><cell-link port="out" cell="(2)"/>
</cell-space>"""
LINE = f"""<orrery><simulation formalism="{{formalism}}" confluence="{{confluence}}"/>
  <model name="source" id="source"><port name="out" direction="output"/>
    <state name="ready" id="ready"/><state name="done" id="done"/>
    <transition from="ready" to="done" after="{{at}}" action="out.out = 21"/></model>
  {BELT}
  <model name="sink" id="sink"><port name="in" direction="input"/>
    <variable name="got" type="real"/><variable name="when" type="real"/>
    <transition on="input" port="in" into="got" action="when = time"/>
    <result name="got" expression="got"/><result name="when" expression="when"/></model>
  <coupling from="source" from-port="out" to="belt" to-port="in"/>
  <coupling from="belt" from-port="out" to="sink" to-port="in"/>
</orrery>"""

POND = """<orrery>
  <cell-space name="pond" id="pond" dimensions="2, 2" rules="r" neighbour-ports="heat" precision="single"
              start-value="0.1">
    <port name="rain" direction="input"/>
    <cell-rules name="still" id="r">rule : { ~heat := 1 / 300; } { $n := $n + 1; } 500 { cellPos(1) = 1 }
      rule : { ~out := 123.4; } 250 { (0,0) &lt; 1 }
      rule : { (0,0) } 100 { t }</cell-rules>
    <cell-rules name="splash" id="s">rule : { ~out := [portValue(thisPort), 2]; send(spray, 9); } 100 { t }
    </cell-rules>
    <cell-variable name="n" start-value="5"/>
    <cell-link port="rain" cell="(1,1)" rules="s"/>
  </cell-space>
</orrery>"""
POND_AT_END = {
    ("pond(0,0)", "out"): "123.4", ("pond(1,0)", "out"): "123.4", ("pond(0,1)", "out"): "0.1",
    ("pond(1,1)", "out"): "[7,2]", ("pond(1,1)", "spray"): "9",
    ("pond(0,0)", "out_heat"): "0.1", ("pond(1,0)", "out_heat"): "0.1",
    ("pond(0,1)", "out_heat"): "0.00333333", ("pond(1,1)", "out_heat"): "0.00333333",
}


def make_space(rules, extra="", name="s", parts=""):
    return (f'<cell-space name="{name}" rules="{name}-rules" {extra}>\n'
            f'<cell-rules name="rules" id="{name}-rules">{rules}</cell-rules>{parts}</cell-space>')


def make_life(alive, side):
    rows = "".join(f'<cell-values at="({i},0)" values="{" ".join(str(int((i, j) in alive)) for j in range(side))}"/>'
                   for i in range(side))
    neighbours = " ".join(f"({i},{j})" for i, j in AROUND)
    return make_space("rule : 1 100 { trueCount = 3 or ((0,0) = 1 and trueCount = 4) } rule : 0 100 { t }",
                      f'dimensions="{side}, {side}" border="wrapped" neighbours="{neighbours}"', "life", rows)


def advance_life(alive, side):
    def count(i, j):
        return sum(((i + di) % side, (j + dj) % side) in alive for di, dj in AROUND)

    return {(i, j) for i in range(side) for j in range(side)
            if count(i, j) == 3 or (count(i, j) == 4 and (i, j) in alive)}


def read_cells(*arguments):
    lines = run_cli("cells", *arguments).stdout.splitlines()
    return {(name, port): value for name, port, value in (line.split("\t") for line in lines)}


class CellRuns(Case):
    def make(self, *parts):
        return self.write("scene.orrery", f"<orrery>{''.join(parts)}</orrery>")

    def test_life_is_what_a_plain_program_makes_it_in_the_run_its_log_and_its_recording(self):
        side, draw = 64, random.Random(4)
        generations = [{(i, j) for i in range(side) for j in range(side) if draw.random() < 0.35}]
        while len(generations) <= 60:
            generations.append(advance_life(generations[-1], side))
        path = self.make(make_life(generations[0], side), '<result name="alive" expression="cells(life, 1)"/>')
        log, recording = self.folder / "out" / "run.log", self.folder / "run.orrun"
        log.parent.mkdir()
        report = cli_json("run", path, "--until", "6s", "--log", log, "--record", recording)
        self.assertEqual(report["results"]["alive"], len(generations[60]))
        for source in (path, log, recording):
            for step in (0, 1, 37, 60):
                self.assertEqual(read_cells(source, "--at", f"{step * 100}ms"),
                                 {(f"life({i},{j})", "out"): str(int((i, j) in generations[step]))
                                  for i in range(side) for j in range(side)})
        self.assertEqual(cli_json("state", path, "--at", "2s", "--via", "6s", "--via", "0s"),
                         cli_json("state", recording, "--at", "2s"))

    def test_models_feed_it_and_hear_it_under_each_formalism(self):
        for formalism, confluence in (("classic", "internal"), ("parallel", "internal"), ("parallel", "external")):
            for at in (0, 3):
                path = self.write("line.orrery", LINE.format(formalism=formalism, confluence=confluence,
                                                             at=f"{at}s", extra='input-delay="500"'))
                report = cli_json("run", path)
                self.assertEqual(report["results"], {"got": 42, "when": at + 2.5})
                # Source and sink; the cells at the start, the input, and those woken by each of three changes.
                self.assertEqual(report["transitions"], 2 + 3 + 1 + 2 + 2 + 1)

    def test_priority_orders_it_among_models(self):
        watcher = """<model name="eye"><variable name="seen" type="integer"/><state name="a" id="a"/>
          <state name="b" id="b"/><transition from="a" to="b" after="1s" action="seen = cells(scene.s, 1)"/>
          <result name="seen" expression="seen"/></model>"""
        for priority, seen in ((0, 0), (1, 64)):
            path = self.make(watcher, make_space("rule : 1 1000 { t }", f'priority="{priority}"'))
            self.assertEqual(cli_json("run", path)["results"]["seen"], seen)

    def test_guards_and_breakpoints_read_cells(self):
        counter = make_space("rule : { (0,0) + 1 + cellPos(1) } 1000 { t }", 'dimensions="1, 2"')
        path = self.make(counter, """<model name="eye"><variable name="when" type="real"/>
          <state name="a" id="a"/><state name="b" id="b"/>
          <transition from="a" to="b" guard="cell(scene.s, [0, 1]) > 5" action="when = time"/>
          <result name="when" expression="when"/></model>""")
        self.assertEqual(cli_json("run", path, "--until", "10s")["results"]["when"], 3)
        self.assertEqual(cli_json("run", path, "--until", "10s", "--break", "cells(s, 7) == 1")["time_s"], 7)
        for call, cause in (("cell(s, [1])", "as many coordinates"), ('cells(s, 1, "$v")', "no port or variable"),
                            ("cells(scene, 1)", "need a cell space"), ('cells(s, "x")', "counts a number")):
            path = self.make(counter, f"<result name='r' expression='{call}'/>")
            self.assertIn(cause, run_cli("run", path, "--until", "1s").stderr)

    def test_ports_sends_tuples_and_variables_are_kept(self):
        path, events = self.write("pond.orrery", POND), self.write("rain.ev", "00:00:02:000 rain 7\n")
        log, recording = self.folder / "out" / "run.log", self.folder / "run.orrun"
        log.parent.mkdir()
        run_cli("run", path, "--events", events, "--log", log, "--record", recording)
        self.assertEqual(read_cells(path, "--events", events, "--at", "end"), POND_AT_END)
        for source in (log, recording, SAMPLE):
            self.assertEqual(read_cells(source, "--at", "end"), POND_AT_END)
            self.assertNotIn(("pond(1,1)", "spray"), read_cells(source, "--at", "1s"))

        run_cli("export", SAMPLE, "-o", self.folder / "events.csv")
        rows = [row[2:] for row in csv.reader((self.folder / "events.csv").read_text().splitlines())]
        for row in (["Y", "pond(0,0)", "pond", "out", "123.4"], ["X", "pond", "pond(1,1)", "rain", "7"],
                    ["V", "pond(0,1)", "", "$n", "6"]):
            self.assertIn(row, rows)

    def test_negative_large_and_undefined_values_are_kept(self):
        rules = "rule : ? 100 { (0) = 0 } rule : { (0) * 3 } 100 { time = 0 } rule : { (0) } 100 { t }"
        path = self.make(make_space(rules, 'dimensions="5"', parts='<cell-values at="(0)" values="0 -2 0.5 1e9 ?"/>'))
        log, recording = self.folder / "run.log", self.folder / "run.orrun"
        run_cli("run", path, "--log", log, "--record", recording)
        for source in (path, log, recording):
            self.assertEqual(list(read_cells(source, "--at", "0s").values()), ["0", "-2", "0.5", "1e+09", "?"])
            self.assertEqual(list(read_cells(source, "--at", "1s").values()), ["?", "-6", "1.5", "3e+09", "?"])

    def test_replicas_and_made_models_have_spaces_of_their_own(self):
        dice = make_space("rule : { randInt(1000000) } 1000 { (0) = 0 } rule : { (0) } 1000 { t }", 'dimensions="1"')
        table = read_cells(self.make(f'<model name="room" count="3">{dice}</model>'), "--at", "end")
        self.assertEqual([name for name, _ in table], [f"room[{i}]/s(0)" for i in range(3)])
        self.assertEqual(len(set(table.values())), 3)

        counter = make_space("rule : { (0) + 1 } 1000 { t }", 'dimensions="1"')
        path = self.make(f'<model name="part" definition="true">{counter}</model>', """<model name="maker">
          <variable name="held" type="model"/><state name="a" id="a"/><state name="b" id="b"/>
          <transition from="a" to="b" after="1s" action="held = create(part)"/>
          <transition from="b" to="a" after="3.5s" action="destroy(held)"/></model>""")
        for time, value in (("4s", "3"), ("5.5s", "0"), ("7.5s", "2")):
            self.assertEqual(list(read_cells(path, "--at", time).values()), [value])
        run_cli("state", path, "--at", "7.5s", "--via", "0s")

    def test_a_fault_names_space_cell_time_and_neighbours(self):
        path = self.make(make_space("rule : { (0) + 1 } 1000 { (0) &lt; 2 or cellPos(0) = 0 }",
                                    'dimensions="2" neighbours="(-1) (0)"'))
        self.assertRegex(run_cli("run", path, "--until", "9s", status=1).stderr,
                         r"scene.orrery:2: .*“s”, at 00:00:02:000: .*\(1\).*\(-1\) = 2, \(0\) = 2")

    def test_a_warning_is_told_once(self):
        path = self.make(make_space("rule : 1 100 { (-1) > 0 }", 'dimensions="1" neighbours="(-1) (0)"'))
        recording = self.folder / "run.orrun"
        for arguments in (("run", path, "--record", recording), ("run", path, "--until", "1s"),
                          ("state", path, "--at", "1s"), ("cells", recording, "--at", "1s")):
            self.assertEqual(run_cli(*arguments).stderr.count("“s”, at 00:00:00:000"), 1, arguments)

    def test_rounds_without_delay_are_a_loop_only_if_they_never_end(self):
        limit = '<simulation patience="5000"/>'
        wave = make_space("rule : { min((0) + 1, 4) } 0 { t }", 'dimensions="100000"')
        self.assertEqual(cli_json("run", self.make(limit, wave), "--until", "1s")["transitions"], 500000)
        blinker = make_space("rule : { 1 - (0) } 0 { t }", 'dimensions="100000"')
        self.assertRegex(run_cli("run", self.make(limit, blinker), status=1).stderr, "zero-time loop.*“s”")

    def test_a_world_refuses_to_own_one(self):
        world = self.folder / "shared.world"
        path = self.make('<model name="room">', make_space("rule : 1 100 { t }"), "</model>")
        run_cli("world", "create", world, "--from", path)
        for owned in ("/", "room", "room/s"):
            refusal = run_cli("world", "join", world, "--own", owned, "--until", "1s", status=1)
            self.assertIn("cell spaces run only in a document", refusal.stderr)


if __name__ == "__main__":
    main()
