"""The verify command, on the examples and against SPIN."""

import itertools
import os
import random
import re
import shutil
import subprocess
import unittest
from dataclasses import dataclass
from xml.sax.saxutils import quoteattr

from harness import EXAMPLES, Case, cli_json, main, run_cli

N_SCENES, N_MACHINES, N_STATES = 30, 3, 3
QUESTIONS = ["bounded", "invariant", "never_stops"]


@dataclass
class Transition:
    """{x} stands for the machine's own variable, and {y} for that of the next."""

    source: int
    target: int
    cause: str  # delay, now, input, send or receive
    channel: int
    guard: str
    value: str  # that its variable gets; "?" for a random one, and "got" for what arrives
    sends: bool


def make_transition(chance, source):
    cause = chance.choice(["delay", "delay", "now", "input", "send", "send", "receive", "receive"])
    value = chance.choice(["{x}", "({x} + 1) % 3", "{y}", "got" if cause in ("input", "receive") else "?"])
    guard = chance.choice(["true", "true", "true", "{x} != 1", "{x} == {y}", "{y} < 2"])
    return Transition(source, chance.randrange(N_STATES), cause, chance.randrange(2), guard,
                      "{x}" if value == "?" and cause == "send" else value, cause == "delay" and chance.random() < 0.6)


class Scene:
    """Machines in a ring, in which each one's output is coupled to the input of the next."""

    def __init__(self, seed):
        chance = random.Random(seed)
        self.machines = [[make_transition(chance, i % N_STATES) for i in range(7)] for _ in range(N_MACHINES)]
        self.bad = [chance.randrange(3) for _ in range(3)]

    def write_machine(self, number):
        names = {"x": "x", "y": f"scene.m{(number + 1) % N_MACHINES}.x"}
        xml = (f'<model name="m{number}" id="m{number}"><port name="i" direction="input"/>'
               '<port name="o" direction="output"/><variable name="x"/>')
        xml += "".join(f'<state name="s{i}" id="s{number}{i}"/>' for i in range(N_STATES))
        for step in self.machines[number]:
            cause = {"delay": 'after="1"', "now": "", "input": 'on="input" port="i"',
                     "send": f'on="send" channel="c" index="{step.channel}" value="x"',
                     "receive": f'on="receive" channel="c" index="{step.channel}"'}[step.cause]
            action = "x = " + {"?": "uniform_int(0, 2)", "got": "value"}.get(step.value, step.value.format(**names))
            xml += (f'<transition from="s{number}{step.source}" to="s{number}{step.target}" {cause} '
                    f'guard={quoteattr(step.guard.format(**names))} action="{action}{"; out.o = x" * step.sends}"/>')
        return xml + (f'</model><coupling from="m{number}" from-port="o" to="m{(number + 1) % N_MACHINES}" '
                      'to-port="i"/>')

    def write_document(self):
        a, b, c = self.bad
        return ('<orrery version="1"><channel name="c" id="c" count="2"/>'
                '<property name="bounded" condition="m0.x + m1.x + m2.x != 7"/>'
                f'<property name="invariant" condition="m0.state != s{a} or m1.x != {b} or m2.state != s{c}"/>'
                '<property name="never_stops" kind="never-stops"/>'
                + "".join(map(self.write_machine, range(N_MACHINES))) + "</orrery>")

    @staticmethod
    def spell(text, number):
        return text.format(x=f"x[{number}]", y=f"x[{(number + 1) % N_MACHINES}]")

    def is_ready(self, number, step):
        return f"(s[{number}] == {step.source} && {self.spell(step.guard, number)})"

    def take(self, number, step, drawn=None):
        value = drawn if step.value == "?" else self.spell(step.value, number)
        return f"x[{number}] = {value}; s[{number}] = {step.target}"

    def hear(self, number):
        text = "skip"
        for step in reversed([step for step in self.machines[number] if step.cause == "input"]):
            text = f"if :: {self.is_ready(number, step)} -> {self.take(number, step)} :: else -> {text} fi"
        return text

    def list_own_steps(self, number):
        free = "true"
        for step in self.machines[number]:
            for drawn in range(3 if step.value == "?" else 1) if step.cause in ("delay", "now") else []:
                heard = f"; got = x[{number}]; {self.hear((number + 1) % N_MACHINES)}" * step.sends
                yield f"{free} && {self.is_ready(number, step)} -> {self.take(number, step, drawn)}{heard}"
            if step.cause == "now":
                free += f" && !{self.is_ready(number, step)}"

    def list_meetings(self, a, b):
        for send, receive in itertools.product(self.machines[a], self.machines[b]):
            if (send.cause, receive.cause, send.channel) == ("send", "receive", receive.channel):
                yield (f"{self.is_ready(a, send)} && {self.is_ready(b, receive)} -> got = x[{a}]; "
                       f"{self.take(a, send)}; {self.take(b, receive)}")

    def write_promela(self):
        """One indivisible step of SPIN for each of ours, so that counts and depths compare."""
        steps = [step for i in range(N_MACHINES) for step in self.list_own_steps(i)]
        steps += [step for pair in itertools.permutations(range(N_MACHINES), 2) for step in self.list_meetings(*pair)]
        steps.append("question == 1 && s[0] == {} && x[1] == {} && s[2] == {} -> assert(false)".format(*self.bad))
        return "do\n" + "".join(f":: d_step {{ {step}; got = 0 }}\n" for step in steps) + "od\n"


class Spin(Case):
    @unittest.skipUnless(shutil.which("spin"), "SPIN is not installed")
    def test_random_machines(self):
        scenes = [Scene(seed) for seed in range(N_SCENES)]
        self.compile(scenes)
        verdicts = set()
        for number, scene in enumerate(scenes):
            path = self.write("scene.orrery", scene.write_document())
            theirs = [self.search(number, question) for question in range(len(QUESTIONS))]
            ours = cli_json("verify", path, status=int(any(depth is not None for _, depth in theirs)))
            with self.subTest(scene=number):
                self.assertEqual(ours["states"], theirs[0][0])
                self.assertEqual([(one["name"], one["verdict"], one.get("steps")) for one in ours["properties"]],
                                 [(name, "holds" if depth is None else "fails", depth)
                                  for name, (_, depth) in zip(QUESTIONS, theirs)])
            verdicts |= {(found["name"], found["verdict"]) for found in ours["properties"]}
        self.assertEqual(len(verdicts), 5)

    def compile(self, scenes):
        self.write("all.pml", f"""byte s[{N_MACHINES}], x[{N_MACHINES}], got, scene, question;
            active proctype scenes() {{
              c_code {{ now.scene = atoi(getenv("SCENE")); now.question = atoi(getenv("QUESTION")); }};
              if {"".join(f":: scene == {i} -> {scene.write_promela()}" for i, scene in enumerate(scenes))} fi
            }}""")
        for command in ("spin -o1 -o2 -o3 -a all.pml", "cc -w -DBFS -DSAFETY -DNOREDUCE -o pan pan.c"):
            subprocess.run(command.split(), cwd=self.folder, check=True, stdout=subprocess.DEVNULL)

    def search(self, scene, question):
        """The number of states, and the steps to the first error or None. Two steps only choose the scene."""
        report = subprocess.run(["./pan", "-w12", "-n"] + ["-E"] * (QUESTIONS[question] != "never_stops"),
                                cwd=self.folder, capture_output=True, text=True, check=False,
                                env={**os.environ, "SCENE": str(scene), "QUESTION": str(question)}).stdout
        states, error = re.search(r"(\d+) states, stored", report), re.search(r"at depth (\d+)", report)
        assert states, report
        return int(states[1]) - 2, int(error[1]) - 2 if error else None


class Examples(Case):
    def verify(self, name, *options, status=0):
        return cli_json("verify", EXAMPLES / f"{name}.orrery", *options, status=status)["properties"][0]

    def test_legs(self):
        self.assertEqual(self.verify("biped"), {"name": "one_foot_down", "kind": "always", "verdict": "holds"})
        self.assertEqual(self.verify("runner", status=1)["steps"], 2)
        for guard in (' guard="y_l == support"', ' guard="y_r == support"'):
            path = self.write("rash.orrery", (EXAMPLES / "biped.orrery").read_text().replace(guard, ""))
            self.assertEqual(cli_json("verify", path, status=1)["properties"][0]["verdict"], "fails")

    def test_philosophers(self):
        for count in (2, 3, 7):
            found = self.verify("philosophers", "--set", f"count={count}", status=1)
            self.assertEqual((found["name"], found["verdict"], len(found["trace"])), ("no_deadlock", "fails", count))
            self.assertEqual(self.verify("philosophers", "--set", f"count={count}", "--set", "ordered=true")["verdict"],
                             "holds")
        found = self.verify("philosophers", "--set", "ordered=true", "--max-states", "50", status=1)
        self.assertEqual(found["verdict"], "unknown")
        self.assertIn("50 states", found["reason"])

    def test_an_endless_queue_is_given_up_early(self):
        found = self.verify("queue", status=1)
        self.assertEqual(found["verdict"], "unknown")
        self.assertRegex(found["reason"], "their share of the bound.*“server”.*may grow without end")

    def test_a_line_of_library_components(self):
        questions = "".join(f'<property name="{name}" condition="{condition}"/>' for name, condition in [
            ("fits", "queue.length &lt;= 3"), ("never_full", "queue.length &lt; 3"), ("one", "server.working &lt;= 1")])
        questions += '<property name="flows" kind="no-deadlock"/>'
        text = (EXAMPLES / "library-queue.orrery").read_text().replace("</orrery>", questions + "</orrery>")
        report = cli_json("verify", self.write("line.orrery", text), "--set", "queue.capacity=3", status=1)
        self.assertEqual([found["verdict"] for found in report["properties"]], ["holds", "fails", "holds", "holds"])

    def test_only_a_delay_that_can_be_infinite_need_not_end(self):
        for action, verdict in [("x = inf; d = 2", "holds"), ("d = 2; x = inf", "holds"), ("d = x; x = inf", "unknown"),
                                ("d = sometimes", "unknown"), ("self.d = inf", "unknown")]:
            path = self.write("clock.orrery", f"""<orrery version="1"><property name="p" kind="never-stops"/>
                <parameter name="sometimes" type="formula" value="chance(0.5) ? inf : 1"/><model name="a">
                <variable name="x" type="real"/><variable name="d" type="real" initial="1"/>
                <transition after="d" action="{action}"/></model></orrery>""")
            report = cli_json("verify", path, status=int(verdict != "holds"))
            self.assertEqual(report["properties"][0]["verdict"], verdict, action)

    def test_recorded_counterexample(self):
        recording = self.folder / "stuck.orrun"
        self.verify("philosophers", "--record", recording, status=1)
        models = cli_json("state", recording, "--at", "end", status=1)["models"]
        self.assertEqual([model["state"] for model in models if re.fullmatch(r"philosopher\[\d\]", model["path"])],
                         ["hungry"] * 5)

    def test_runs_are_monitored(self):
        runner = EXAMPLES / "runner.orrery"
        self.assertEqual(cli_json("run", EXAMPLES / "biped.orrery", "--until", "5s", "--strict")["violations"], [])
        self.assertEqual([found["name"] for found in cli_json("run", runner, "--until", "5s")["violations"]],
                         ["one_foot_down"])
        self.assertRegex(run_cli("run", runner, "--until", "5s", "--strict", status=1).stderr,
                         r"runner.orrery:\d+: .*“one_foot_down” was violated at")

    def test_refusals(self):
        biped = EXAMPLES / "biped.orrery"
        self.assertIn("no property “none”", run_cli("verify", biped, "--property", "none", status=1).stderr)
        run_cli("verify", biped, "--max-states", "0", status=2)
        path = self.write("typo.orrery", biped.read_text().replace("left.state == support", "left.state == suport"))
        self.assertRegex(run_cli("verify", path, status=1).stderr, r"typo.orrery:\d+: .*suport")


if __name__ == "__main__":
    main()
