"""SCXML export, judged by the official schema, by Qt's compiler, and by running it in Qt's interpreter."""

import json
import random
import subprocess
import unittest
from pathlib import Path
from xml.etree import ElementTree
from xml.sax.saxutils import quoteattr

from harness import EXAMPLES, SHARED, SOURCE, Case, cli_json, main, run_cli

QSCXMLC = Path("/usr/lib/qt6/libexec/qscxmlc")
QML = Path("/usr/lib/qt6/bin/qml")
SCHEMA = SHARED / "schemas" / "scxml-1.0" / "scxml.xsd"
SC, ORR = "{http://www.w3.org/2005/07/scxml}", "{urn:orrery:scxml:1}"
NAMES = ["a<b & c", "a b c", "a_b_c", "=1+1", '"it\'s"', "状態", "שלום", "😀", "🙂", "1st", "in",
         "error", "x\ty", "a.b", "\\"]

# Sends the inputs, and prints each event until the last.
PLAYER = """import QtQuick
import QtScxml
Window {
  StateMachineLoader { id: loader; source: Qt.resolvedUrl("chart.scxml") }
  EventConnection {
    stateMachine: loader.stateMachine
    events: ["*"]
    onOccurred: event => {
      console.log("EVENT " + JSON.stringify([event.name, event.errorMessage || (event.data || {}).value]))
      if (event.name === %s || event.name.startsWith("error.")) Qt.quit()
    }
  }
  Timer {
    running: true
    interval: 1
    onTriggered: %s.forEach(input => loader.stateMachine.submitEvent(input[0], {value: input[1]}))
  }
}"""

needs_qt = unittest.skipUnless(QSCXMLC.exists() and QML.exists(), "it needs Qt's SCXML tools")


def element(tag, *children, **attributes):
    pairs = "".join(f" {key.rstrip('_').replace('_', '-')}={quoteattr(str(value))}"
                    for key, value in attributes.items())
    return f"<{tag}{pairs}>{''.join(children)}</{tag}>"


def make_number(chance, depth):
    """An expression with no more brackets than chance gives it, so that precedence counts."""
    if depth == 0:
        return chance.choice(["a", "b", "r", "3", "2.5", "-2", "250ms", "v.y", "list[-1]", "job.size", "k"])
    x, y, z = (make_number(chance, chance.randrange(depth)) for _ in range(3))
    return chance.choice([f"{x} + {y}", f"{x} - {y}", f"{x} * {y}", f"({x} - {y})", f"-({x})", f"{x} / 4",
                          f"(floor({x}) % 3)", f"({x}) ^ 2", f"min({x}, {y})", f"round({x})", f"abs({x})",
                          f"({x} < {y} or not {y} >= {z} && mood == calm ? {y} : {z})", f"({x} / 0 ?? {y})",
                          f"norm(v * ({x}) - ({y}, {z}))", f"sum(append(rest(list), {x}))", f"clamp({x}, -1, 2)"])


class Scxml(Case):
    def export(self, document, *arguments):
        self.chart = self.folder / "chart.scxml"
        self.losses = "\n".join(cli_json("export", document, "-o", self.chart, *arguments)["losses"])
        if SCHEMA.exists():
            self.judge("xmllint", "--nonet", "--noout", "--quiet", "--schema", SCHEMA, self.chart)
        if QSCXMLC.exists():
            self.judge(QSCXMLC, self.chart)
        return ElementTree.parse(self.chart).getroot()

    def judge(self, *command):
        result = subprocess.run(command, capture_output=True, text=True, cwd=self.folder, check=False, timeout=60)
        self.assertEqual((result.returncode, result.stderr), (0, ""))

    def make(self, *parts):
        return self.write("model.orrery", element("orrery", *parts, version=1))

    def play(self, last, inputs=()):
        """The values of the chart's events, by their names."""
        player = self.write("player.qml", PLAYER % (json.dumps(last), json.dumps(list(inputs))))
        result = subprocess.run([QML, "-platform", "offscreen", player], capture_output=True, text=True, timeout=20,
                                check=False,
                                env={"HOME": str(self.folder), "XDG_RUNTIME_DIR": str(self.folder.parents[1]),
                                     "LANG": "C.UTF-8", "QT_FORCE_STDERR_LOGGING": "1"})
        events = {}
        for line in result.stderr.splitlines():
            name, value = json.loads(line.partition("EVENT ")[2] or self.fail(result.stderr))
            events.setdefault(name, []).append(value)
        self.assertIn(last, events, events)
        return events

    def test_examples_and_samples_are_valid_and_whole(self):
        for document in sorted([*EXAMPLES.glob("*.orrery"), *(SOURCE / "tests" / "samples").glob("*/*.orrery")]):
            source = ElementTree.parse(document).getroot()
            with self.subTest(document.name):
                if all(source.find(f".//{tag}") is None for tag in ["state", "transition", "rule", "flow"]):
                    self.assertIn("no machine",
                                  run_cli("export", document, "-o", self.folder / "x.scxml", status=1).stderr)
                    continue
                chart = self.export(document)
                self.assertEqual({state.get(ORR + "name") for state in chart.iter(SC + "state")} - {None},
                                 {state.get("name") for state in source.iter("state")})
                self.assertEqual({flow.get("rate") for flow in chart.iter(ORR + "flow")},
                                 {flow.get("rate") for flow in source.iter("flow")})
                self.assertEqual("Flows" in self.losses,
                                 bool(source.findall(".//flow") + source.findall(".//controller")))

    def test_one_machine_has_plain_names(self):
        chart = self.export(EXAMPLES / "atm.orrery", "--of", "cardreader")
        self.assertEqual([state.get("id") for state in chart.iter(SC + "state")],
                         ["cardreader", "idle", "card_in", "card_read", "ejecting"])
        self.assertEqual([send.get("delay") or send.get("event") for send in chart.iter(SC + "send")],
                         ["2s", "out.account", "3500ms", "out.returned"])

    def test_a_failure_keeps_the_older_file(self):
        old = self.write("old.scxml", "old")
        document = self.make(element("model", name="rock"))
        self.assertIn("no model has states", run_cli("export", document, "-o", old, status=1).stderr)
        self.assertIn("“rock” has no states", run_cli("export", document, "-o", old, "--of", "rock", status=1).stderr)
        self.assertIn("stone", run_cli("export", document, "-o", old, "--of", "stone", status=1).stderr)
        self.assertEqual(old.read_text(), "old")
        self.assertEqual(len(list(self.folder.iterdir())), 2)

    def test_faults_and_crowds_are_listed(self):
        chart = self.export(self.make(element("model", element("state", name="s"), element("transition", guard="1 +"),
                                              element("transition", on="send"), name="ant", count=5000)))
        self.assertEqual(len(list(chart.iter(SC + "state"))), 2)
        self.assertEqual(chart.find(f".//{SC}transition").get(ORR + "guard"), "1 +")
        for words in ["Faulty expressions", "never takes", "only the first replica"]:
            self.assertIn(words, self.losses)

    @needs_qt
    def test_awkward_names_stay_apart_and_can_be_recovered(self):
        parts = [element("port", name="out", direction="output"), element("port", name="end", direction="output")]
        for i, name in enumerate(NAMES):
            quoted = "`" + ("v" + name).replace("\\", "\\\\") + "`"
            parts += [element("variable", name="v" + name, initial=i), element("state", name=name, id=f"s{i}"),
                      element("transition", from_=f"s{i}", to=f"s{i + 1}", after="1ms",
                              action=f"out.out = [state, {quoted}]")]
        parts.append(element("state", name="last", id=f"s{len(NAMES)}", entry="out.end = 1"))
        chart = self.export(self.make(element("model", *parts, name="<&>")))
        self.assertEqual([state.get(ORR + "name") for state in chart.iter(SC + "state")][1:-1], NAMES)
        self.assertEqual(self.play("out.end")["out.out"], [[name, i] for i, name in enumerate(NAMES)])
        chart = self.export(self.make(*(element("model", element("state", name=name),
                                                name=name) for name in NAMES * 2)))
        self.assertEqual([state.get(ORR + "model") for state in chart.find(SC + "parallel")], NAMES * 2)

    @needs_qt
    def test_expressions_give_what_a_run_gives(self):
        chance = random.Random(7)
        sources = [make_number(chance, 4) for _ in range(150)] + [
            "len('añ😀' + text(a))", "find(list, 5)", "contains('abc', 'bc') && [1, 2] == [1, 2] ? 1 : 0",
            "dot(cross(v, (0, 1)), rotate(v, (0, 0, 1), 30))", "map(r, 0, 2, 10, 20)", "mix(v, -v, 0.25).z",
            "insert(list, 1, 9)[1] + remove(list, -1)[-1] + insert(list, -1, 7)[2]", "mean(repeat(r, 3) + list)",
            "field('Queue Length: 9 min, x=2', 'queue_length')", "sum([job, job].size)", "degrees(atan2(1, 2)) + ln(3)",
            "sum(row.n) + row[1].n + row[a - 5].n + row[-1].index", "distance(normalize(v), v)"]
        setup = ("if a > 9 { a = 0 } else if b < 0 { v.y += 1; if a < 0 { b = 0 } else { } } else { b = 1 }; "
                 "list[0] *= 2; job.size -= 1; row[0].n = 4; row[a - 5].n += 10")
        variables = [element("variable", name=name, type=kind, initial=first) for name, kind, first in [
            ("a", "integer", "k + 4"), ("b", "integer", -3), ("r", "real", 0.75), ("v", "vector", "(1, 2, 3)"),
            ("list", "array", "[4, 5, 6]"), ("job", "record", "{size: 8}")]]
        document = self.make(
            element("parameter", name="k", type="integer", value=3),
            *(element("result", name=f"r{i}", expression=f"m.r{i}") for i in range(len(sources))),
            element("model", element("port", name="x", direction="output"),
                    element("port", name="end", direction="output"),
                    *variables, element("variable", name="mood", type="enumeration", members="calm, tense"),
                    *(element("variable", name=f"r{i}", type="real") for i in range(len(sources))),
                    element("state", name="first", id="s0", entry=setup),
                    *(element("state", name=f"s{i + 1}", id=f"s{i + 1}") for i in range(len(sources))),
                    *(element("transition", from_=f"s{i}", to=f"s{i + 1}", action=f"r{i} = {source}; out.x = r{i}")
                      for i, source in enumerate(sources)),
                    element("transition", from_=f"s{len(sources)}", after="1ms", action="out.end = 1"),
                    element("model", element("variable", name="n", initial="index + 1"), name="row", count=3),
                    name="m"))
        expected = cli_json("run", document, "--until", "1ms")["results"]
        self.export(document)
        values = self.play("out.end")["out.x"]
        self.assertEqual(len(values), len(sources))
        for i, source in enumerate(sources):
            self.assertAlmostEqual(values[i], expected[f"r{i}"], delta=1e-5 * (1 + abs(values[i])), msg=source)

    @needs_qt
    def test_coupled_replicas_pass_a_token_round(self):
        self.export(self.make(
            element("coupling", from_="node", from_port="next", to="node", to_port="token",
                    to_index="(index + 1) % count"),
            element("model", element("port", name="token", direction="input"),
                    element("port", name="next", direction="output"),
                    element("port", name="end", direction="output"),
                    element("variable", name="n", initial="index == 0 ? 1 : 0"),
                    element("state", name="idle", id="idle"), element("state", name="busy", id="busy"),
                    element("transition", from_="idle", to="busy", guard="n > 0"),
                    element("transition", from_="busy", to="idle", after="2ms", guard="n > 40",
                            action="out.end = n; n = 0"),
                    element("transition", from_="busy", to="idle", after="2ms", action="out.next = 2 * n; n = 0"),
                    element("transition", on="input", port="TOKEN", guard="in.token > 1", into="n"),
                    name="node", id="node", count=3)))
        events = self.play("node_0.out.end")
        self.assertEqual([events[f"node_{i}.out.next"] for i in range(3)], [[2, 16], [4, 32], [8, 64]])
        self.assertEqual(events["node_0.out.end"], [64])

    @needs_qt
    def test_a_guard_is_tried_again_after_its_delay(self):
        self.export(self.make(element(
            "model", element("port", name="end", direction="output"), element("variable", name="n"),
            element("state", name="a", id="a"), element("state", name="b", id="b"), element("state", name="c", id="c"),
            element("transition", from_="a", to="b", after="1ms", guard="n == 5"),
            element("transition", from_="b", to="c", action="out.end = n"),
            element("transition", after="2ms", action="n += 1"), name="m")))
        self.assertEqual(self.play("out.end")["out.end"], [5])

    @needs_qt
    def test_a_sender_meets_one_receiver_that_accepts(self):
        self.export(self.make(
            element("channel", name="c", id="c"),
            element("model", element("port", name="got", direction="output"), element("variable", name="x"),
                    element("transition", on="receive", channel="c", into="x", guard="value % 2 == index",
                            action="out.got = x"),
                    name="taker", count=2),
            element("model", element("port", name="end", direction="output"), element("variable", name="n"),
                    element("state", name="on", id="on"), element("state", name="off", id="off"),
                    element("transition", from_="on", to="off", guard="n == 5", action="out.end = n"),
                    element("transition", from_="on", to="on", on="send", channel="c", value="n", action="n += 1"),
                    name="giver")))
        events = self.play("giver.out.end")
        self.assertEqual([events["taker_0.out.got"], events["taker_1.out.got"]], [[0, 2, 4], [1, 3]])

    @needs_qt
    def test_rules_follow_events_from_outside(self):
        chart = self.export(self.make(element(
            "model", *(element("state", name=name, id=name) for name in "abcd"),
            element("rule", from_="a", to="b", port="card", match="equals", value=3, element=1),
            element("rule", from_="b", to="c", direction="output", match="range", above=1, below=5),
            element("rule", to="d", port="state", match="expression", expression="state == c && state.queue > 2"),
            name="m")))
        state = next(state for state in chart.iter(SC + "state") if state.get("id") == "d")
        ElementTree.SubElement(ElementTree.SubElement(state, SC + "onentry"), SC + "send",
                               eventexpr="'end.' + _event.data.value.slice(-1)")
        ElementTree.ElementTree(chart).write(self.chart)
        inputs = [["in.card", [3, 0]], ["out.x", 2], ["out.state", "queue: 3"], ["in.card", [0, 3]], ["in.x", 2],
                  ["out.x", 5], ["out.state", "queue: 4"], ["out.x", 4], ["out.state", "queue: 1"],
                  ["out.state", "queue: 5"]]
        self.assertEqual([name for name in self.play("end.5", inputs) if name.startswith("end")], ["end.5"])


if __name__ == "__main__":
    main()
