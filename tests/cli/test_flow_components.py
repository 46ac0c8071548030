"""The library's flow components, against queueing theory and in random networks."""

import itertools
import math
import random
import xml.etree.ElementTree as ElementTree

from harness import EXAMPLES, SOURCE, Case, cli_json, main, run_cli

LIBRARY = [model for name in ("flow", "conveyors")
           for model in ElementTree.parse(SOURCE / "data" / "library" / f"{name}.orrery").getroot().findall("model")]
FORMALISMS = [{}, {"formalism": "parallel"}, {"formalism": "parallel", "confluence": "external"}]


class Line:
    """A document that is put together from the library."""

    def __init__(self, folder, **simulation):
        self.path = folder / "line.orrery"
        self.root = ElementTree.Element("orrery", version="1")
        self.root.extend(LIBRARY)
        ElementTree.SubElement(self.root, "simulation", simulation)

    def add(self, kind, name=None, depth=0, /, at=0, count="", **values):
        name, holder = name or kind, self.root
        for level in range(depth):
            inner = name + "_" * (level + 1)
            holder = ElementTree.SubElement(holder, "model", name=name + "_" * level, id=name + "_" * level)
            for port, direction in (("arrive", "input"), ("leave", "output"), ("ahead", "output"), ("aside", "output")):
                if any(own.get("name") == port for own in self.root.find(f"model[@id='{kind}-type']").findall("port")):
                    ElementTree.SubElement(holder, "port", name=port, direction=direction)
                    ElementTree.SubElement(holder, "coupling", {"to" if direction == "input" else "from": inner,
                                                                "from-port": port, "to-port": port})
        name += "_" * depth
        model = ElementTree.SubElement(holder, "model", {"instance-of": f"{kind}-type"}, name=name, id=name,
                                       position=f"{at} 0 0", count=str(count))
        for key, value in values.items():
            ElementTree.SubElement(model, "override", value=str(value),
                                   parameter=f"{kind}-type-{key.replace('_', '-')}")
        return name.rstrip("_")

    def join(self, *ends):
        """Each is a model, or a model and a port."""
        for first, second in itertools.pairwise(ends):
            (sender, output), (receiver, entry) = (first + ".leave").split(".")[:2], (second + ".arrive").split(".")[:2]
            ElementTree.SubElement(self.root, "coupling", {"from": sender, "from-port": output, "to": receiver,
                                                           "to-port": entry})

    def save(self, **results):
        for old in self.root.findall("result"):
            self.root.remove(old)
        for name, expression in results.items():
            ElementTree.SubElement(self.root, "result", name=name, expression=expression)
        ElementTree.ElementTree(self.root).write(self.path, encoding="utf-8")
        return self.path

    def run(self, until, **results):
        run = cli_json("run", self.save(**results), "--until", until)
        return {**run["results"], "ending": run["ending"]}

    def locate_parts(self, seconds):
        return sorted(model["position"] for model in cli_json("state", self.save(), "--at", f"{seconds}s")["models"]
                      if model["path"].rpartition("/")[2].startswith("part#"))


def erlang_wait(arrival, service, servers):
    load = arrival / service
    tail = load ** servers / math.factorial(servers) / (1 - load / servers)
    return tail / (tail + sum(load ** k / math.factorial(k) for k in range(servers))) / (servers * service - arrival)


def solve_chain(rates):
    """The steady state of a Markov chain, whose rates are by pairs of states."""
    shares = {state: 1.0 for state, _ in rates}
    for _ in range(2000):
        for state in shares:
            shares[state] = (sum(shares[a] * rate for (a, b), rate in rates.items() if b == state) /
                             sum(rate for (a, _), rate in rates.items() if a == state))
    return {state: share / sum(shares.values()) for state, share in shares.items()}


class Theory(Case):
    def assertNear(self, found, wanted, share):
        self.assertAlmostEqual(found, wanted, delta=wanted * share)

    def test_both_examples_are_mm1(self):
        for name in ("queue", "library-queue"):
            found = cli_json("run", EXAMPLES / f"{name}.orrery", "--until", "100000s", "--set", "arrival_rate=1.2",
                             "--set", "service_rate=2")["results"]
            self.assertNear(found["mean_wait_s"], erlang_wait(1.2, 2, 1), 0.05)
            self.assertNear(found["utilisation"], 0.6, 0.015)

    def test_mmc_by_stations_replicas_and_a_pool(self):
        for way in ("stations", "replicas", "pool"):
            line = Line(self.folder, **{"warm-up": "100"})
            work = "exponential(2)"
            middle = ([line.add("server", capacity=3, service_time=work)] if way == "stations" else
                      [line.add("server", count=3, service_time=work)] if way == "replicas" else
                      [line.add("seize"), line.add("delay", duration=work), line.add("release")])
            line.join(line.add("source", interval="exponential(1)"), line.add("queue"), *middle, line.add("sink"))
            if way == "pool":
                line.join("seize.pool", line.add("pool", size=3) + ".seize")
                line.join("release.pool", "pool.release")
            found = line.run("60000s", stay="average(sink.time_in_system)", wait="average(queue.wait)",
                             length="average(queue.length)",
                             busy=f"average({'pool' if way == 'pool' else 'server'}.utilisation)")
            self.assertNear(found["stay"], erlang_wait(1, 0.5, 3) + 2, 0.04)
            self.assertNear(found["busy"], 2 / 3, 0.02)
            self.assertNear(found["length"], found["wait"], 0.02)

    def test_a_full_queue_loses_what_mm1k_says(self):
        line = Line(self.folder)
        line.join(line.add("source", interval="exponential(1)", waits="false"), line.add("queue", capacity=2),
                  line.add("server", service_time="exponential(0.9)"), line.add("sink"))
        found = line.run("60000s", lost="source.lost / source.made")
        self.assertNear(found["lost"], 0.1 * 0.9 ** 3 / (1 - 0.9 ** 4), 0.04)

    def test_blocking_tandem_line(self):
        for places in (0, 2):
            line = Line(self.folder)
            line.join(line.add("source", interval=0), line.add("server", "one", service_time="exponential(1)"),
                      *([line.add("queue", capacity=places)] if places else []),
                      line.add("server", "two", service_time="exponential(0.8)"), line.add("sink"))
            # The state is how many parts the first has finished and the second has not. In the last, it is blocked.
            top = places + 2
            shares = solve_chain({**{(n, n + 1): 1 for n in range(top)}, **{(n + 1, n): 1.25 for n in range(top)}})
            found = line.run("60000s", flow="rate(sink.received)", blocked="average(one.blocked)")
            self.assertNear(found["flow"], 1.25 * (1 - shares[0]), 0.015)
            self.assertNear(found["blocked"], shares[top], 0.05)

    def test_breakdowns_take_their_share(self):
        for kind, values in (("server", {"service_time": 0.5}), ("conveyor", {"length": 1})):
            line = Line(self.folder)
            line.join(line.add("source", interval=0),
                      line.add(kind, uptime="exponential(6)", repair_time="exponential(2)", **values), line.add("sink"))
            found = line.run("30000s", flow="rate(sink.received)", broken=f"average({kind}.broken)")
            self.assertNear(found["broken"], 0.25, 0.06)
            self.assertNear(found["flow"], 2 * (1 - found["broken"]), 0.001)

    def test_intervals_cover_the_true_values(self):
        covered = {"mean_wait_s": 0, "utilisation": 0}
        for seed in range(200):
            found = cli_json("run", EXAMPLES / "library-queue.orrery", "--until", "2400s", "--warm-up", "300s",
                             "--replications", 6, "--seed", seed)["results"]
            for name, true in (("mean_wait_s", erlang_wait(0.35, 0.5, 1)), ("utilisation", 0.7)):
                covered[name] += found[name]["ci95"][0] <= true <= found[name]["ci95"][1]
        for name, count in covered.items():
            self.assertTrue(0.92 <= count / 200 <= 0.98, (name, count))


def make_network(folder, seed, depth, formalism):
    """Whole seconds make most events simultaneous. Returns it, and how many parts it makes."""
    dice, line = random.Random(seed), Line(folder, **formalism)
    limits = [dice.randint(5, 25) for _ in range(3)]
    outputs = [line.add("source", f"s{i}", depth, interval=dice.randint(0, 2), limit=limit)
               for i, limit in enumerate(limits)]
    loose = set(outputs)
    for i in range(10):
        kind, values = dice.choice([
            ("queue", {"capacity": dice.randint(1, 3)}), ("merge", {"transit": dice.randint(0, 1)}),
            ("server", {"service_time": dice.randint(0, 3), "capacity": dice.randint(1, 3),
                        "uptime": 2, "repair_time": 1}),
            ("delay", {"duration": dice.randint(0, 3), "capacity": 2}), ("batch", {"size": 1}),
            ("conveyor", {"length": 1.5, "speed": 0.5, "uptime": 3, "repair_time": 1}), ("curve", {"angle": -45}),
            ("branch", {"rule": dice.choice(['"round robin"', '"first free"']), "transit": 1})])
        name = line.add(kind, f"m{i}", depth, **values)
        for output in dice.sample(outputs, dice.randint(1, 2)):
            line.join(output, name)
            loose.discard(output)
        own = [f"{name}.ahead", f"{name}.aside"] if kind == "branch" else [name]
        outputs += own
        loose.update(own)
    for i, output in enumerate(sorted(loose)):
        line.join(output, line.add("sink", f"k{i}"))
    sinks = [f"k{i}" for i in range(len(loose))]
    return line, sum(limits), {"done": " + ".join(f"{sink}.received" for sink in sinks),
                               "stay": " + ".join(f"total({sink}.time_in_system)" for sink in sinks)}


class Networks(Case):
    def test_no_part_is_lost_or_doubled_at_any_depth(self):
        for seed, formalism in itertools.product(range(8), FORMALISMS):
            line, count, results = make_network(self.folder, seed, 0, formalism)
            flat = line.run("1000s", **results)
            self.assertEqual((flat["done"], flat["ending"] == "deadlock"), (count, False), (seed, formalism))
            self.assertEqual(make_network(self.folder, seed, 2, formalism)[0].run("1000s", **results), flat)

    def test_a_dry_source_and_a_spare_server_are_no_deadlock(self):
        line = Line(self.folder)
        line.join(line.add("source", limit=7), line.add("queue"), line.add("server"), line.add("batch", size=3),
                  line.add("sink"))
        line.join(line.add("queue", "spare"), line.add("server", "unused"))
        self.assertEqual(line.run("end", done="sink.received", left="batch.gathered"),
                         {"done": 2, "left": 1, "ending": "quiet"})
        self.assertEqual(len(line.locate_parts(500)), 1)

    def test_a_line_without_a_sink_names_its_end(self):
        for kind in ("server", "conveyor"):
            line = Line(self.folder)
            line.join(line.add("source"), line.add("queue", capacity=2), line.add(kind))
            said = run_cli("run", line.save(), "--until", "1h", status=1)
            self.assertIn(f"nothing can leave “{kind}”, since its output “leave”", said.stdout + said.stderr)

    def test_parts_go_only_where_couplings_lead(self):
        line = Line(self.folder)
        line.join(line.add("source", "a", interval=1, limit=9), line.add("server", service_time=5),
                  line.add("sink", "x"))
        line.join(line.add("source", "b", limit=0), "server")
        line.join("b", line.add("sink", "y"))
        self.assertEqual(line.run("end", x="x.received", y="y.received"), {"x": 9, "y": 0, "ending": "quiet"})

    def test_branch_rules(self):
        for rule, aside, slack in (("chance", 1000, 100), ("round robin", 2000, 0), ("first free", 0, 0),
                                   ("condition", 3000, 100)):
            line = Line(self.folder)
            line.join(line.add("source", limit=4000, kind="choice([0, 1, 1, 1])"),
                      line.add("branch", rule=f'"{rule}"', probability=0.25))
            line.join("branch.ahead", line.add("sink", "x"))
            line.join("branch.aside", line.add("sink", "y"))
            self.assertAlmostEqual(line.run("end", y="y.received")["y"], aside, delta=slack)

    def test_each_component_has_its_own_stream(self):
        line = Line(self.folder)
        line.join(line.add("source", "a"), line.add("sink", "x"))
        alone = line.run("5000s", x="x.received")
        line.join(line.add("source", "b"), line.add("sink", "y"))
        both = line.run("5000s", x="x.received", y="y.received")
        self.assertEqual(both["x"], alone["x"])
        self.assertNotEqual(both["x"], both["y"])

    def test_waiting_parts_stand_apart(self):
        line = Line(self.folder)
        line.join(line.add("source", interval=1, limit=22), line.add("conveyor", at=0.6),
                  line.add("queue", at=5.1, capacity=9), line.add("server", at=7.2, service_time=30),
                  line.add("sink", at=8.4))
        for seconds in (29, 55, 110):
            places = line.locate_parts(seconds)
            self.assertEqual(len(places), 1 + 6 + 9 + 1)
            self.assertAlmostEqual(max(z for _, _, z in places), 0.8 + 3 * 0.27, places=6)
            for a, b in itertools.combinations(places, 2):
                self.assertTrue(abs(a[0] - b[0]) >= 0.4 or abs(a[2] - b[2]) >= 0.25, (seconds, a, b))

    def test_what_is_shown_counts_once_a_result_asks_for_a_place(self):
        line = Line(self.folder)
        line.join(line.add("source", interval=1), line.add("server", at=5, service_time=30), line.add("sink"))
        self.assertAlmostEqual(line.run("10s", x="where(server.station[0].held).x")["x"], 5)

    def test_refusals(self):
        for kind, values, words in (("queue", {"capacity": 0}, "at least one part"),
                                    ("queue", {"capacity": "exponential(3)"}, "only in a run"),
                                    ("server", {"service_time": "exponental(3)"}, "did you mean"),
                                    ("branch", {"rule": '"luck"'}, "and not luck")):
            line = Line(self.folder)
            line.add(kind, **values)
            self.assertIn(words, run_cli("run", line.save(), "--until", "1s", status=1).stderr)

    def test_what_is_shown_cannot_change_the_run(self):
        for show in ("held = undefined", "n += 1", "out.done = 1", "destroy(held)", "place(self, (uniform(0, 1), 0))"):
            path = self.write("show.orrery", f"""<orrery version="1"><model name="m">
                <port name="done" direction="output"/><variable name="held" type="model"/><variable name="n"/>
                <transition after="1s" show="{show}"/></model></orrery>""")
            self.assertRegex(run_cli("run", path, "--until", "2s", status=1).stderr, "only for the eye|cannot be drawn")

    def test_a_formula_passes_through_a_coupled_model(self):
        line = Line(self.folder)
        line.join(line.add("source", interval=10, kind=3), line.add("server", "server", 1, service_time="2 * work"),
                  line.add("sink"))
        ElementTree.SubElement(line.root.find("model[@id='server']"), "parameter", name="work", type="formula",
                               value="uniform(0, value.kind)")
        found = line.run("30000s", mean="average(sink.time_in_system)", spread="deviation(sink.time_in_system)")
        self.assertAlmostEqual(found["mean"], 3, delta=0.1)
        self.assertAlmostEqual(found["spread"], 6 / math.sqrt(12), delta=0.1)

    def test_examples_hold_the_library_as_it_is(self):
        def flatten(model):
            return [(element.tag, element.attrib) for element in model.iter()][1:]

        for name in ("library-queue", "production-line"):
            for model in ElementTree.parse(EXAMPLES / f"{name}.orrery").findall("model[@definition]"):
                original = next(own for own in LIBRARY if own.get("id") == model.get("id"))
                self.assertEqual(flatten(model), flatten(original))


if __name__ == "__main__":
    main()
