"""Building models that run, by edits on the command line."""

from xml.etree import ElementTree

from harness import Case, cli_json, main, run_cli

LINE = [
    "add parameter / name=stages type=integer value=3",
    "add model / name=source",
    "transition source - - 'after 10s / out.job = 1'",
    "add model / name=stage",
    "add parameter stage name=delay value=1 unit=s",
    "transition stage idle busy job?",
    "transition stage busy idle 'after delay / out.done = 1'",
    "add model / name=sink",
    "transition sink - - 'done? / count += 1; last = time'",
    "add result / name=made expression=sink.count",
    "add result / name=last expression=sink.last",
    "define stage",
    "replicate stages stage 3 0 0",
    "link source.job stage.job to-index=0",
    "link stage.done stage.job 'to-index=index + 1'",
    "link stage.done sink.done 'from-index=count - 1'",
]


class Building(Case):
    def new(self, *lines):
        self.path = self.folder / "scene.orrery"
        run_cli("new", "-o", self.path, *(f"--do={line}" for line in lines))

    def edit(self, *lines, status=0):
        return run_cli("edit", self.path, *(f"--do={line}" for line in lines), status=status).stderr

    def results(self, *options):
        return cli_json("run", self.path, "--until", "39s", *options)["results"]

    def test_a_line_of_replicas(self):
        self.new(*LINE)
        self.assertEqual(run_cli("check", self.path).stderr, "")
        self.assertEqual(self.results(), {"made": 3, "last": 33})
        self.assertEqual(self.results("--set", "stages=5"), {"made": 3, "last": 35})
        self.edit("parameters stage 'delay=1 + index'")
        self.assertEqual(self.results(), {"made": 3, "last": 36})
        self.edit("parameters stage delay=", "parameters stage_type 'delay=500 ms'")
        self.assertEqual(self.results(), {"made": 3, "last": 31.5})
        self.edit("detach stage", "delete stage_type", "rename stage/done finished")
        self.assertEqual(self.results(), {"made": 3, "last": 31.5})

    def test_select_decides_who_meets(self):
        self.new("add model / name=a", "transition a ready done 'after 1s token!1'",
                 "add model / name=b", "transition b ready done 'after 1s token!2'",
                 "add model / name=taker", "transition taker empty full token?got", "transition taker full - token?",
                 "add result / name=got expression=taker.got")
        self.assertEqual(self.results(), {"got": 1})
        self.edit("select earlier b")
        self.assertEqual(self.results(), {"got": 2})

    def test_a_holder_talks_to_its_model(self):
        self.new("add model / name=boss", "add model boss name=crew", "add model crew name=hand",
                 "transition boss start wait 'after 2s / out.order = 20'", "transition boss wait end report?answer",
                 "transition hand - - 'order? / out.report = value + 1'",
                 "link boss.order hand.order", "link hand.report boss.report",
                 "add result / name=answer expression=boss.answer")
        self.assertEqual(self.results(), {"answer": 21})
        self.edit("define crew", "instance crew_type / name=spare")
        self.assertEqual(self.results(), {"answer": 21})

    def test_breakpoints_toggle(self):
        self.new("add model / name=m", "transition m a b", "breakpoint m/b", "breakpoint m/transition[1]",
                 "breakpoint m/b")
        self.assertEqual([sorted(each.attrib) for each in ElementTree.parse(self.path).iter("breakpoint")],
                         [["id", "transition"]])

    def test_refusals(self):
        self.new(*LINE)
        for line, message in [("instance stage_type stage_type", "cannot contain itself"),
                              ("reparent stage_type stage", "cannot contain itself"),
                              ("reparent stage sink", "is an instance"),
                              ("set sink instance-of=source", "is not a definition"),
                              ("parameters stage dealy=2", "has no parameter “dealy”"),
                              ("replicate many sink", "is no count"),
                              ("label sink/transition[1] 'after 1s done?'", "cannot have a delay"),
                              ("breakpoint sink", "is not a state or a transition")]:
            with self.subTest(line):
                self.assertIn(message, self.edit(line, status=1))


if __name__ == "__main__":
    main()
