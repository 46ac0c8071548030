"""The examples drop, biped and runner against their closed forms."""

import math
import xml.etree.ElementTree as ElementTree

from harness import EXAMPLES, Case, cli_json, main, run_cli

ANKLE_HEIGHT = 0.07


def settings(parameters):
    return [word for name, value in parameters.items() for word in ("--set", f"{name}={value}")]


def results(example, seconds, **parameters):
    return cli_json("run", EXAMPLES / f"{example}.orrery", "--until", f"{seconds}s", *settings(parameters))["results"]


def frame(example, seconds, **parameters):
    """Its models, by their paths."""
    state = cli_json("state", EXAMPLES / f"{example}.orrery", "--at", f"{seconds:.6f}s", *settings(parameters))
    return {model["path"]: model for model in state["models"]}


def refusal(example, **parameters):
    return run_cli("run", EXAMPLES / f"{example}.orrery", "--until", "1s", *settings(parameters), status=1).stderr


def impacts(height, restitution, until):
    """How many there are, and when the latest is."""
    speed = math.sqrt(2 * 9.81 * height)
    count, latest, time = 0, 0.0, speed / 9.81
    while time <= until:
        count, latest, speed = count + 1, time, speed * restitution
        if speed < 0.001:
            break
        time += 2 * speed / 9.81
    return count, latest


class Drop(Case):
    def test_bounces_match_the_closed_form(self):
        for case in [(2, 0.8, 0.5), (2, 0.8, 3), (2, 0.8, 60), (10, 0.5, 60), (0.01, 0.9, 60), (3, 0, 5), (0, 0.5, 1),
                     (1, 0.99, 200), (1.5, 0.999, 2000), (1, 1, 500), (4.905, 1, 100), (1000, 0.7, 200)]:
            with self.subTest(case):
                found = results("drop", case[2], height=case[0], restitution=case[1])
                count, latest = impacts(*case)
                self.assertEqual(found["bounces"], count)
                self.assertAlmostEqual(found["last_bounce_s"], latest, delta=1e-8)

    def test_falls_and_rests(self):
        self.assertAlmostEqual(frame("drop", 0.5, height=5)["ball"]["position"][2], 5 - 9.81 / 8, places=6)
        ball = frame("drop", 30)["ball"]
        self.assertEqual((ball["state"], ball["position"]), ("resting", [0, 0, 0]))

    def test_refusals(self):
        self.assertIn("restitution", refusal("drop", restitution=1.1))
        self.assertIn("height", refusal("drop", height=-1))


class Gaits(Case):
    def check_gait(self, example, root, period, duty_factor, stroke, slip=1e-4, **others):
        """Looks at one cycle, and returns how many feet were down at each look."""
        speed, planted, feet_down = stroke / (duty_factor * period), {}, []
        for step in range(10):
            time = period * (3.03 + step / 10)
            models = frame(example, time, period=period, duty_factor=duty_factor, stroke=stroke, **others)
            self.assertAlmostEqual(models[f"{root}/body/trunk"]["position"][0], speed * time, delta=1e-4)
            feet_down.append(0)
            for side, phase in ("left", 0), ("right", 0.5):
                cycle, share = divmod(time / period + phase, 1)
                foot = models[f"{root}/body/{side}/lower leg/foot"]["position"]
                state = models[f"{root}/body/{side}"]["state"]
                self.assertEqual(state, "support" if share < duty_factor else "transfer")
                self.assertGreater(foot[2], ANKLE_HEIGHT - slip)
                if share < duty_factor:
                    feet_down[-1] += 1
                    self.assertLess(math.dist(foot, planted.setdefault((side, cycle), foot)), slip)
                    self.assertAlmostEqual(foot[2], ANKLE_HEIGHT, delta=slip)
                    self.assertAlmostEqual(foot[0], speed * period * (cycle - phase) + stroke / 2, delta=slip)
        return feet_down

    def test_walking(self):
        self.assertEqual(set(self.check_gait("biped", "walker", 1.2, 0.6, 0.72)), {1, 2})
        self.assertEqual(set(self.check_gait("biped", "walker", 0.8, 0.5, 1.1)), {1})

    def test_walking_on_springs(self):
        self.assertEqual(set(self.check_gait("biped", "walker", 1.2, 0.6, 0.72, slip=5e-3, dynamic="true")), {1, 2})
        foot = "walker/body/right/lower leg/foot"
        sprung, plain = (frame("biped", 0.2, dynamic=choice)[foot] for choice in ("true", "false"))
        self.assertGreater(math.dist(sprung["position"], plain["position"]), 1e-3)

    def test_running(self):
        self.assertEqual(set(self.check_gait("runner", "runner", 0.72, 0.3, 0.6)), {0, 1})

    def test_any_sensible_walk(self):
        for period, duty_factor, stroke in [(1, 0.5, 1.25), (0.3, 0.75, 0.2), (5, 0.9, 1.3), (1, 1, 0.5),
                                            (2, 0.999, 0), (1, 0.55, 0.05)]:
            for dynamic in "false", "true":
                with self.subTest((period, duty_factor, stroke, dynamic)):
                    found = results("biped", 5.95 * period, period=period, duty_factor=duty_factor, stroke=stroke,
                                    dynamic=dynamic)
                    self.assertAlmostEqual(found["distance"], 5.95 * stroke / duty_factor, places=6)
                    self.assertEqual(found["steps"], 12 if duty_factor < 0.95 else 11)

    def test_refusals(self):
        self.assertIn("duty factor", refusal("biped", duty_factor=0.49))
        self.assertIn("duty factor", refusal("biped", duty_factor=1.01))
        self.assertIn("unreachable", refusal("biped", stroke=2))
        self.assertIn("period", refusal("biped", period=0))
        self.assertIn("duty factor", refusal("runner", duty_factor=0.6))

    def test_the_runner_has_the_walkers_legs(self):
        def leg(example):
            definition = ElementTree.parse(EXAMPLES / f"{example}.orrery").find("model[@name='leg']")
            assert definition is not None
            return [(part.tag, {**part.attrib, "color": ""}) for part in definition.iter()]

        self.assertEqual(leg("runner"), leg("biped"))


if __name__ == "__main__":
    main()
