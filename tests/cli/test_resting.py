"""Resting and gripping raise no alarm, strikes do, and the run, the search and the scene agree."""

import json

from harness import Case, cli_json, main, run_cli

FLOOR = '<model name="floor" shape="{}" position="0 0 {}" size="20 20 1" collides="true"/>'
SLAB, SHEET = FLOOR.format("box", -1), FLOOR.format("plane", 0)


def model(name, rest, inside=""):
    return f'<model name="{name}" collides="true" {rest}>{inside}</model>'


def steps(*actions):
    """One each second, from the start."""
    return "".join(f'<state name="s{i}" id="s{i}"/>' for i in range(len(actions) + 1)) + "".join(
        f'<transition from="s{i}" to="s{i + 1}" after="{min(i, 1)}" action="{action}"/>'
        for i, action in enumerate(actions))


def gripper(machine):
    """Its fingers are 0.5 m from the part."""
    return model("part", 'size="1 1 1"') + model("hand", 'shape="none"', machine + "".join(
        f'<model name="{name}" position="{side * 1.1} 0 0" size="0.2 1 1">'
        f'<joint name="j" kind="prismatic" axis="{-side} 0 0"/>'
        '<flow of="j" rate="parent.v"/></model>' for name, side in (("left", -1), ("right", 1))))


class Resting(Case):
    def check(self, elements, *times):
        """The alarms are at those times."""
        path = self.write("a.orrery", f'<orrery version="1"><simulation until="5"/>{elements}</orrery>')
        self.assertEqual(cli_json("run", path)["collisions"], len(times))
        stopped = json.loads(run_cli("run", path, "--stop-at-contact", "--json", status=int(bool(times))).stdout)
        found = cli_json("collisions", path, status=3 if times else 0)["collisions"]
        self.assertEqual(len(found), len(times))
        for collision, time in zip(found, times):
            self.assertAlmostEqual(collision["begin_s"], time, delta=1e-6)
        if times:
            self.assertAlmostEqual(stopped["time_s"], times[0], delta=1e-6)
            self.assertTrue(cli_json("state", path, "--at", f"{found[0]['begin_s']:.9f}s")["contacts"])
        for time in (time for time in range(5) if not times or time < times[0]):
            self.assertFalse(cli_json("state", path, "--at", f"{time}s").get("contacts"), time)

    def test_standing_and_sliding(self):
        for floor in SLAB, SHEET:
            self.check(floor + "".join(
                model(shape, f'shape="{shape}" position="0 {2 * i - 6} 0"', '<flow of="position.x" rate="1"/>')
                for i, shape in enumerate(("box", "sphere", "cylinder", "wedge", "torus", "cone"))))

    def test_overlap_at_the_start(self):
        for floor in SLAB, SHEET:
            self.check(floor + model("crate", 'position="0 0 -0.001"', steps("")), 0)

    def test_pushed_into_what_it_rests_on(self):
        self.check(SLAB + model("crate", "", steps("", "glide(self, (0, 0, -0.5), 1)")), 1.0002)

    def test_wall_of_the_floor_that_it_slides_on(self):
        room = model("room", 'shape="none"',
                     SLAB.replace('collides="true"', "") + '<model name="wall" position="3 0 0"/>')
        self.check(room + model("crate", "", '<flow of="position.x" rate="1"/>'), 2)

    def test_setting_down(self):
        for depth, alarms in (0, ()), (0.25, (0.8,)):
            self.check(SLAB + model("part", 'position="0 0 1"') + model("hand", 'position="0 0 2"', steps(
                f"attach(scene.part, self); glide(self, (0, 0, {1 - depth}), 1)", "", "attach(scene.part, scene.floor)",
                "glide(self, (0, 0, 3), 1)")), *alarms)

    def test_gripping(self):
        speed = '<variable name="v" type="real" initial="0.5"/>'
        self.check(gripper(speed + steps("", "v = 0; attach(scene.part, self)")))
        self.check(gripper(speed + steps("", "v = 0", "attach(scene.part, self)")))
        self.check(gripper(speed + '<transition on="contact" action="v = 0; attach(value.other, self)"/>'))
        self.check(gripper(speed + '<transition on="contact" action="v = 0"/>' +
                           steps("", "", "attach(scene.part, self)")), 1, 1)

    def test_child_moved_through_a_variable(self):
        for initial, action in ("puck", ""), ("self", "it = puck; "):
            self.check(model("room", 'shape="none"', f'<variable name="it" type="model" initial="{initial}"/>' +
                             steps(action + "glide(it, (0, 0, 0), 4)") +
                             '<model name="wall"/><model name="shelf"/><model name="puck" position="4 0 0"/>'), 3)


main()
