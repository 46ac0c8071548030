"""glTF export, judged by the Khronos validator and by assimp."""

import json
import math
import os
import resource
import shutil
import signal
import subprocess
import unittest

from gltf_player import Player, locate, read_chunks
from harness import CLI, CORPUS, EXAMPLES, SOURCE, Case, cli_json, main, needs_shared, run_cli
from robots import ARM

ATM = EXAMPLES / "atm-log.orrery"
SAMPLES = SOURCE / "tests" / "samples" / "version-1"
MODULES = SOURCE / "build" / "node" / "node_modules"
AWKWARD_NAME = '=4 "a\\b" & <ñ> \'雪\''

# The cart waits until 1 s, glides until 5 s, and jumps back at 6 s. The crate is there from 2 s to 4 s.
YARD = """<orrery version="1">
  <playback names="false" couplings="false"/>
  <camera name="front" target="1 2 0.5" heading="15" pitch="35" distance="24"/>
  <camera name="chase" distance="6" follow="cart" offset="0 0 0"/>
  <model name="cart" id="cart" position="-4 0 0" size="1 1 1" shape="sphere">
    <state name="waiting" id="waiting" color="#d02020"/>
    <state name="going" id="going" color="#2020d0"/>
    <state name="there" id="there" color="#20c020"/>
    <state name="back" id="back" color="#d02020"/>
    <transition from="waiting" to="going" after="1" action="glide(self, (4, 0, 0), 4)"/>
    <transition from="going" to="there" after="4"/>
    <transition from="there" to="back" after="1" action="position = (-4, 0, 0)"/>
  </model>
  <model name="crate" definition="true" position="0 3 0" rotation="0 0 90" size="1 2 3" color="#d020d0">
    <state name="new" id="new"/>
    <transition from="new" to="new" after="2" action="destroy(self)"/>
  </model>
  <model name="maker" shape="none">
    <state name="idle" id="idle"/>
    <state name="done" id="done"/>
    <transition from="idle" to="done" after="2" action="create(crate)"/>
  </model>
  <model name="floor" size="9 9 1" shape="plane"/>
  <model name="mat" size="2 2 1" shape="plane"/>
</orrery>"""

needs_validator = unittest.skipUnless(shutil.which("node") and (MODULES / "gltf-validator").is_dir(),
                                      "it needs node and npm's gltf-validator, which ./dev test installs")
needs_assimp = unittest.skipUnless(shutil.which("assimp"), "it needs assimp")


class Gltf(Case):
    def export(self, *arguments):
        path = self.folder / f"scene{len(list(self.folder.iterdir()))}.glb"
        self.notes = run_cli("export", *arguments, "-o", path).stderr
        return path

    def play_yard(self):
        return Player(self.export(self.write("yard.orrery", YARD), "--from", "0", "--until", "8s"))

    def assert_valid(self, scenes):
        paths = [self.export(*scene) for scene in scenes]
        said = subprocess.run(["node", SOURCE / "tests" / "support" / "validate-gltf.js", *paths], check=True,
                              capture_output=True, env={**os.environ, "NODE_PATH": str(MODULES)})
        for scene, faults in zip(scenes, json.loads(said.stdout), strict=True):
            self.assertEqual(faults, [], scene)

    @needs_validator
    def test_examples_are_valid(self):
        self.assert_valid([[path, "--from", "0", "--until", "3s"] for path in sorted(EXAMPLES.glob("*.orrery"))])

    @needs_validator
    def test_odd_scenes_are_valid(self):
        self.assert_valid([
            [ATM, "--at", "4s"],
            [ATM, "--from", "0", "--until", "end", "--set", "auth.name=two\nlines\x01"],
            [self.write("empty.orrery", "<orrery/>"), "--from", "0", "--until", "1s"],
            [self.write("yard.orrery", YARD), "--from", "0", "--until", "8s"],
            [SAMPLES / "cameras.orrery", "--at", "0", "--camera", "plan"],
            *([SAMPLES / f"{name}.orrery", "--from", "0", "--until", "end"] for name in ("shapes", "scene", "cells")),
        ])

    @needs_shared
    @needs_validator
    def test_logs_are_valid(self):
        logs = [next((CORPUS / case).rglob("*.[lL][oO][gG]")) for case in ("airport", "heat-3d", "life", "smog")]
        self.assert_valid([[log, "--from", "0", "--until", "end"] for log in logs])

    @needs_assimp
    def test_positions_match_state(self):
        for name, start, end in ("robot-cell", 1, 13), ("factory", 0, 25), ("biped", 0, 2), ("drop", 0, 4):
            document = EXAMPLES / f"{name}.orrery"
            player = Player(self.export(document, "--from", f"{start}s", "--until", f"{end}s"))
            for ms in (round(share * (end - start) * 1000) for share in (0, 0.237, 0.618, 1)):
                with self.subTest(name=name, ms=ms):
                    found = player.locate_models(ms / 1000)
                    models = cli_json("state", document, "--at", f"{start * 1000 + ms}ms")["models"]
                    self.assertEqual(set(found), {model["path"] for model in models})
                    for model in models:
                        self.assertLess(math.dist(found[model["path"]], model["position"]), 0.001, model["path"])

    @needs_assimp
    def test_states_and_lives(self):
        player = self.play_yard()
        for seconds, x, color in [(0, -4, "#d02020"), (0.99, -4, "#d02020"), (1, -4, "#2020d0"), (3, 0, "#2020d0"),
                                  (5.99, 4, "#20c020"), (6, -4, "#d02020"), (8, -4, "#d02020")]:
            self.assertAlmostEqual(player.locate_models(seconds)["cart"][0], x, 3)
            self.assertEqual(player.list_colors(seconds, "cart"), [color])
        self.assertEqual([player.list_colors(seconds, "crate#1") for seconds in (0, 1.99, 2, 3.99, 4, 8)],
                         [[], [], ["#d020d0"], ["#d020d0"], [], []])
        self.assertEqual(player.scene["animations"][0]["duration"], 8 * player.rate)

    @needs_assimp
    def test_many_shades_are_kept_nearly(self):
        lamp = self.write("lamp.orrery", '<orrery><model name="lamp" shape="box">'
                                         '<binding expression="time" high="40"/></model></orrery>')
        player = Player(self.export(lamp, "--from", "0", "--until", "40s"))
        self.assertRegex(self.notes, "coarser steps: lamp")
        for seconds in 0, 7, 19, 40:
            [shown] = player.list_colors(seconds, "lamp")
            [true] = Player(self.export(lamp, "--at", f"{seconds}s")).list_colors(0, "lamp")
            self.assertLess(math.dist(bytes.fromhex(shown[1:]), bytes.fromhex(true[1:])), 7)

    def measure(self, player, seconds, model):
        points = [locate(matrix, vertices[i:i + 3]) for node, matrix, path in player.walk(seconds) if path == model
                  for mesh in node.get("meshes", []) for vertices in [player.scene["meshes"][mesh]["vertices"]]
                  for i in range(0, len(vertices), 3)]
        return [round(pick(axis), 4) for pick in (min, max) for axis in zip(*points)]

    @needs_assimp
    def test_shapes_stand_upright(self):
        player = self.play_yard()
        self.assertEqual(self.measure(player, 3, "crate#1"), [-1, 2.5, 0, 1, 3.5, 3])
        self.assertTrue(0 < self.measure(player, 0, "floor")[2] < self.measure(player, 0, "mat")[2] <= 0.008)

    @needs_assimp
    def test_cameras_look_at_their_targets(self):
        cameras = {node["name"]: matrix for node, matrix, _ in self.play_yard().walk(3)}
        self.assertLess(math.dist(locate(cameras["front"], (0, 0, -24)), (1, 2, 0.5)), 0.001)
        self.assertLess(math.dist(locate(cameras["chase"], (0, 0, -6)), (0, 0, 0.5)), 0.002)
        self.assertAlmostEqual(locate(cameras["front"], (0, 1, -24))[2], 0.5 + math.cos(math.radians(35)), 3)

    def test_names_stay_text_and_differ(self):
        nodes = read_chunks(self.export(ATM, "--at", "0", "--set", f"auth.name={AWKWARD_NAME}", "--set",
                                        "pinver.name=Camera", "--set", "cardreader.name=Camera"))[0]["nodes"]
        names = [node["name"] for node in nodes if "name" in node]
        self.assertEqual(len(names), len(set(names)))
        self.assertLessEqual({"Camera", "Camera (2)", "Camera (3)"}, set(names))
        self.assertLessEqual({AWKWARD_NAME, "Camera"}, {node["name"] for node in nodes if "extras" in node})

    def test_textures_are_held_once(self):
        scene, buffer = read_chunks(self.export(SAMPLES / "shapes.orrery", "--at", "0"))
        views = [scene["bufferViews"][image["bufferView"]] for image in scene["images"]]
        files = [buffer[view["byteOffset"]:][:view["byteLength"]] for view in views]
        self.assertEqual(len(files), len(set(files)))
        self.assertTrue(all(file.startswith(b"\x89PNG") for file in files))

    def test_losses_are_listed(self):
        self.export(EXAMPLES / "bouncing-ball-log.orrery", "--at", "0")
        self.assertRegex(self.notes, "(?s)Shadows.*Labels.*Legends.*court")
        self.export(self.write("yard.orrery", YARD), "--at", "0")
        self.assertNotRegex(self.notes, "Labels|Legends")

    def test_size_follows_motion_and_tolerance(self):
        yard = self.write("yard.orrery", YARD)
        short, long = (self.export(yard, "--from", "0", "--until", end).stat().st_size for end in ("8s", "800s"))
        self.assertLess(long, short + 100)
        fine, coarse = (len(read_chunks(self.export(EXAMPLES / "drop.orrery", "--from", "0", "--until", "6s",
                                                    "--tolerance", tolerance))[1]) for tolerance in ("0.00001", "0.01"))
        self.assertGreater(fine, coarse + 20000)

    def test_speed_and_the_report(self):
        yard, path = self.write("yard.orrery", YARD), self.folder / "quick.glb"
        report = cli_json("export", yard, "--until", "8s", "--speed", "4", "--tolerance", "2cm", "-o", path)
        scene = read_chunks(path)[0]
        ends = [scene["accessors"][sampler["input"]]["max"][0] for sampler in scene["animations"][0]["samplers"]]
        self.assertEqual((report["duration"], report["tolerance"], max(ends)), (2, 0.02, 2))
        self.assertIn(1.5, ends)  # the cart's jump at 6 s

    def test_even_motion_is_reported_as_two_keys(self):
        table = self.write("car.csv", "t,x\n" + "".join(f"{i},{2 * i}\n" for i in range(9)))
        report = cli_json("export", table, "--until", "end", "-o", self.folder / "car.glb")
        self.assertEqual((report["keyframes"], report["tolerance"], report["duration"]), (2, 0.001, 8))

    @needs_assimp
    def test_a_table_drives_a_bundled_robot_in_real_time(self):
        bundle = self.folder / "bot.orrpack"
        files = [self.write("bot.urdf", ARM), self.write("joints.csv", "time,shoulder,elbow\n0,0,0\n2,1.5,-0.5\n")]
        run_cli("export", files[0], "--set", f"log.path={files[1]}", "-o", bundle)
        for file in files:
            file.unlink()
        player = Player(self.export(bundle, "--until", "end"))
        for seconds in 0, 0.7, 2:
            a, b = 0.75 * seconds, math.pi / 2 + 0.5 * seconds
            self.assertLess(math.dist(player.locate_models(seconds)["bot/base/upper/fore/tool0"],
                                      (math.cos(a) + math.cos(b), math.sin(a) + math.sin(b), 0.5)), 0.001)

    @needs_assimp
    def test_a_beam_is_a_rod_between_two_lamps(self):
        gate = self.write("gate.orrery", '<orrery><model name="gate" collider="beam" size="0.1 2 0.1"/></orrery>')
        player = Player(self.export(gate, "--at", "0"))
        self.assertEqual(len(player.list_colors(0, "gate")), 3)
        self.assertEqual(self.measure(player, 0, "gate")[1::3], [-1, 1])

    def test_failure_keeps_the_old_file(self):
        def limit_files():
            signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
            resource.setrlimit(resource.RLIMIT_FSIZE, (20000, 20000))

        path = self.write("old.glb", "old")
        for document in ATM, EXAMPLES / "biped.orrery":
            result = subprocess.run([CLI, "export", document, "--from", "0", "--until", "9s", "-o", path], check=False,
                                    preexec_fn=limit_files, capture_output=True, encoding="utf-8")
            self.assertNotEqual(result.returncode, 0)
            self.assertIn("too large", result.stderr)
            self.assertEqual([(file.name, file.read_text()) for file in self.folder.iterdir()], [("old.glb", "old")])


if __name__ == "__main__":
    main()
