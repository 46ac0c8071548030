"""The example robot-cell against its closed form."""

import json
import math
import re
import xml.etree.ElementTree as ElementTree

from harness import EXAMPLES, Case, cli_json, main, run_cli

CELL = EXAMPLES / "robot-cell.orrery"
ROOT = ElementTree.parse(CELL).getroot()
JOINTS = {joint.attrib["name"]: joint.attrib for joint in ROOT.iter("joint") if "kind" not in joint.attrib}
GRIPPER = "robot/turret/upper_arm/elbow/forearm/wrist/flange/gripper"
PICK, OVER_PICK = (0.55, -1.1, 0.7), (0.55, -1.1, 1)


def run(fixture_x, until, *options, **expected):
    return json.loads(run_cli("run", CELL, "--set", f"fixture_x={fixture_x}", "--until", until, "--json", *options,
                              **expected).stdout)


def frame(seconds):
    return {model["path"]: model for model in cli_json("state", CELL, "--at", f"{seconds:.6f}s")["models"]}


def trapezoid(length, speed, acceleration):
    return length / speed + speed / acceleration


def find_home():
    """Where the tip starts, by forward kinematics."""
    turn, shoulder, elbow = (math.radians(float(JOINTS[name]["value"])) for name in ("a1", "a2", "a3"))
    reach = 0.14 + 0.8 * math.sin(shoulder) + 0.82 * math.cos(shoulder + elbow)
    height = 0.8 + 0.8 * math.cos(shoulder) - 0.82 * math.sin(shoulder + elbow) - 0.42
    return reach * math.cos(turn), reach * math.sin(turn), height


# The first part travels 0.25 m to the beam. The arm goes down, closes its fingers and lifts it.
GRIPPED = 0.25 / 0.4 + trapezoid(math.dist(find_home(), PICK), 0.9, 3) + 0.0315 / 0.13
LIFTED = GRIPPED + trapezoid(math.dist(PICK, OVER_PICK), 0.9, 3)
SWING = trapezoid(2.2, 1.4, 2)


def find_gripper(time):
    """Its x and y while it cruises through the first swing."""
    share = (time - LIFTED) / SWING
    return 0.55 + 0.6 * 16 * (share * (1 - share)) ** 2, -1.1 + 1.4 * (time - LIFTED - 0.35)


def find_strike(fixture_x):
    """When the gripper's body, 0.14 by 0.32, first meets the upright, 0.4 by 0.08."""
    for step in range(600_000, 1_500_000):
        x, y = find_gripper(LIFTED + step * 1e-6)
        if abs(x - fixture_x) <= 0.07 + 0.2 and abs(y - 0.1) <= 0.16 + 0.04:
            return LIFTED + step * 1e-6
    return None


class RobotCell(Case):
    def test_it_is_clean_and_as_saved(self):
        self.assertEqual(run_cli("check", CELL, "--strict").stdout, "")
        run_cli("export", CELL, "-o", self.folder / "again.orrery")
        self.assertEqual((self.folder / "again.orrery").read_bytes(), CELL.read_bytes())
        self.assertEqual([float(joint["low"]) < float(joint["high"]) for joint in JOINTS.values()], [True] * 6)

    def test_the_default_is_clear(self):
        results = cli_json("run", CELL, "--until", "2min", "--stop-at-contact")["results"]
        self.assertEqual(results["contacts"], 0)
        self.assertGreater(results["parts_out"], 12)

    def test_the_arm_strikes_where_the_document_says(self):
        noted, = re.findall(r"at ([\d.]+) the arm strikes it", CELL.read_text())
        for fixture_x in float(noted), 1.1, 1.3, 1.41, 1.417:
            with self.subTest(fixture_x):
                report = run(fixture_x, "4s")
                self.assertGreater(report["results"]["contacts"], 0)
                self.assertAlmostEqual(report["results"]["first_strike_s"], find_strike(fixture_x), delta=2e-5)
        report = run(noted, "1min", "--stop-at-contact", status=1)
        self.assertAlmostEqual(report["time_s"], find_strike(float(noted)), delta=2e-5)
        self.assertEqual({report["first_collision"][side] for side in "ab"}, {f"{GRIPPER}/body", "fixture/upright"})

    def test_it_is_clear_from_the_furthest_reach_on(self):
        for fixture_x, strikes in (0.8, True), (1.439, True), (1.441, False), (1.5, False), (3, False):
            with self.subTest(fixture_x):
                self.assertEqual(run(fixture_x, "10s")["results"]["contacts"] > 0, strikes)

    def test_the_part_hangs_below_the_gripper_without_a_jump(self):
        for time in GRIPPED - 1e-4, GRIPPED + 1e-4, LIFTED, LIFTED + 0.9, LIFTED + SWING + 0.3:
            models = frame(time)
            part = next(model for path, model in models.items() if path.endswith("part#1"))["position"]
            x, y, z = models[GRIPPER]["position"]
            self.assertLess(math.dist(part, (x, y, z - 0.26)), 1e-4)
            if time < LIFTED:
                self.assertLess(math.dist(part, PICK), 1e-4)


if __name__ == "__main__":
    main()
