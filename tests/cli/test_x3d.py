"""X3D export, judged by the official schema and by an independent viewer."""

import base64
import colorsys
import itertools
import shutil
import struct
import subprocess
import unittest
from xml.etree import ElementTree

from harness import CORPUS, EXAMPLES, SHARED, SOURCE, Case, cli_json, main, needs_shared, run_cli

ATM = EXAMPLES / "atm-log.orrery"
AWKWARD_NAMES = ["--set", "pinver.name=DEF", "--set", "balancever.name=DEF", "--set", 'auth.name=4 "a\\b" & <ñ>\nx']
SCENES = [
    [ATM, "--at", "4s"],
    [ATM, "--at", "24s", "--dark", *AWKWARD_NAMES],
    [EXAMPLES / "bouncing-ball.orrery", "--at", "1s"],
    [SOURCE / "tests" / "samples" / "version-1" / "scene.orrery", "--at", "2s", "--camera", "close"],
    [SOURCE / "tests" / "samples" / "version-1" / "shapes.orrery", "--at", "end"],
]


def needs(*programs):
    return unittest.skipUnless(all(map(shutil.which, programs)), f"it needs {' and '.join(programs)}")


def get_hue(red, green, blue):
    return colorsys.rgb_to_hsv(red, green, blue)[0]


class X3d(Case):
    def export(self, *arguments):
        run_cli("export", *arguments, "-o", self.folder / "scene.x3d")
        return self.folder / "scene.x3d"

    def photograph(self, *arguments):
        """The strongly coloured pixels that view3dscene shows, as x and y from 0 to 1, and hue."""
        picture = self.folder / "scene.bmp"
        subprocess.run(["xvfb-run", "-a", "view3dscene", self.export(*arguments), "--geometry", "480x360",
                        "--screenshot", "0", picture], env={"PATH": "/usr/bin:/bin", "HOME": str(self.folder)},
                       check=True, capture_output=True, timeout=120)
        data = picture.read_bytes()[-480 * 360 * 3:]  # blue, green and red, from the bottom row up
        return [(i % 480 / 480, 1 - i // 480 / 360, get_hue(*rgb))
                for i, rgb in enumerate(zip(data[2::3], data[1::3], data[0::3])) if max(rgb) - min(rgb) > 90]

    def make_large_spaces(self):
        """A flat space and a box, each with a blue corner at its first cell and an orange one at its last."""
        for name, side, n_dims in [("flat", 150, 2), ("box", 28, 3)]:
            with open(self.folder / f"{name}.log", "w", encoding="utf-8") as log:
                for cell in itertools.product(range(side), repeat=n_dims):
                    value = 1 if max(cell) < side / 3 else 2 if min(cell) > side * 2 / 3 else 0
                    print(f"Mensaje Y / 00:00:00:000 / g({','.join(map(str, cell))})(03) / out / {value} para g(02)",
                          file=log)
        return [[self.folder / "flat.log"], [self.folder / "box.log", "--set", "g.align=box"]]

    def locate(self, pixels, color):
        """The median place of a colour, which a legend's small patch does not move."""
        found = [pixel for pixel in pixels if abs(pixel[2] - get_hue(*bytes.fromhex(color))) < 0.015]
        self.assertGreater(len(found), 80, color)
        return [sorted(pixel[axis] for pixel in found)[len(found) // 2] for axis in range(2)]

    @needs_shared
    @needs("xmllint")
    def test_valid(self):
        for scene in [*SCENES, *self.make_large_spaces(),
                      [CORPUS / "heat-3d" / "3DheatLOG.log", "--at", "end", "--set", "surface.palette="]]:
            result = subprocess.run(["xmllint", "--nonet", "--noout", "--schema",
                                     SHARED / "schemas" / "x3d-3.3" / "x3d-3.3.xsd", self.export(*scene)],
                                    capture_output=True, text=True, check=False)
            self.assertEqual(result.returncode, 0, result.stderr[:2000])

    @needs("tovrmlx3d")
    def test_converter_has_no_warnings(self):
        for scene in SCENES:
            self.assertEqual(subprocess.run(["tovrmlx3d", self.export(*scene)], capture_output=True,
                                            check=True).stderr, b"")

    def test_hierarchy_and_words(self):
        root = ElementTree.parse(self.export(ATM, "--at", "4s")).getroot()
        for model in cli_json("state", ATM)["models"]:
            node, position = root.find(".//*[@DEF='_world']"), [0, 0, 0]
            for name in model["path"].split("/"):
                node = node.find(f"Transform[@DEF='{name}']")
                position = [a + float(b) for a, b in zip(position, node.get("translation").split())]
            for ours, expected in zip(position, model["position"]):
                self.assertAlmostEqual(ours, expected, 4)
        self.assertLessEqual({'"Card Inserted"', '"cardreader"', '"card in"', '"customer in system"'},
                             {text.get("string") for text in root.iter("Text")})

    @needs("xvfb-run", "view3dscene")
    def test_viewer_shows_the_balls(self):
        pixels = self.photograph(EXAMPLES / "bouncing-ball.orrery", "--at", "0s")

        # They start in the cells (2,3), (11,9) and (5,16).
        orange, green, blue = (self.locate(pixels, color) for color in ["e69f00", "009e73", "0072b2"])
        self.assertTrue(orange[0] < green[0] < blue[0], (orange, green, blue))
        self.assertTrue(orange[1] < blue[1] < green[1], (orange, green, blue))

    @needs("xvfb-run", "view3dscene")
    def test_viewer_shows_large_spaces(self):
        for scene, is_flat in zip(self.make_large_spaces(), [True, False]):
            pixels = self.photograph(*scene)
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

    @needs("xvfb-run", "view3dscene")
    def test_viewer_shows_the_state(self):
        pixels = self.photograph(ATM, "--at", "9s", "--set", "card read.color=#c000c0")
        self.assertLess(self.locate(pixels, "c000c0")[0], 0.5)


if __name__ == "__main__":
    main()
