"""Models from textbooks, written as people write them, against their formulas; and the slips that people make."""

import json
import math

from harness import EXAMPLES, Case, cli_json, main, run_cli

PHILOSOPHERS = """
<channel name="take" count="5"/><channel name="put" count="5"/>
<model name="fork" count="5"><state name="free"/><state name="held"/>
  <transition from="free" to="held" on="receive" channel="take" index="index"/>
  <transition from="held" to="free" on="receive" channel="put" index="index"/></model>
<model name="sage" count="5"><state name="think"/><state name="one"/><state name="eat"/><state name="rise"/>
  <transition from="think" to="one" on="send" channel="take" index="index" after="1"/>
  <transition from="one" to="eat" on="send" channel="take" index="(index + 1) % 5" after="100 ms"/>
  <transition from="eat" to="rise" on="send" channel="put" index="index" after="1"/>
  <transition from="rise" to="think" on="send" channel="put" index="(index + 1) % 5"/>{}</model>"""
CLOCK = '<model name="clock"><transition after="1"/></model>'
MAKER = """<model name="maker"><state name="a"/><state name="b"/>
  <transition from="a" to="b" after="{}" action="create(made)"/></model>"""


def results(**expressions):
    return "".join(f'<result name="{name}" expression="{source}"/>' for name, source in expressions.items())


def in_turn(name, first, second):
    """A model that takes two steps on channels, each given as (on, channel)."""
    return f"""<model name="{name}"><state name="a"/><state name="b"/><state name="c"/>
      <transition from="a" to="b" on="{first[0]}" channel="{first[1]}"/>
      <transition from="b" to="c" on="{second[0]}" channel="{second[1]}"/></model>"""


class Textbook(Case):
    def document(self, elements):
        return self.write("model.orrery", "<orrery>" + elements.replace(" <=", " &lt;=").replace(" < ", " &lt; ") +
                          "</orrery>")

    def run_model(self, elements, until, *arguments, status=0):
        return run_cli("run", self.document(elements), "--until", until, "--json", *arguments, status=status)

    def report(self, *arguments, **options):
        return json.loads(self.run_model(*arguments, **options).stdout)


class Formulas(Textbook):
    def test_a_queue_with_three_places_turns_away_a_quarter(self):
        report = self.report(results(share="server.lost / source.sent") + """
          <coupling from="source" from-port="job" to="server" to-port="job"/>
          <model name="source"><port name="job" direction="output"/><variable name="sent"/>
            <transition after="exponential(1)" action="sent += 1; out.job = sent"/></model>
          <model name="server"><port name="job"/><variable name="n"/><variable name="lost"/>
            <state name="idle"/><state name="busy"/>
            <transition on="input" guard="n < 3" action="n += 1"/><transition on="input" action="lost += 1"/>
            <transition from="idle" to="busy" guard="n > 0"/>
            <transition from="busy" to="idle" after="exponential(1)" action="n -= 1"/></model>""", "50000s")
        self.assertAlmostEqual(report["results"]["share"], 1 / 4, delta=0.01)

    def test_a_pendulum_from_the_horizontal(self):
        report = self.report(results(period="bob.period") + """
          <model name="bob"><joint name="angle" axis="0 1 0" value="90"/><state name="forth"/><state name="back"/>
            <variable name="spin" type="real"/><variable name="period" type="real"/>
            <flow of="angle" rate="degrees(spin)"/><flow of="spin" rate="-9.81 * sin(radians(angle))"/>
            <transition from="forth" to="back" guard="spin > 0"/>
            <transition from="back" to="forth" guard="spin < 0" action="period = time"/></model>""", "3s")
        self.assertAlmostEqual(report["results"]["period"], math.gamma(1 / 4) ** 2 / math.sqrt(math.pi * 9.81), 6)

    def test_a_tank_drains_into_another_by_torricelli(self):
        report = self.report(results(empty="upper.emptied", caught="lower.level") + """
          <model name="upper"><variable name="level" type="real" initial="4"/><variable name="emptied" type="real"/>
            <state name="draining"/><state name="dry"/><flow of="level" rate="-sqrt(level)" state="draining"/>
            <transition from="draining" to="dry" guard="level <= 0" action="emptied = time; level = 0"/></model>
          <model name="lower"><variable name="level" type="real"/>
            <flow of="level" rate="sqrt(parent.upper.level)"/></model>""", "10s")
        self.assertAlmostEqual(report["results"]["empty"], 2 * math.sqrt(4), 4)
        self.assertAlmostEqual(report["results"]["caught"], 4, 6)

    def test_guards_and_flows_follow_the_variables_of_a_busy_model(self):
        report = self.report(results(opened="sum(gate.opened)", area="meter.area") + """
          <model name="busy"><variable name="ticks"/><variable name="tens"/><variable name="marks" type="array"/>
            <transition after="1" action="ticks += 1; tens = floor(ticks / 10); marks = [ticks]"/></model>
          <model name="gate" count="4"><state name="shut"/><state name="open"/><variable name="opened" type="real"/>
            <transition from="shut" to="open" action="opened = time"
              guard="index < 3 ? parent.busy.tens > index : contains(parent.busy.marks, 7)"/></model>
          <model name="meter"><variable name="area" type="real"/><flow of="area" rate="parent.busy.tens"/></model>""",
                             "35s")
        self.assertEqual(report["results"]["opened"], 10 + 20 + 30 + 7)
        self.assertAlmostEqual(report["results"]["area"], 10 * 1 + 10 * 2 + 5 * 3, 9)

    def test_rows_of_rows_with_overrides(self):
        ports = '<port name="job"/><port name="done" direction="output"/>'
        report = self.report(results(end="sink.end") + f"""
          <model name="stage" definition="true">{ports}<parameter name="delay"/><state name="a"/><state name="b"/>
            <transition from="a" to="b" on="input"/><transition from="b" to="a" after="delay" action="out.done = 1"/>
          </model>
          <model name="line" definition="true">{ports}<parameter name="length" type="integer"/>
            <model name="row" instance-of="stage" count="length"><override parameter="delay" value="length + index"/>
            </model>
            <coupling from-port="job" to="row" to-port="job" to-index="0"/>
            <coupling from="row" from-port="done" to="row" to-port="job" to-index="index + 1"/>
            <coupling from="row" from-port="done" from-index="count - 1" to-port="done"/></model>
          <model name="lines" instance-of="line" count="3"><override parameter="length" value="index + 1"/></model>
          <model name="sink"><port name="job"/><variable name="end" type="real"/>
            <transition on="input" action="end = time"/></model>
          <coupling from="lines" from-port="done" to="lines" to-port="job" to-index="index + 1"/>
          <coupling from="lines" from-port="done" to="sink" to-port="job"/>""",
                             "1h", "--events", self.write("x.ev", "0s lines[0].job 1"))
        self.assertEqual(report["results"]["end"], sum(n + i for n in (1, 2, 3) for i in range(n)))


class Deadlocks(Textbook):
    def test_beside_a_clock_however_short_the_run(self):
        for until in ["2s", "1h"]:
            report = self.report(PHILOSOPHERS.format("") + CLOCK, until, status=1)
            self.assertRegex(report["message"], r"since 00:00:01:100.*: “sage\[0\]” waits to send on take\[1\]")
            self.assertLess(report["time_s"], 60)

    def test_only_inputs_that_could_end_it_excuse_it(self):
        for parts, status in [('<variable name="n"/><transition on="input" action="n += 1"/>', 1),
                              ('<transition on="input" to="think"/>', 0),
                              ('<transition on="input" action="destroy(self)"/>', 0),
                              ('<variable name="n"/><transition on="input" action="n += 1"/>'
                               '<transition guard="n > 0" to="think" action="n = 0"/>', 0)]:
            with self.subTest(parts):
                self.run_model(PHILOSOPHERS.format('<port name="bell"/>' + parts) + CLOCK, "1h", status=status)

    def test_inside_a_made_model(self):
        made = ('<model name="made" definition="true"><channel name="c"/><channel name="d"/>' +
                in_turn("p", ("send", "c"), ("receive", "d")) +
                in_turn("q", ("send", "d"), ("receive", "c")) + "</model>")
        self.assertRegex(self.report(made + MAKER.format(3) + CLOCK, "1h", status=1)["message"],
                         "since 00:00:03:000.*“made#1/p” waits to send on c")

    def test_a_partner_that_is_yet_to_be_made(self):
        waiting = ('<channel name="c"/><channel name="d"/><channel name="e"/>' + CLOCK + MAKER.format(900) +
                   in_turn("p", ("send", "c"), ("receive", "d")) + in_turn("q", ("send", "d"), ("send", "e")))
        for channel, status in [("c", 0), ("e", 1)]:
            made = f'<model name="made" definition="true"><transition on="receive" channel="{channel}"/></model>'
            self.run_model(waiting + made, "800s", status=status)


class Slips(Textbook):
    def test_zeno_is_named_when_its_delay_overflows(self):
        report = self.report('<model name="m"><variable name="n"/>'
                             '<transition after="1 / 2 ^ n" action="n += 1"/></model>',
                             "1h", status=1)
        self.assertRegex(report["message"], "00:00:02:000.*Zeno")

    def test_what_is_said(self):
        for elements, status, words in [
            ('<transition from="Idle" after="1"/>', 1, "did you mean “idle”?"),
            ('<transition from="idle" to="busy" port="job"/>', 0, "“port” has no effect on this <transition>"),
            ('<transition on="input" to="busy" after="2"/>', 0, "“after” has no effect on this <transition>"),
            ('<transition on="input" to="busy" port="jobs"/>', 1, "did you mean “job”?"),
            ('<transition to="busy" after="clock.since + 1"/>', 1, "did you mean “parent.clock”?"),
            ('<state name="start" entry="position.z = 1"/>', 1, "the model has no transition, flow or controller"),
            ('<model name="x" instance-of="clock"/>', 1, "no definition has that id or name"),
        ]:
            model = f'<model name="m"><port name="job"/><state name="idle"/><state name="busy"/>{elements}</model>'
            with self.subTest(elements):
                self.assertIn(words, self.run_model(CLOCK + model, "1s", status=status).stderr)

    def test_a_value_that_an_editor_left_idle_is_no_slip(self):
        path = self.document('<model name="m"><port name="job"/><transition on="input" port="job"/></model>')
        run_cli("edit", path, "--do", "set m/transition[1] on=time after=1")
        self.assertEqual(run_cli("run", path, "--until", "1s").stderr, "")
        self.assertIn('port="job"', path.read_text())

    def test_settings_that_the_document_leaves_out(self):
        self.assertEqual(self.report(CLOCK, "end", "--set", "simulation.until=7")["transitions"], 7)

    def test_a_fraction_is_not_rounded_in_silence(self):
        model = '<model name="m"><port name="job"/><variable name="n"/><transition on="input" into="n"/></model>'
        events = self.write("x.ev", "1s job 2.0\n2s job 1.5")
        self.assertRegex(self.report(model, "9s", "--events", events, status=1)["message"],
                         "00:00:02:000: “n” is an integer, and cannot be set to 1.5")

    def test_a_replica_past_the_end(self):
        row = '<model name="row" count="3"><port name="job"/><port name="done" direction="output"/></model>'
        for index, is_told in [("2", False), ("index + 1", False), ("3", True), ("count", True), ("-1", True)]:
            wire = f'<coupling from="row" from-port="done" to="row" to-port="job" to-index="{index}"/>'
            self.assertEqual("joins nothing" in self.run_model(CLOCK + row + wire, "1s").stderr, is_told, index)

    def test_a_result_says_why_it_has_no_value(self):
        self.assertIn("Division by zero", self.run_model(CLOCK + results(rate="1 / time"), "0s").stderr)

    def test_settings_leave_a_recording_repeatable(self):
        model = ('<model name="kind" definition="true"><parameter name="mean" value="1"/>'
                 '<transition after="exponential(mean)"/></model><model name="m" instance-of="kind"/>')
        for name in "ab":
            self.run_model(model, "9s", "--seed", "7", "--set", "m.mean=2", "--record", self.folder / f"{name}.orrun")
        self.assertEqual((self.folder / "a.orrun").read_bytes(), (self.folder / "b.orrun").read_bytes())

    def test_a_quantity_for_a_parameter(self):
        report = cli_json("run", EXAMPLES / "drop.orrery", "--until", "1s", "--set", "height=25 cm",
                          "--set", "restitution=0")
        self.assertAlmostEqual(report["results"]["last_bounce_s"], math.sqrt(2 * 0.25 / 9.81), 8)


if __name__ == "__main__":
    main()
