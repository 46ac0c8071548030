"""orrery-cli collide: the shared meshes' answers, every format, and bad input."""

import base64
import json
import math
import struct

from harness import SHARED, Case, cli_json, main, needs_shared, run_cli

CORNERS = [(x, y, z) for x in (0, 1) for y in (0, 2) for z in (0, 4)]
QUADS = [(0, 1, 3, 2), (4, 6, 7, 5), (0, 4, 5, 1), (2, 3, 7, 6), (0, 2, 6, 4), (1, 5, 7, 3)]
TRIANGLES = [triangle for a, b, c, d in QUADS for triangle in ((a, b, c), (a, c, d))]

# A box of 1 by 2 by 4 touches its twin, and then just misses it, along each axis.
POSES = "".join(f"{x} {y} {z} 1 0 0 0\n" for gap in (0, 1e-9)
                for x, y, z in ((1 + gap, 0, 0), (0, 2 + gap, 0), (0, 0, 4 + gap)))


def make_obj(corners=CORNERS, faces=QUADS):
    return "".join([f"v {x} {y} {z}\n" for x, y, z in corners] +
                   [f"f {' '.join(str(i + 1) for i in face)}\n" for face in faces])


def make_ply(corners=CORNERS, faces=TRIANGLES):
    header = (f"ply\nformat binary_little_endian 1.0\nelement vertex {len(corners)}\nproperty float x\n"
              f"property float y\nproperty float z\nelement face {len(faces)}\n"
              "property list uchar int vertex_indices\nend_header\n")
    return b"".join([header.encode()] + [struct.pack("<3f", *corner) for corner in corners] +
                    [struct.pack("<B3i", 3, *face) for face in faces])


def make_stl():
    return struct.pack("<80xI", len(TRIANGLES)) + b"".join(
        struct.pack("<12x9f2x", *(part for i in face for part in CORNERS[i])) for face in TRIANGLES)


class Collide(Case):
    def setUp(self):
        super().setUp()
        self.box = self.write("box.ply", make_ply())
        self.poses = self.write("poses.txt", POSES)

    def collide(self, *options, a=None, b=None, poses=None):
        return cli_json("collide", a or self.box, b or self.box, "--poses", poses or self.poses, *options)

    def complain(self, mesh=None, poses=None):
        result = run_cli("collide", self.box, mesh or self.box, "--poses", poses or self.poses, status=1)
        self.assertEqual(result.stdout, "")
        return result.stderr

    @needs_shared
    def test_shared_meshes(self):
        for row in (SHARED / "meshes" / "expected.tsv").read_text().splitlines()[1:]:
            name, d, colliding, pairs = row.split("\t")
            mesh = SHARED / "meshes" / name
            halves = [(math.cos(h), math.sin(h) / math.sqrt(14)) for h in (math.pi * i / 1000 for i in range(1000))]
            poses = self.write("turns.txt", "".join(f"{d} 0 0 {c} {s} {2 * s} {3 * s}\n" for c, s in halves))
            with self.subTest(row):
                found = self.collide("--all", a=mesh, b=mesh, poses=poses)
                self.assertEqual(found["colliding"], int(colliding))
                self.assertAlmostEqual(found["pairs"], int(pairs), delta=int(pairs) / 10000)
                self.assertEqual(self.collide(a=mesh, b=mesh, poses=poses)["colliding"], int(colliding))

    def test_every_format_keeps_its_coordinates(self):
        for name, content in (("box.obj", make_obj()), ("box.stl", make_stl()), ("box.ply", make_ply())):
            found = self.collide(b=self.write(name, content))
            self.assertEqual((found["poses"], found["colliding"], found["triangles_b"]), (6, 3, 12), name)
            self.assertNotIn("pairs", found)
            for key in "build_ms", "query_us_mean", "aligned_nodes", "tumbled_nodes", "hardware_us_mean":
                self.assertGreater(found[key], 0, key)

    def test_distances(self):
        poses = self.write("apart.txt", "0.5 0 0 1 0 0 0\n4 6 0 1 0 0 0\n-0.25 0 0 0 0 0 1\n")
        found = self.collide("--distance", poses=poses)
        self.assertEqual([round(distance, 9) for distance in found["distances"]], [0, 5, 0.25])
        self.assertAlmostEqual(found["distance_mean"], 1.75)

    def test_triangles_without_area_count(self):
        corners, faces = [(0.25, 0.3, -1), (0.25, 0.3, 5), (0.25, 0.3, 0)], [(0, 1, 1), (2, 2, 2), (0, 0, 0)]
        for mesh in self.write("pin.ply", make_ply(corners, faces)), self.write("pin.obj", make_obj(corners, faces)):
            found = self.collide("--all", b=mesh, poses=self.write("still.txt", "0 0 0 1 0 0 0"))
            self.assertEqual((found["triangles_b"], found["pairs"]), (3, 3), mesh)

    def test_poses_as_people_save_them(self):
        turned = [line.split() for line in POSES.splitlines()]
        for content in (POSES.replace("\n", "\r\n").encode("utf-16"), "# made today\n\n" + POSES.replace(" ", "\t"),
                        POSES.replace(" ", ", "), POSES.replace(" 1 0 0 0", " -2 0 0 0 # not a unit one"),
                        POSES.replace(" ", " ,"), POSES.replace(".", ","),
                        POSES.replace(" ", ";").replace(".", ",") + ";;;;;;\n",
                        "name,x,y,z,qx,qy,qz,qw\n" + "".join(f'a,"{x}",{y},{z},0,0,0,1,\n' for x, y, z, *_ in turned)):
            found = self.collide(poses=self.write("saved.txt", content))
            self.assertEqual((found["poses"], found["colliding"]), (6, 3), content)

    def test_bad_poses(self):
        for line, cause in (("1 2 3", "has 3"), ("0 0 0 1 0 0 0 0", "has 8"), ("0 nan 0 1 0 0 0", "ty is “nan”"),
                            ("#DIV/0!,0,0,1,0,0,0", "tx is “#DIV/0!”"),
                            ("1e999 0 0 1 0 0 0", "tx is"), ("0,0,,1,0,0,0", "tz is"), ("0 0 0 0 0 0 0", "quaternion")):
            self.assertRegex(self.complain(poses=self.write("bad.txt", POSES + line)), f"bad.txt:7: .*{cause}")
        self.assertIn("none.txt: has no poses", self.complain(poses=self.write("none.txt", "\n")))

    def test_bad_meshes(self):
        for name, content in (("empty.ply", ""), ("short.ply", make_ply()[:-5]), ("bare.ply", make_ply(faces=[])),
                              ("stray.ply", make_ply(faces=[(0, 1, 8)])), ("words.obj", "no mesh at all\n" * 9),
                              ("nan.ply", make_ply(CORNERS[:7] + [(math.nan, 0, 0)])),
                              ("huge.obj", make_obj(CORNERS[:7] + [(1e39, 0, 0)]))):
            self.assertIn(f"{name}: ", self.complain(self.write(name, content)))
        self.assertIn("absent.stl: ", self.complain(self.folder / "absent.stl"))

    def test_ray(self):
        found = cli_json("collide", self.box, "--ray", "0.5,1,9,0,0,-2")
        self.assertEqual((found["hit"], found["point"], found["normal"]), (True, [0.5, 1, 4], [0, 0, 1]))
        self.assertAlmostEqual(found["distance"], 5)
        self.assertEqual(cli_json("collide", self.box, "--ray", "-1 1 9 0 0 -1"), {"hit": False})
        for ray in "1,2,3", "0,0,9,0,0,0", "0,0,nan,0,0,1":
            self.assertIn(ray, run_cli("collide", self.box, "--ray", ray, status=2).stderr)

    def test_gltf(self):
        """A node's place counts, and the up axis stays."""
        data = b"".join(struct.pack("<3f", *CORNERS[i]) for face in TRIANGLES for i in face)
        mesh = self.write("box.gltf", json.dumps({
            "asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}],
            "nodes": [{"mesh": 0, "translation": [0, 0, 1]}],
            "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
            "accessors": [{"bufferView": 0, "componentType": 5126, "count": 36, "type": "VEC3"}],
            "bufferViews": [{"buffer": 0, "byteLength": len(data)}],
            "buffers": [{"byteLength": len(data),
                         "uri": "data:application/octet-stream;base64," + base64.b64encode(data).decode()}]}))
        self.assertEqual(cli_json("collide", mesh, "--ray", "0.5,1,9,0,0,-1")["point"], [0.5, 1, 5])
        self.assertEqual(self.collide(a=mesh, b=mesh)["colliding"], 3)

    def test_usage(self):
        self.assertIn("two mesh files", run_cli("collide", self.box, "--poses", self.poses, status=2).stderr)
        self.assertIn("--poses", run_cli("collide", self.box, self.box, status=2).stderr)


main()
