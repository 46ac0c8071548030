"""The library's robot, gripper, pusher, sensor and vehicle, and taught poses."""

import math
import unittest
from xml.etree import ElementTree

from harness import SHARED, Case, cli_json, main, run_cli
from robots import ARM

FEED = ["component source / interval=1", "append conveyor source length=1"]
CELL = [*FEED, "append robot_type conveyor"]
TENTH = 1e-4
KR16 = SHARED / "urdf/kuka_kr16_support/urdf/kr16_2.urdf"


class Handling(Case):
    def setUp(self):
        super().setUp()
        self.path = self.folder / "cell.orrery"

    def new(self, *lines):
        run_cli("new", "-o", self.path, *(f"--do={line}" for line in lines))

    def edit(self, *lines, status=0):
        return run_cli("edit", self.path, *(f"--do={line}" for line in lines), status=status).stderr

    def look(self, seconds, path=None):
        """The models by the ends of their paths."""
        models = cli_json("state", path or self.path, "--at", f"{seconds:.9f}s")["models"]
        return {each["path"].rpartition("/")[2]: each for each in models}

    def record(self, seconds):
        recording = self.folder / "run.orrun"
        run_cli("export", self.path, "--until", f"{seconds}s", "-o", recording)
        return recording

    def place(self, model, point):
        return [a + b for a, b in zip(self.look(0)[model]["position"], point)]

    def assert_near(self, a, b):
        self.assertLess(math.dist(a, b), TENTH, (a, b))

    def find_change(self, recording, has_happened, low, high):
        """The models just before and just after it."""
        while high - low > 1e-6:
            middle = (low + high) / 2
            low, high = (low, middle) if has_happened(self.look(middle, recording)) else (middle, high)
        return self.look(low, recording), self.look(high, recording)

    def test_a_part_is_gripped_and_released_without_a_jump(self):
        self.new(*CELL, "set source limit=1")
        pick, drop = self.place("robot", (-1, -0.7, 0.8)), self.place("robot", (0.6, -1.1, 0.9))
        self.edit("move-pose pick {} {} 1.05 robot".format(*pick), "move-pose drop {} {} 1.15 robot".format(*drop))
        run = self.record(7.1)

        before, after = self.find_change(run, lambda models: models["gripper"]["values"]["grips"] > 0, 2, 5)
        self.assertEqual(("gripper" in before["part#1"]["path"], "gripper" in after["part#1"]["path"]), (False, True))
        for models in before, after:
            self.assert_near(models["part#1"]["position"], pick)
        self.assert_near(after["gripper"]["position"], [*pick[:2], 0.8 + 0.25 + 0.12])

        before, after = self.find_change(run, lambda models: "gripper" not in models["part#1"]["path"], 5, 7)
        self.assertIn("gripper", before["part#1"]["path"])
        for models in before, after, self.look(7.1, run):
            self.assert_near(models["part#1"]["position"], drop)

    def test_nothing_is_lost_behind_a_slow_server(self):
        self.new(*CELL, "append sensor robot", "append vehicle_type sensor", "append pusher vehicle",
                 "append server pusher service_time=40", "append sink server", "append sink pusher",
                 "set source limit=12", "set pusher condition=false")
        models = self.look(100)
        self.assertEqual(models["robot"]["state"], "blocked")
        self.assertEqual(models["source"]["values"]["made"],
                         sum(name.startswith("part#") for name in models) + models["sink"]["values"]["received"])
        self.edit("set pusher condition=chance(0.5)")
        values = {name: each["values"] for name, each in self.look(700).items()}
        self.assertEqual([values["robot"]["moved"], values["sensor"]["seen"], values["vehicle"]["carried"]], [12] * 3)
        self.assertEqual([values["sink"]["received"], values["sink2"]["received"]],
                         [values["pusher"]["passed"], 12 - values["pusher"]["passed"]])
        self.assertAlmostEqual(values["vehicle"]["driven"], 24 * (2.1 + math.sqrt(2)))

    def test_only_a_fence_raises_an_alarm(self):
        self.new(*CELL, "append sink robot", "set part collides=true", "set source interval=6")
        self.assertEqual(cli_json("run", self.path, "--until", "30s")["collisions"], 0)
        self.edit("add model / name=fence shape=box 'size=0.002 1 2' collides=true",
                  "set fence 'position={} {} 0'".format(*self.place("robot", (0, -1.3))))
        stopped = run_cli("run", self.path, "--until", "30s", "--stop-at-contact", status=1)
        self.assertIn("“fence” and “part#1” collide", stopped.stderr)

    def test_a_gripper_obeys_its_inputs(self):
        self.new("component gripper_type /", "add model / name=crate shape=box 'position=3 1 0'",
                 "add model / name=boss shape=none", "transition boss a b after 1s / out.take = scene.crate",
                 "transition boss b c after 1s / glide(scene.gripper, scene.gripper.position + (0, 2, 1), 2s)",
                 "transition boss c d after 1s / out.leave = 1",
                 "couple boss.take gripper.grip", "couple boss.leave gripper.release")
        self.assert_near(self.look(1.5)["crate"]["position"], [3, 1, 0])
        self.assert_near(self.look(5)["crate"]["position"], [3, 2, 0.5])

    def test_each_instance_has_its_own_poses(self):
        self.new("component robot_type /", "component robot_type /")
        goal = self.place("robot2", (1.2, 0.3, 0.9))
        self.edit("move-pose pick {} {} {} robot2".format(*goal), "rename robot_type/pick load")
        models = cli_json("state", self.path, "--at", "9s")["models"]
        first, second = (each["position"] for each in models if each["path"].endswith("/gripper"))
        self.assert_near(first, self.place("robot", (-0.9, -0.9, 1.05 + 0.3 + 0.12)))
        self.assert_near(second, [*goal[:2], 0.9 + 0.3 + 0.12])

        self.edit("move-pose load 40 0 1 robot")
        checked = run_cli("check", self.path)
        self.assertRegex(checked.stdout + checked.stderr, "robot: the pose “load” is out of reach by 3")
        self.assertIn("out of reach", self.edit("go-to load robot", status=1))
        self.assertIn("no pose “lift”", self.edit("go-to lift robot", status=1))

    def test_a_machine_goes_to_a_taught_pose_at_the_joints_speeds(self):
        self.new(f"import {self.write('bot.urdf', ARM)} /", "set shoulder value=60", "set elbow value=-30",
                 "teach there bot", "set shoulder value=0", "set elbow value=0",
                 "transition bot start going / move(arm, there)")
        seconds = math.radians(60) / 0.5 + 0.25
        for time, share in (seconds / 2, 0.5), (seconds, 1):
            models = self.look(time)
            self.assertAlmostEqual(models["upper"]["values"]["shoulder"], 60 * share, 2)
            self.assertAlmostEqual(models["fore"]["values"]["elbow"], -30 * share, 2)
        self.edit("go-to there bot")
        self.assertAlmostEqual(float(ElementTree.parse(self.path).find(".//*[@name='elbow']").get("value")), -30, 2)

    def test_an_arm_that_cannot_reach_down_says_so(self):
        self.new(f"import {self.write('bot.urdf', ARM)} /")
        self.assertIn("teach it", self.edit("make-robot bot"))
        self.assertIn("no machine", self.edit("make-robot bot", status=1))

    @unittest.skipUnless(KR16.exists(), "needs the shared robots")
    def test_an_imported_robot_picks_and_places(self):
        self.new(f"import {KR16} /", "make-robot kuka_kr16_2", *FEED, "connect conveyor kuka_kr16_2",
                 "append sink kuka_kr16_2", "set source limit=3")
        self.assertEqual(self.look(30)["sink"]["values"]["received"], 3)
        self.assertEqual(cli_json("run", self.path, "--until", "30s")["collisions"], 0)


if __name__ == "__main__":
    main()
