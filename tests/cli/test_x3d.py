"""X3D export, judged by the official schema, by a player of our tests' own and by an independent viewer."""

import base64
import colorsys
import itertools
import math
import resource
import shutil
import signal
import struct
import subprocess
import unittest
from xml.etree import ElementTree

from harness import CLI, CORPUS, EXAMPLES, SHARED, SOURCE, Case, cli_json, main, needs_shared, run_cli
from x3d_player import Player, read_keys, read_numbers

ATM = EXAMPLES / "atm-log.orrery"
BALLS = EXAMPLES / "bouncing-ball-log.orrery"
SAMPLES = SOURCE / "tests" / "samples" / "version-1"
AWKWARD_NAME = '=4 "a\\b" & <ñ> \'雪\' ]]>'
AWKWARD_NAMES = ["--set", "pinver.name=DEF", "--set", "balancever.name=DEF", "--set", f"auth.name={AWKWARD_NAME}",
                 "--set", "cardreader.name=two\nlines\x01"]
SCENES = [
    [ATM, "--at", "4s"],
    [ATM, "--from", "0", "--until", "24s", "--dark", *AWKWARD_NAMES],
    [BALLS, "--from", "0", "--until", "1s"],
    [EXAMPLES / "robot-cell.orrery", "--from", "2s", "--until", "6s"],
    [SAMPLES / "scene.orrery", "--from", "0", "--until", "2s", "--camera", "close"],
    [SAMPLES / "cameras.orrery", "--at", "0", "--camera", "plan"],
    [SAMPLES / "shapes.orrery", "--at", "end"],
]

# The cart waits until 1 s, glides until 5 s, and turns green. The crate is there from 2 s to 4 s.
YARD = """<orrery version="1">
  <playback names="false" couplings="false"/>
  <camera name="front" target="0 0 0.5" heading="15" pitch="35" distance="24"/>
  <camera name="chase" distance="6" follow="cart"/>
  <model name="cart" id="cart" position="-4 0 0" size="1 1 1" shape="sphere">
    <state name="waiting" id="waiting" color="#d02020"/>
    <state name="going" id="going" color="#2020d0"/>
    <state name="there" id="there" color="#20c020"/>
    <transition from="waiting" to="going" after="1" action="glide(self, (4, 0, 0), 4)"/>
    <transition from="going" to="there" after="4"/>
  </model>
  <model name="crate" definition="true" position="0 3 0" size="1 1 1" color="#d020d0">
    <state name="new" id="new"/>
    <transition from="new" to="new" after="2" action="destroy(self)"/>
  </model>
  <model name="maker" shape="none">
    <state name="idle" id="idle"/>
    <state name="done" id="done"/>
    <transition from="idle" to="done" after="2" action="create(crate)"/>
  </model>
</orrery>"""


def needs(*programs):
    return unittest.skipUnless(all(map(shutil.which, programs)), f"it needs {' and '.join(programs)}")


needs_viewer = needs("xvfb-run", "view3dscene", "convert")


def get_hue(red, green, blue):
    return colorsys.rgb_to_hsv(red, green, blue)[0]


class X3d(Case):
    def export(self, *arguments):
        run_cli("export", *arguments, "-o", self.folder / "scene.x3d")
        return self.folder / "scene.x3d"

    def export_yard(self, *arguments):
        return self.export(self.write("yard.orrery", YARD), "--from", "0", "--until", "6s", *arguments)

    @staticmethod
    def read_pixels(picture):
        """Those that are strongly coloured, as x and y from 0 to 1, and hue."""
        data = subprocess.run(["convert", picture, "-depth", "8", "rgb:-"], capture_output=True, check=True).stdout
        return [(i % 480 / 480, i // 480 / 360, get_hue(*rgb))
                for i, rgb in enumerate(zip(data[0::3], data[1::3], data[2::3])) if max(rgb) - min(rgb) > 90]

    def photograph(self, scene, *times):
        """What view3dscene shows at each of some seconds."""
        pictures = [self.folder / f"{time}.png" for time in times]
        shots = [word for time, picture in zip(times, pictures) for word in ("--screenshot", str(time), picture)]
        subprocess.run(["xvfb-run", "-a", "view3dscene", scene, "--geometry", "480x360", *shots],
                       env={"PATH": "/usr/bin:/bin", "HOME": str(self.folder)}, check=True, capture_output=True,
                       timeout=120)
        return [self.read_pixels(picture) for picture in pictures]

    def make_large_spaces(self):
        """A flat space and a box, each with a blue corner at its first cell and an orange one at its last."""
        for name, side, n_dims in [("flat", 150, 2), ("box", 28, 3)]:
            with open(self.folder / f"{name}.log", "w", encoding="utf-8") as log:
                for cell in itertools.product(range(side), repeat=n_dims):
                    value = 1 if max(cell) < side / 3 else 2 if min(cell) > side * 2 / 3 else 0
                    print(f"Mensaje Y / 00:00:00:000 / g({','.join(map(str, cell))})(03) / out / {value} para g(02)",
                          file=log)
        return [[self.folder / "flat.log"], [self.folder / "box.log", "--set", "g.align=box"]]

    @staticmethod
    def find(pixels, color):
        return [pixel for pixel in pixels if abs(pixel[2] - get_hue(*bytes.fromhex(color))) < 0.015]

    def locate(self, pixels, color):
        """The median place of a colour, which a legend's small patch does not move."""
        found = self.find(pixels, color)
        self.assertGreater(len(found), 80, color)
        return [sorted(pixel[axis] for pixel in found)[len(found) // 2] for axis in range(2)]

    @needs_shared
    @needs("xmllint")
    def test_valid(self):
        for scene in [*SCENES, *self.make_large_spaces(),
                      [CORPUS / "heat-3d" / "3DheatLOG.log", "--from", "0", "--set", "surface.palette="]]:
            result = subprocess.run(["xmllint", "--nonet", "--noout", "--schema",
                                     SHARED / "schemas" / "x3d-3.3" / "x3d-3.3.xsd", self.export(*scene)],
                                    capture_output=True, text=True, check=False)
            self.assertEqual(result.returncode, 0, result.stderr[:2000])

    @needs("tovrmlx3d")
    def test_converter_has_no_warnings(self):
        for scene in SCENES:
            self.assertEqual(subprocess.run(["tovrmlx3d", self.export(*scene)], capture_output=True,
                                            check=True).stderr, b"")

    def test_keys_match_values(self):
        kinds = set()
        for scene in SCENES[1:5]:
            player = Player(self.export(*scene))
            self.assertEqual(len(player.nodes), len(player.root.findall(".//*[@DEF]")))
            self.assertEqual(len(player.routes), 2 * len(player.list_tracks()))
            for track in player.list_tracks():
                keys, values = read_keys(track)
                self.assertEqual((len(keys), len(values[-1])), (len(values), len(values[0])))
                self.assertEqual([0, *keys[1:], 1], sorted([*keys, 1]))
                kinds.add(track.tag)
        self.assertLessEqual({"PositionInterpolator", "OrientationInterpolator", "ColorInterpolator",
                              "IntegerSequencer"}, kinds)

    def test_hierarchy_and_words(self):
        player = Player(self.export(ATM, "--at", "4s"))
        models = dict(player.list_models())
        for model in cli_json("state", ATM)["models"]:
            self.assertLess(math.dist(models[model["path"]], model["position"]), 1e-4)
        self.assertLessEqual({"Card Inserted", "cardreader", "card in", "customer in system"}, player.list_texts())
        self.assertEqual(player.list_tracks(), [])

    def test_names_stay_text(self):
        player = Player(self.export(*SCENES[1]))
        self.assertLessEqual({f"top/{AWKWARD_NAME}", f"top/{AWKWARD_NAME}/DEF"}, dict(player.list_models()).keys())

    def test_meshes_are_shared(self):
        root = ElementTree.parse(self.export(EXAMPLES / "factory.orrery", "--at", "40s")).getroot()
        points = [node.get("point") for node in root.iter("Coordinate")]
        self.assertEqual(len(points), len(set(points)))
        self.assertGreater(len(root.findall(".//Group[@USE]")), 10 * len(points))

    def test_motion_matches_state(self):
        for name, start, end in [("factory", 20, 26), ("robot-cell", 0, 6)]:
            document = EXAMPLES / f"{name}.orrery"
            player = Player(self.export(document, "--from", start, "--until", end, "--tolerance", "0.002"))
            for time in [start + 0.37, start + 2.913, end - 0.61]:
                player.seek((time - start) / (end - start) * player.get_duration())
                shown = dict(player.list_models())
                expected = {model["path"]: model["position"]
                            for model in cli_json("state", document, "--at", time)["models"]}
                self.assertLessEqual(shown.keys(), expected.keys())
                self.assertGreater(len(shown), 0.8 * len(expected))
                for path, position in shown.items():
                    self.assertLess(math.dist(position, expected[path]), 0.002, (path, time))

    def test_states_and_lives(self):
        player = Player(self.export_yard())
        self.assertLessEqual(max(len(read_keys(track)[0]) for track in player.list_tracks()), 5)
        for time, x, color, has_crate in [(0.5, -4, "d02020", False), (1, -4, "2020d0", False),
                                          (2, -2, "2020d0", True), (3.9, 1.8, "2020d0", True),
                                          (4, 2, "2020d0", False), (6, 4, "20c020", False)]:
            player.seek(time)
            models = dict(player.list_models())
            paint = read_numbers(player.nodes["cart"].find(".//Material").get("diffuseColor"))
            self.assertLess(math.dist(models["cart"], (x, 0, 0)), 1e-3)
            self.assertEqual(bytes(round(255 * part) for part in paint).hex(), color, time)
            self.assertEqual("crate#1" in models, has_crate, time)

    def test_painted_mesh_takes_the_tints_of_states(self):
        self.write("flag.ply", "ply\nformat ascii 1.0\nelement vertex 3\n" +
                   "".join(f"property float {axis}\n" for axis in "xyz") +
                   "".join(f"property uchar {part}\n" for part in ("red", "green", "blue")) +
                   "element face 1\nproperty list uchar int vertex_indices\nend_header\n"
                   "0 0 0 90 90 90\n1 0 0 200 200 200\n0 1 1 250 250 250\n3 0 1 2\n")
        player = Player(self.export_yard("--set", "cart.shape=mesh", "--set", f"cart.mesh={self.folder / 'flag.ply'}",
                                         "--set", "cart.materials=true"))
        for time, strongest in [(0.5, 0), (3, 2), (5.5, 1)]:
            player.seek(time)
            colors, = (read_numbers(node.get("color")) for node, _ in player.walk() if node.tag == "Color")
            self.assertEqual(colors.index(max(colors)) % 3, strongest)

    def test_text_comes_and_goes(self):
        player = Player(self.export(ATM, "--from", "0", "--until", "12s"))
        seen = []
        for step in range(25):
            player.seek(player.get_duration() * step / 24)
            seen.append("Card Inserted" in player.list_texts())
        self.assertEqual([shown for shown, _ in itertools.groupby(seen)], [False, True, False])

    def test_cameras(self):
        player = Player(self.export_yard("--camera", "chase"))
        views = player.root.findall(".//Viewpoint")
        self.assertEqual((views[0].get("description"), {view.get("description") for view in views}),
                         ("chase", {"chase", "front"}))
        start = read_numbers(views[0].get("position"))
        player.seek(6)
        self.assertLess(math.dist(read_numbers(views[0].get("position")), (start[0] + 8, *start[1:])), 0.01)

    def test_failure_keeps_the_older_file(self):
        def limit_files():
            signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
            resource.setrlimit(resource.RLIMIT_FSIZE, (5000, 5000))

        older = self.write("scene.x3d", "older")
        result = subprocess.run([CLI, "export", ATM, "--at", "4s", "-o", older], preexec_fn=limit_files,
                                capture_output=True, text=True, check=False)
        self.assertIn("scene.x3d: cannot be written", result.stderr)
        self.assertEqual((result.returncode, older.read_text(), list(self.folder.iterdir())), (1, "older", [older]))

    @needs_viewer
    def test_viewer_matches_our_pictures(self):
        shots = {0.5: ["d02020"], 3: ["2020d0", "d020d0"], 5.5: ["20c020"]}
        for (time, colors), theirs in zip(shots.items(), self.photograph(self.export_yard(), *shots)):
            run_cli("render", self.folder / "yard.orrery", "--at", time, "--size", "480x360", "-o",
                    self.folder / "ours.png")
            ours = self.read_pixels(self.folder / "ours.png")
            for color in ["d02020", "2020d0", "d020d0", "20c020"]:
                self.assertAlmostEqual(len(self.find(theirs, color)), len(self.find(ours, color)),
                                       delta=0.15 * len(self.find(ours, color)))
            for color in colors:
                self.assertLess(math.dist(self.locate(theirs, color), self.locate(ours, color)), 0.01, (time, color))

    @needs_viewer
    def test_viewer_shows_the_smaller_sheet_on_top(self):
        document = self.write("mats.orrery", """<orrery version="1"><playback names="false"/>
            <model name="small" size="1.5 1.5 1" position="0 0 0" shape="plane" color="#d02020"/>
            <model name="large" size="2 2 1" position="0 0 0" shape="plane" color="#2020d0"/></orrery>""")
        pixels, = self.photograph(self.export(document, "--at", "0"), 0)
        self.assertAlmostEqual(len(self.find(pixels, "d02020")) / len(pixels), 1.5 ** 2 / 2 ** 2, delta=0.04)

    @needs_viewer
    def test_viewer_shows_the_balls(self):
        first, later = self.photograph(self.export(BALLS, "--from", "0", "--until", "1s"), 0, 0.9)

        # They start in the cells (2,3), (11,9) and (5,16).
        orange, green, blue = (self.locate(first, color) for color in ["e69f00", "009e73", "0072b2"])
        self.assertTrue(orange[0] < green[0] < blue[0], (orange, green, blue))
        self.assertTrue(orange[1] < blue[1] < green[1], (orange, green, blue))
        self.assertLess(len(set(first) & set(later)), len(first) / 2)

    @needs_viewer
    def test_viewer_shows_large_spaces(self):
        for scene, is_flat in zip(self.make_large_spaces(), [True, False]):
            pixels, = self.photograph(self.export(*scene), 0)
            first, last = (self.locate(pixels, color) for color in ["0072b2", "e69f00"])
            self.assertLess(first[0], last[0])
            self.assertTrue(first[1] < last[1] or not is_flat, (first, last))
            self.assertLess(len(list(ElementTree.parse(self.folder / "scene.x3d").iter("Shape"))), 50)

    def test_textures_and_opacity(self):
        root = ElementTree.parse(self.export(*SCENES[-1])).getroot()
        url = root.find(".//*[@DEF='plan']//ImageTexture").get("url").strip('"')
        picture = base64.b64decode(url.partition("base64,")[2])
        self.assertEqual((picture[1:4], struct.unpack(">II", picture[16:24])), (b"PNG", (8, 4)))
        self.assertEqual(root.find(".//*[@DEF='plan']//TextureCoordinate").get("point"), "0 0 1 0 0 1 1 1")
        self.assertEqual(root.find(".//*[@DEF='plan']/Transform").get("scale").split()[:2], ["8", "4"])
        self.assertAlmostEqual(float(root.find(".//*[@DEF='pill']//Material").get("transparency")), 0.5, 2)
        self.assertEqual(len(root.find(".//*[@DEF='hill']//Color").get("color").split()), 3 * 8 * 4)


if __name__ == "__main__":
    main()
