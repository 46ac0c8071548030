"""The command why, against chains that were worked out by hand."""

from harness import EXAMPLES, Case, cli_json, main, run_cli

SHOP = """<orrery>
  <coupling from="bell" from-port="ring" to="shop" to-port="door"/>
  <model name="bell" id="bell"><port name="ring" direction="output"/>
    <transition after="2s" action="out.ring = 1"/></model>
  <model name="owner"><variable name="open" type="boolean"/>
    <state name="away" id="away"/><state name="here" id="here"/>
    <transition from="away" to="here" after="5s" action="open = true"/></model>
  <model name="shop" id="shop"><port name="door" direction="input"/>
    <coupling from="shop" from-port="door" to="clerk" to-port="call"/>
    <model name="clerk" id="clerk"><port name="call" direction="input"/><variable name="calls"/>
      <state name="idle" id="idle"/><state name="called" id="called"/><state name="serving" id="serving"/>
      <transition from="idle" to="called" on="input" port="call" action="calls += 1"/>
      <transition from="called" to="serving" guard="scene.owner.open"/>
    </model>
  </model>
</orrery>"""

CRASH = """<orrery>
  <model name="wall" position="3 0 0" collides="true"/>
  <model name="cart" collides="true"><variable name="speed" type="real"/>
    <state name="parked" id="parked"/><state name="rolling" id="rolling"/><state name="hit" id="hit"/>
    <flow of="position.x" rate="speed"/>
    <transition from="parked" to="rolling" after="1s" action="speed = 1"/>
    <transition from="rolling" to="hit" on="contact"/></model>
  <model name="eye" position="0 5 0"><state name="dark" id="dark"/><state name="lit" id="lit"/>
    <transition from="dark" to="lit" guard="scene.cart.position.x >= 0.5"/></model>
</orrery>"""

MAKER = """<orrery>
  <model name="part" definition="true"><state name="new" id="new"/><state name="old" id="old"/>
    <transition from="new" to="old" after="1s"/><transition from="old" after="0.5s" action="destroy(self)"/></model>
  <model name="maker"><transition after="2s" action="create(part)"/></model>
</orrery>"""

FUSE = """<orrery>
  <coupling from="match" from-port="flame" to="fuse" to-port="light"/>
  <coupling from="fuse" from-port="tip" to="bomb" to-port="spark"/>
  <model name="match" id="match"><port name="flame" direction="output"/>
    <state name="cold" id="cold"/><state name="struck" id="struck"/>
    <transition from="cold" to="struck" after="1s" action="out.flame = 1"/></model>
  <cell-space name="fuse" id="fuse" dimensions="1, 3" neighbours="(0,-1) (0,0) (0,1)" rules="burn">
    <port name="light" direction="input"/><port name="tip" direction="output"/>
    <cell-rules name="burn" id="burn">
      rule : 1 100 { (0,-1) = 1 }
      rule : { (0,0) } 100 { t }
    </cell-rules>
    <cell-values at="(0,0)" values="0 0 0"/>
    <cell-link port="light" cell="(0,0)"/><cell-link port="tip" cell="(0,2)" cell-port="out"/>
  </cell-space>
  <model name="bomb" id="bomb"><port name="spark" direction="input"/>
    <state name="whole" id="whole"/><state name="gone" id="gone"/>
    <transition from="whole" to="gone" on="input" port="spark" guard="value == 1"/></model>
</orrery>"""


def ask(path, model, at, *options):
    return cli_json("why", path, "--model", model, "--at", at, *options)


def outline(answer):
    """Each step of the main line as its second, its model and what set it off."""
    return [(step["time"][6:12], step["model"],
             next((cause["kind"] for cause in step["causes"] if cause["main"]), None))
            for step in answer["chain"]]


class Why(Case):
    def test_guards_messages_and_delays(self):
        path = self.write("shop.orrery", SHOP)
        answer = ask(path, "clerk", "9s")
        self.assertEqual(outline(answer), [("05:000", "shop/clerk", "value"), ("05:000", "owner", "delay"),
                                           ("00:000", "owner", None)])
        self.assertEqual((answer["complete"], answer["inferred"]), (True, False))
        self.assertEqual(answer["chain"][0]["causes"][1]["step"]["time"], "00:00:02:000")
        self.assertEqual(outline(ask(path, "shop/clerk", "9s", "--value", "calls")),
                         [("02:000", "shop/clerk", "message"), ("02:000", "bell", "delay"), ("00:000", "bell", None)])
        self.assertEqual([step[0] for step in outline(ask(path, "clerk", "7s", "--value", "in.call"))],
                         ["06:000", "04:000", "02:000", "00:000"])
        self.assertIn("It got 1 on “call”, which “bell” sent on “ring”",
                      run_cli("why", path, "--model", "clerk", "--at", "3s").stdout)

    def test_a_wait_on_a_channel_starts_at_the_last_meeting(self):
        path = self.write("post.orrery", '<orrery version="1"><channel name="c" id="c"/>'
                          '<model name="a"><transition on="send" channel="c" after="2s"/></model>'
                          '<model name="b"><transition on="receive" channel="c"/></model></orrery>')
        causes = [cause["text"] for cause in ask(path, "b", "7s")["chain"][0]["causes"]]
        self.assertIn("It had waited for 2 s", causes)

    def test_a_recording_is_exact(self):
        path, recording = self.write("shop.orrery", SHOP), self.folder / "shop.orrun"
        run_cli("export", path, "-o", recording, "--until", "9s")
        self.assertEqual(ask(recording, "clerk", "9s"), ask(path, "clerk", "9s"))

    def test_contacts_and_thresholds(self):
        path = self.write("crash.orrery", CRASH)
        hit = outline(ask(path, "cart", "5s"))
        self.assertEqual([step[2] for step in hit], ["contact", "motion", "delay", None])
        self.assertEqual(hit[2][:2], ("01:000", "cart"))
        self.assertEqual(outline(ask(path, "eye", "5s"))[:2],
                         [("01:500", "eye", "motion"), ("01:000", "cart", "delay")])

    def test_a_place_that_is_used_again(self):
        self.assertEqual(outline(ask(self.write("maker.orrery", MAKER), "part#2", "5.2s"))[:4],
                         [("05:000", "part#2", "delay"), ("04:000", "part#2", "made"), ("04:000", "maker", "delay"),
                          ("02:000", "maker", "delay")])

    def test_through_cells_and_links(self):
        path = self.write("fuse.orrery", FUSE)
        answer = ask(path, "bomb", "5s")
        self.assertEqual([step[1] for step in outline(answer)],
                         ["bomb", "fuse(0,2)", "fuse(0,1)", "fuse(0,0)", "fuse", "match", "match"])
        self.assertFalse(answer["inferred"])
        middle = ask(path, "fuse(0,1)", "5s")["chain"][0]
        self.assertIn("rule 1 of “burn”", middle["text"])
        self.assertEqual([cause["text"] for cause in middle["causes"]], ["It saw (0,-1) = 1, at “fuse(0,0)”"])

    def test_logs_are_inferred(self):
        answer = ask(EXAMPLES / "atm-log.orrery", "userface", "end")
        self.assertTrue(answer["inferred"])
        self.assertEqual(answer["chain"][0]["kind"], "rule")
        self.assertEqual([step[:2] for step in outline(answer)[1:4]],
                         [("53:000", "userface"), ("49:500", "userface"), ("49:500", "pinver")])
        self.assertEqual(outline(answer)[-1][2], "outside")

    def test_a_log_has_the_rules_of_its_model(self):
        log = EXAMPLES / "bouncing-ball" / "bouncing-ball.log"
        space = next(model["path"] for model in cli_json("state", log, "--at", "1s")["models"]
                     if "checksum" in model["values"])
        step = ask(log, space, "1s")["chain"][0]
        self.assertIn("by rule", step["text"])
        self.assertTrue(step["inferred"])
        self.assertIn("cause", cli_json("cell", log, "--cell", step["model"], "--at", "1s"))
        self.assertNotIn("by rule", ask(log, space, "1s", "--ma", "none")["chain"][0]["text"])

    def test_bad_questions(self):
        path = self.write("shop.orrery", SHOP)
        self.assertIn("--model", run_cli("why", path, "--at", "1s", status=2).stderr)
        self.assertIn("no model “cook”", run_cli("why", path, "--model", "cook", "--at", "1s", status=1).stderr)
        self.assertIn("no variable or port “tips”",
                      run_cli("why", path, "--model", "clerk", "--value", "tips", "--at", "1s", status=1).stderr)


if __name__ == "__main__":
    main()
