"""URDF robots, against published poses, products of matrices and closed forms."""

import csv
import math
import random
from xml.etree import ElementTree

from harness import SHARED, SOURCE, Case, cli_json, main, needs_shared, run_cli
from robots import ARM, BAR, TURN, joint, link, robot, shape

REAL = SHARED / "urdf"

# It fills 1 to 2 along X, 0 to 2 along Y, and 0 to 3 along Z.
CORNERS = "1 0 0  2 0 0  1 2 0  1 0 3"
OBJ = "v 1 0 0\nv 2 0 0\nv 1 2 0\nv 1 0 3\nvt 0 0\nf 1/1 3/1 2/1\nf 1/1 2/1 4/1\nf 1/1 4/1 3/1\nf 2/1 3/1 4/1\n"
COLLADA = """<COLLADA xmlns="http://www.collada.org/2005/11/COLLADASchema" version="1.4.1">
<asset><unit meter="0.1"/><up_axis>{}</up_axis></asset><library_geometries><geometry id="g"><mesh>
<source id="s"><float_array id="a" count="12">{}</float_array><technique_common>
<accessor source="#a" count="4" stride="3"><param name="X" type="float"/><param name="Y" type="float"/>
<param name="Z" type="float"/></accessor></technique_common></source>
<vertices id="v"><input semantic="POSITION" source="#s"/></vertices>
<triangles count="2"><input semantic="VERTEX" source="#v" offset="0"/><p>0 2 1 0 1 3</p></triangles>
</mesh></geometry></library_geometries><library_visual_scenes><visual_scene id="w">
<node><instance_geometry url="#g"/></node></visual_scene></library_visual_scenes>
<scene><instance_visual_scene url="#w"/></scene></COLLADA>"""


def read_table(name):
    return list(csv.DictReader((REAL / name).read_text().splitlines(), delimiter="\t"))


def numbers(text):
    return [float(word) for word in text.split()]


def spell(parts):
    return " ".join(map(repr, parts))


def multiply(a, b):
    return [[sum(x * y for x, y in zip(row, column)) for column in zip(*b)] for row in a]


def shift(by):
    return [[1, 0, 0, by[0]], [0, 1, 0, by[1]], [0, 0, 1, by[2]], [0, 0, 0, 1]]


def turn(axis, angle):
    """Rodrigues' formula."""
    x, y, z = unit = [part / math.hypot(*axis) for part in axis]
    cross, cos = [[0, -z, y], [z, 0, -x], [-y, x, 0]], math.cos(angle)
    return [[cos * (i == k) + math.sin(angle) * cross[i][k] + (1 - cos) * unit[i] * unit[k] for k in range(3)] + [0]
            for i in range(3)] + [[0, 0, 0, 1]]


def rotation_of(model):
    *axis, w = model["orientation"]
    matrix = turn(axis if any(axis) else [1, 0, 0], 2 * math.atan2(math.hypot(*axis), w))
    return [entry for row in matrix[:3] for entry in row[:3]]


def pose(file, *settings, at="0s"):
    frame = cli_json("state", file, "--at", at, *(f"--set={setting}" for setting in settings))
    return {model["path"].rpartition("/")[2]: model for model in frame["models"]}


def with_mesh(filename, scale="1 1 1", material=""):
    return robot(link("a", shape(f'<mesh filename="{filename}" scale="{scale}"/>', material=material)))


class RobotCase(Case):
    def assert_near(self, found, expected, delta=1e-6):
        self.assertLess(math.dist(found, expected), delta, f"{found} is not {expected}")

    def convert(self, text, name="bot.urdf", env=None):
        """The saved document's elements by name."""
        run_cli("export", self.write(name, text), "-o", self.folder / "bot.orrery", env=env)
        return {node.get("name"): node for node in ElementTree.parse(self.folder / "bot.orrery").iter()}

    def edit(self, *edits, status=0):
        return run_cli("edit", self.folder / "bot.orrery", *(f"--do={edit}" for edit in edits), status=status)


@needs_shared
class RealRobots(RobotCase):
    def test_counts_and_calm_at_rest(self):
        for row in read_table("expected.tsv"):
            file = REAL / row.pop("file")
            result = cli_json("info", file)
            self.assertEqual({key: str(result[key]) for key in row}, row)
            self.assertEqual(cli_json("state", file)["contacts"], [])

    def test_poses(self):
        for row in read_table("poses.tsv"):
            model = pose(REAL / row["file"], *row["joint_values"].split(","))[row["link"]]
            self.assert_near(model["position"], numbers(row["position_xyz"]))
            self.assert_near(rotation_of(model), numbers(row["rotation_row_major"]), 2e-6)


class Kinematics(RobotCase):
    def test_random_trees(self):
        chance = random.Random(7)
        for _ in range(5):
            parts, settings, frames = [link("l0")], [], [shift([0, 0, 0])]
            for i in range(1, 12):
                kind, parent = chance.choice(["revolute", "continuous", "prismatic", "fixed"]), chance.randrange(i)
                xyz, axis = ([chance.uniform(-2, 2) for _ in range(3)] for _ in range(2))
                rpy = [chance.choice([chance.uniform(-7, 7), math.pi / 2, -math.pi / 2]) for _ in range(3)]
                value = 0 if kind == "fixed" else chance.uniform(-2, 2)
                parts += [joint(f"j.{i}", kind, f"l{parent}", f"l{i}",
                                f'<origin xyz="{spell(xyz)}" rpy="{spell(rpy)}"/>'
                                f'<axis xyz="{spell(axis)}"/><limit lower="-2" upper="2"/>'), link(f"l{i}")]
                settings += [f"j.{i}={value}"] * (kind != "fixed")
                travel = [value * x / math.hypot(*axis) for x in axis]
                motion = shift(travel) if kind == "prismatic" else turn(axis, value)
                frames.append(frames[parent])
                for step in (shift(xyz), turn([0, 0, 1], rpy[2]), turn([0, 1, 0], rpy[1]), turn([1, 0, 0], rpy[0]),
                             motion):
                    frames[i] = multiply(frames[i], step)
            chance.shuffle(parts)
            models = pose(self.write("bot.urdf", robot(*parts)), *settings)
            for i, frame in enumerate(frames):
                self.assert_near(models[f"l{i}"]["position"], [row[3] for row in frame[:3]])
                self.assert_near(rotation_of(models[f"l{i}"]), [entry for row in frame[:3] for entry in row[:3]])

    def test_planar_and_floating(self):
        file = self.write("bot.urdf", robot(link("a"), link("b"), link("c"), joint("f", "floating", "b", "c"),
                                            joint("p", "planar", "a", "b", '<axis xyz="0 0 1"/>')))
        self.assert_near(pose(file, "p_x=1", "p_y=2", "p_yaw=pi/2", "f_x=3", "f_z=4")["c"]["position"], [1, 5, 4])

    def test_units_and_limits(self):
        self.convert(ARM)
        for kind, value in ("urdf", "pi/2"), ("urdf", "90deg"), ("orrery", "90"), ("orrery", "pi/2 rad"):
            self.assert_near(pose(self.folder / f"bot.{kind}", f"shoulder={value}")["tool0"]["position"], [-1, 1, 0.5])
        for setting, words in ("shoulder=3.1", "to 171.887"), ("other=0", "follows “grip”"), ("grip=wide", "grip"):
            self.assertIn(words, run_cli("state", self.folder / "bot.urdf", "--set", setting, status=1).stderr)

    def test_mimics_of_mimics(self):
        file = self.write("bot.urdf", robot(
            *map(link, "abcd"), joint("i", "prismatic", "a", "b", '<limit lower="1" upper="3"/>'),
            joint("k", "continuous", "a", "d", '<mimic joint="j" multiplier="-1" offset="0.25"/>'),
            joint("j", "continuous", "a", "c", '<mimic joint="i" multiplier="0.5" offset="1"/>')))
        self.assertAlmostEqual(pose(file)["d"]["values"]["k"], math.degrees(-1.75))
        self.assertAlmostEqual(pose(file, "i=3")["d"]["values"]["k"], math.degrees(-2.25))

    def act(self, action):
        path = self.folder / "bot.orrery"
        self.convert(ARM)
        path.write_text(path.read_text().replace(
            "<controller", f'<state name="a" id="a"/><state name="b" id="b"/>'
            f'<transition from="a" to="b" action="{action}"/><controller', 1))
        return path

    def test_speeds_and_mimics_in_a_run(self):
        models = pose(self.act("move(shoulder_drive, 90); move(grip_drive, 0.1)"), at="1s")
        self.assertAlmostEqual(models["upper"]["values"]["shoulder"], math.degrees(0.5), 5)
        self.assertAlmostEqual(models["left"]["values"]["grip"], 0.05)
        self.assertAlmostEqual(models["right"]["values"]["other"], -0.11)

    def test_instances_mimic_their_own(self):
        path = self.write("pair.orrery", """<orrery><model name="hand" definition="true" id="hand">
          <flow of="lead" rate="speed"/><parameter name="speed" value="1" id="speed"/><joint name="lead" id="lead"/>
          <model name="twin"><joint name="copy" follows="lead" ratio="3"/></model></model>
          <model name="hands" instance-of="hand" count="2">
            <override parameter="speed" value="index + 1"/></model></orrery>""")
        models = cli_json("state", path, "--at", "2s")["models"]
        self.assert_near([model["values"]["copy"] for model in models if "copy" in model["values"]], [6, 12])

    def test_inverse_kinematics(self):
        models = pose(self.act("move(arm, (0.5, 1.2, 0.5))"), at="9s")
        self.assert_near(models["tool0"]["position"], [0.5, 1.2, 0.5], 1e-4)
        self.edit("reach 1.5 -0.5 0.5 arm")
        self.assert_near(pose(self.folder / "bot.orrery")["tool0"]["position"], [1.5, -0.5, 0.5])
        self.assertIn("out of reach by 1 m", self.edit("reach 3 0 0.5 arm", status=1).stderr)

    def test_collisions(self):
        path = self.act("move(shoulder_drive, 90)")
        self.assertEqual(cli_json("state", path, "--at", "4s")["contacts"], [])
        path.write_text(path.read_text().replace(
            "</orrery>", '<model name="post" position="0 1.4 0" size="0.1 0.1 1" collides="true"/></orrery>'))
        self.assertRegex(run_cli("collisions", path, "--until", "4s", status=3).stdout, "fore.*post|post.*fore")

    def test_links_that_overlap_at_rest(self):
        file = self.write("bot.urdf", robot(
            *(link(name, BAR) for name in "abcd"), joint("i", "revolute", "a", "b", TURN),
            joint("j", "revolute", "b", "c", TURN), joint("k", "revolute", "c", "d", '<origin xyz="1.2 0 0"/>' + TURN)))
        self.assertIn("“a” and “c” overlap at rest", run_cli("check", file, "--strict").stdout)
        self.assertEqual(cli_json("state", file)["contacts"], [])
        self.assertEqual(len(cli_json("state", file, "--set", "k=3")["contacts"]), 2)


class Shapes(RobotCase):
    def assert_box(self, node, position, size):
        self.assert_near(numbers(node.get("position")) + numbers(node.get("size")), position + size)

    def test_primitives_and_materials(self):
        nodes = self.convert(robot(
            link("a", shape('<cylinder radius="0.5" length="4"/>', origin='xyz="1 0 0" rpy="0 1.5707963267949 0"',
                            material='<material name="glass"/>') + shape('<sphere radius="2"/>', "collision")),
            '<material name="glass"><color rgba="1 0.2 0 0.5"/></material>'))
        self.assert_box(nodes["visual"], [-1, 0, 0], [1, 1, 4])
        self.assert_box(nodes["collision"], [0, 0, -2], [4, 4, 4])
        self.assertEqual([nodes["visual"].get(key) for key in ("color", "opacity", "collider")],
                         ["#ff3300", "0.5", "none"])
        self.assertEqual(nodes["collision"].get("hidden"), "true")

    def test_meshes_keep_their_origin(self):
        self.write("part.obj", OBJ)
        self.assert_box(self.convert(with_mesh("part.obj", "2 1 -1"))["visual"], [3, 1, -3], [2, 2, -3])
        for up in "Z_UP", "Y_UP", "X_UP":
            self.write("part.dae", COLLADA.format(up, CORNERS))
            self.assert_box(self.convert(with_mesh("part.dae"))["visual"], [0.15, 0.1, 0], [0.1, 0.2, 0.3])

    def test_textures(self):
        self.write("part.obj", OBJ)
        self.write("skin.png", (SOURCE / "tests/samples/version-1/slope.png").read_bytes())
        self.convert(with_mesh("part.obj", material='<material name=""><texture filename="skin.png"/></material>'))
        run_cli("export", self.folder / "bot.orrery", "-o", self.folder / "bot.x3d")
        self.assertIn("ImageTexture", (self.folder / "bot.x3d").read_text())

    def test_where_meshes_are_found(self):
        self.write("clone/package.xml", "<package><name> mine </name></package>")
        env = {"ROS_PACKAGE_PATH": f"/nowhere:{self.folder}/ros", "AMENT_PREFIX_PATH": f"{self.folder}/ament"}
        for reference, place in {
            "package://mine/m/a.obj": "clone/m/a.obj", "package://beside/b.obj": "beside/b.obj",
            "package://deep/c.obj": "ros/src/repo/deep/c.obj", "package://built/d.obj": "ament/share/built/d.obj",
            "package://renamed/m/e.obj": "clone/m/e.obj", "../m/F.OBJ": "clone/m/f.obj", "m\\g.obj": "clone/m/g.obj",
            f"file://{self.folder}/h%20i.obj": "h i.obj", "$(find beside)/j.obj": "beside/j.obj",
        }.items():
            self.write(place, OBJ)
            nodes = self.convert(with_mesh(reference), "clone/urdf/bot.urdf", env)
            self.assertEqual(nodes["visual"].get("mesh"), place)

    def test_missing_meshes_are_warnings(self):
        self.write("broken.stl", "solid")
        for reference, words in ("package://gone/a.stl", "no package “gone”"), ("broken.stl", "broken.stl"), \
                                ("none.stl", "no such file"), ("ftp://", "never fetched"):
            result = run_cli("info", self.write("bot.urdf", with_mesh(reference)))
            self.assertRegex(result.stderr, f"bot.urdf:2: warning: .*{words}")

    def test_what_is_left_out_is_listed(self):
        notes = run_cli("check", self.write("bot.urdf", robot(link("a", "<inertial/>"), "<gazebo/>"))).stdout
        self.assertIn("<inertial> is not imported: a", notes)
        self.assertIn("<gazebo> is not imported", notes)


class Files(RobotCase):
    def test_adding_and_undoing(self):
        self.convert(ARM)
        before = (self.folder / "bot.orrery").read_text()
        self.edit(f"import {self.folder}/bot.urdf /", "undo")
        self.assertEqual((self.folder / "bot.orrery").read_text(), before)
        self.edit(f"import {self.folder}/bot.urdf /")
        frame = cli_json("state", self.folder / "bot.orrery")
        self.assertEqual([model["path"] for model in frame["models"] if "/" not in model["path"]], ["bot", "bot 2"])
        self.assertEqual(frame["contacts"], [])
        result = run_cli("state", self.folder / "bot.orrery", "--set", "elbow=1", status=1)
        self.assertIn("Several joints", result.stderr)

    def test_names_and_encodings(self):
        text = '\n<?xml version="1.0" encoding="UTF-8"?>\r\n' + ARM.replace("elbow", "=&lt;肘&amp;&quot; 1")
        for encoding in "utf-8", "utf-8-sig", "utf-16":
            self.assertIn('=<肘&" 1', self.convert(text.encode(encoding)))
            run_cli("check", self.folder / "bot.orrery", "--strict")

    def test_refusals(self):
        a, b, ab = link("a"), link("b"), joint("j", "fixed", "a", "b")
        row = [part for i in range(200) for part in (link(i), joint(i, "fixed", i, i + 1))]
        for text, line, words in [
            (robot(a, b), 3, "one root"), (robot(a, a), 3, "already is a link"), (robot(), 1, "no links"),
            (robot(a, ab), 3, "no link “b”"), (robot(a, b, ab, joint("k", "fixed", "a", "b")), 5, "loop"),
            (robot(a, b, link("c"), joint("j", "fixed", "b", "b")), 5, "loop"),
            (robot(a, b, joint("j", "ball", "a", "b")), 4, "not “ball”"),
            (robot(a, b, joint("j", "continuous", "a", "b", '<mimic joint="j"/>')), 4, "loop"),
            (robot(a, b, joint("j", "continuous", "a", "b", '<axis xyz="0 0 0"/>')), 4, "no direction"),
            *((robot(a, b, joint("j", "fixed", "a", "b", f'\n<origin xyz="{xyz}"/>')), 5, "3 numbers")
              for xyz in ("0,5 0 0", "1 2", "1 2 3 4", "nan 0 0", "1e999 0 0")),
            (robot(link("a", shape('<sphere radius="-1"/>'))), 2, "negative"),
            (robot(link("a", shape('<sphere radius="${r}"/>'))), 2, "xacro"),
            (robot('<xacro:macro xmlns:xacro="urn:x"/>'), 2, "xacro"), (robot("<xacro:macro/>"), 2, "xacro"),
            ('<!DOCTYPE robot [<!ENTITY e SYSTEM "other.txt">]>' + robot(a, "&e;"), 1, "DOCTYPE"),
            ("<sdf/>", 1, "not <sdf>"), (robot("<link>"), 3, "broken"), (robot(*row, link(200)), 402, "limit of 200"),
        ]:
            with self.subTest(text[:200]):
                result = run_cli("info", self.write("bot.urdf", text), status=1)
                self.assertRegex(result.stderr, f"bot.urdf:{line}: .*{words}")


if __name__ == "__main__":
    main()
