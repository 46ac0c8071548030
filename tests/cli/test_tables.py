"""CSV and TSV tables as traces. The expected values come from Python's csv and datetime, and from formulas."""

import csv
import datetime
import gzip
import io
import math
import random
import zipfile

from harness import EXAMPLES, SOURCE, Case, cli_json, main, run_cli
from x3d_player import Player

WIDE = "time,x,y,z,speed\n0,0,0,0,1.5\n2,4,2,1,2.5\n4,4,6,1,0\n"

# A tip at 1 m from its model's origin shows how that is turned.
SCENE = """<orrery version="1">
  <model name="car" id="car"><model name="tip" position="1 0 0" id="tip"/>
    <state name="slow" id="slow"/><state name="fast" id="fast"/>
    <rule to="fast" port="speed" match="expression" expression="value &gt; 2" id="up"/>
    <rule to="slow" port="speed" match="expression" expression="value &lt; 1" id="down"/>
  </model>
  <model name="upper" id="upper"><joint name="shoulder" id="shoulder"/>
    <model name="lower" position="2 0 0" id="lower"><joint name="elbow" low="-90" high="90" id="elbow"/>
      <model name="hand" position="1 0 0" id="hand"><joint name="reach" kind="prismatic" axis="1 0 0" id="reach"/>
      </model>
    </model>
  </model>
</orrery>
""".replace("<model ", '<model shape="none" ')


class TableCase(Case):
    def state(self, path, at, *settings):
        options = [word for setting in settings for word in ("--set", setting)]
        return {model["path"]: model for model in cli_json("state", path, "--at", at, *options)["models"]}

    def read(self, text, at, *settings, name="car.csv"):
        return self.state(self.write(name, text), at, *settings)

    def drive(self, text, at, *settings):
        return self.state(self.write("scene.orrery", SCENE), at, f"log.path={self.write('car.csv', text)}", *settings)

    def assert_at(self, model, *position):
        for found, wanted in zip(model["position"], position):
            self.assertAlmostEqual(found, wanted, 4, f"{model['position']} is not {position}")


class Guessing(TableCase):
    def test_positions_glide_and_values_hold(self):
        car = self.read(WIDE, "1s")["car"]
        self.assert_at(car, 2, 1, 0.5)
        self.assertEqual(car["values"]["speed"], 1.5)
        self.assert_at(self.read(WIDE, "1s", "table.motion=stepped")["car"], 0, 0, 0)
        self.assert_at(self.read(WIDE, "end")["car"], 4, 6, 1)

    def test_every_command_takes_one(self):
        path = self.write("car.csv", WIDE)
        info = cli_json("info", path)
        self.assertEqual((info["dialect"], info["messages"], info["end_ms"]), ("table", 3, 4000))
        run_cli("check", path, "--strict")
        run_cli("collisions", path, "--set", "car.collides=true")
        run_cli("render", path, "--at", "1s", "--size", "64x48", "-o", self.folder / "car.png")
        self.assertIn("is the log", run_cli("export", path, "-o", path, status=1).stderr)

    def test_the_motion_is_exported(self):
        run_cli("export", self.write("car.csv", WIDE), "-o", self.folder / "car.x3d", "--from", "0s", "--until", "4s")
        player = Player(self.folder / "car.x3d")
        player.seek(3)
        self.assertLess(math.dist(dict(player.list_models())["car"], (4, 4, 1)), 0.02)
        for option, duration in ("--speed=8", 0.5), ("--set=playback.duration=10", 10):
            run_cli("export", self.folder / "car.csv", "-o", self.folder / "car.x3d", "--until", "4s", option)
            self.assertEqual(Player(self.folder / "car.x3d").get_duration(), duration)

    def test_headings_name_models_and_units(self):
        text = "t (ms),a.x [mm],a.y [mm],b_pos_x,b_pos_y,b_load\n0,0,0,1,1,3\n500,1000,500,3,1,4\n"
        models = self.read(text, "250ms")
        self.assert_at(models["a"], 0.5, 0.25)
        self.assert_at(models["b"], 2, 1)
        self.assertEqual(models["b"]["values"]["load"], 3)

    def test_long_tables(self):
        for text in ["time,model,x,y\n0,a,0,0\n0,b,5,5\n2,a,2,4\n4,b,9,5\n",
                     "time,id,x,y\n0,a,0,0\n2,a,2,4\n0,b,5,5\n4,b,9,5\n",
                     "timestep_time;vehicle_id;vehicle_x;vehicle_y\n0;a;0;0\n0;b;5;5\n2;a;2;4\n4;b;9;5\n",
                     "time,name,variable,value\n0,a,x,0\n0,a,y,0\n0,b,x,5\n0,b,y,5\n2,a,x,2\n2,a,y,4\n4,b,x,9\n"]:
            with self.subTest(text):
                models = self.read(text, "1s")
                self.assert_at(models["a"], 1, 2)
                self.assert_at(models["b"], 6, 5)

    def test_a_ros_topic_is_one_model(self):
        models = self.read("%time,field.header.seq,field.pose.position.x\n0,7,0\n2,8,4\n", "1s")
        self.assertEqual((list(models), models["car"]["values"]["header_seq"]), (["car"], 7))
        self.assert_at(models["car"], 2)

    def test_times(self):
        for heading, first, last, at in [
                ("time", "0", "90", "45s"), ("time_ms", "0", "90000", "45s"), ("Time [min]", "0", "1.5", "45s"),
                ("time", "00:00:00", "00:01:30", "45s"), ("clock", "23:59:30", "00:01:00", "24:00:15:000"),
                ("timestamp", "1700000000", "1700000090", "45s"),
                ("timestamp", "1700000000000", "1700000090000", "45s"),
                ("stamp", "1700000000000000000", "1700000090000000000", "45s"),
                ("when", "2024-02-29T23:59:00Z", "2024-03-01T01:00:30+01:00", "45s"),
                ("date", "31.12.2023 23:59:00", "01.01.2024 00:00:30", "45s"),
                ("date", "12/31/2023 11:59:00 PM", "1/1/2024 12:00:30 AM", "45s"), ("frame", "0", "90", "45s"),
                ("date", "45366.25", "45366.5", "3h")]:
            with self.subTest(first):
                self.assert_at(self.read(f"{heading},x\n{first},0\n{last},10\n", at)["car"], 5)

    def test_turns(self):
        half = math.sqrt(0.5)
        for text, degrees in [("t,yaw\n0,0\n2,90\n", 45), ("t,yaw\n0,350\n2,30\n", 10),
                              ("t,yaw [rad]\n0,0\n2,1\n", math.degrees(0.5)),
                              (f"t,qx,qy,qz,qw\n0,0,0,0,1\n4,0,0,{half},{half}\n", 22.5),
                              (f"t,rot.w,rot.x,rot.y,rot.z\n0,1,0,0,0\n4,-{half},0,0,-{half}\n", 22.5)]:
            with self.subTest(text):
                models = self.drive(text, "1s")
                x, y, _ = (tip - car for tip, car in zip(models["car/tip"]["position"], models["car"]["position"]))
                self.assertAlmostEqual(math.degrees(math.atan2(y, x)), degrees, 3)

    def test_joints_drive_an_arm(self):
        for text, at, elbow in [("t,shoulder,elbow,reach [mm]\n0,0,0,0\n2,60,40,1000\n", "1s", 20),
                                ("t,shoulder,elbow,reach\n0,30,170,0.5\n", "0s", 170),
                                ("t,joint,position\n0,shoulder,30\n0,elbow,20\n0,reach,0.5\n", "0s", 20),
                                ("__time,/joint_states/shoulder/position,/joint_states/shoulder/velocity,"
                                 "/joint_states/elbow/position,/a/joint_states/position/reach\n0,30,7,20,0.5\n",
                                 "0s", 20),
                                ("%time,field.name0,field.name1,field.name2,field.position0,field.position1,"
                                 f"field.position2\n0,reach,shoulder,elbow,0.5,{math.pi / 6},1\n",
                                 "0s", math.degrees(1))]:
            with self.subTest(text):
                a, b = math.radians(30), math.radians(30 + elbow)
                self.assert_at(self.drive(text, at)["upper/lower/hand"],
                               2 * math.cos(a) + 1.5 * math.cos(b), 2 * math.sin(a) + 1.5 * math.sin(b))

    def test_rules_see_values(self):
        self.assertEqual([self.drive(WIDE, at)["car"]["state"] for at in ("1s", "3s", "4s")], ["slow", "fast", "slow"])

    def test_a_state_column_is_the_state(self):
        self.assertEqual(self.read("time,state\n0,idle\n2,busy\n", "3s")["car"]["values"]["state"], "busy")


class Mapping(TableCase):
    ODD = "a;b;c\n0;10;0\n2000;30;500\n"
    SETTINGS = ["table/a.role=time", "table/a.unit=ms", "table/b.role=y", "table/3.role=z", "table/3.unit=cm",
                "table.model=drone"]

    def test_from_the_command_line_into_a_document(self):
        self.assertEqual(self.read(self.ODD, "1s", *self.SETTINGS)["drone"]["position"][1:], [20, 2.5])
        run_cli("export", self.folder / "car.csv", "-o", self.folder / "saved.orrery",
                *(f"--set={setting}" for setting in self.SETTINGS))
        self.assertEqual(self.state(self.folder / "saved.orrery", "1s")["drone"]["position"][1:], [20, 2.5])

    def test_a_given_role_beats_a_heading(self):
        self.assert_at(self.read("t,x,east\n0,1,7\n", "0s", "table/east.role=x")["car"], 7)

    def test_mistakes_are_named(self):
        path = self.write("car.csv", WIDE)
        self.assertIn("no column “sped”", run_cli("info", path, "--set", "table/sped.role=x").stderr)
        self.assertIn("sideways", run_cli("info", path, "--set", "table/x.role=sideways", status=1).stderr)

    def test_the_sample(self):
        models = self.state(SOURCE / "tests/samples/version-1/table.orrery", "3s")
        self.assert_at(models["cart"], 1.5005, 0)
        self.assertEqual(models["cart/tray"]["values"]["parts"], 3)


class Faults(TableCase):
    def test_a_bad_row_gets_its_line_and_cause(self):
        path = self.write("car.csv", 'Title\n\ntime,x,note\n0,0,"two\nlines"\nsoon,1,\n2,far,\n4,8,\n')
        told = run_cli("check", path, "--strict", status=1)
        self.assertRegex(told.stdout + told.stderr,
                         r"car.csv:6: .*“soon”.*not a time.*\n.*car.csv:7: .*“far”.*not a number")
        self.assert_at(self.state(path, "1s")["car"], 2)

    def test_doubts_are_told(self):
        for text, fix in [("t;x\n0;1,250\n1;2,500\n", "table.decimal"), ("t,yaw\n0,0.5\n1,1.5\n", "radians"),
                          ("date,x\n01/02/2024,0\n02/02/2024,1\n", "table.dates"),
                          ("x,y\n5,1\n2,3\n", "table.interval")]:
            with self.subTest(fix):
                self.assertIn(fix, run_cli("info", self.write("car.csv", text)).stderr)

    def test_what_is_no_table_is_refused(self):
        workbook = io.BytesIO()
        with zipfile.ZipFile(workbook, "w") as archive:
            archive.writestr("xl/workbook.xml", "<workbook/>")
        for content, cause in [(b"", "empty"), (workbook.getvalue(), "workbook"), (b"time,x\n", "no rows")]:
            with self.subTest(cause):
                self.assertRegex(run_cli("info", self.write("car.csv", content), status=1).stderr, f"car.csv.*{cause}")


class OtherFiles(TableCase):
    def test_cadmium_stays_cadmium(self):
        path = self.write("log.csv", "time;model_id;model_name;port_name;data\n0;1;pump;;off\n2;1;pump;out;5\n")
        self.assertEqual(cli_json("info", path)["dialect"], "cadmium-v2-csv")

    def test_a_heading_for_time_makes_a_table_but_not_of_a_log(self):
        self.assertEqual(cli_json("info", self.write("car.txt", WIDE))["dialect"], "table")
        self.assertIn("is not a CD++ or Cadmium log", run_cli("info", self.write("car.log", WIDE), status=1).stderr)

    def test_our_own_export_comes_back(self):
        first, second = self.folder / "first.csv", self.folder / "second.csv"
        run_cli("export", EXAMPLES / "atm-log.orrery", "-o", first)
        run_cli("export", first, "-o", second)
        self.assertEqual(second.read_text(), first.read_text())


class RandomTables(TableCase):
    NAMES = ["car", "Förderband", 'a "b", c; d', "<&>", "l'été"]

    def save(self, chance, rows):
        """The bytes of the rows, in one of the ways in which people save them."""
        delimiter, start = chance.choice(",;\t"), datetime.datetime(2024, 2, 28, 23, 59, 50)
        mark, dated = chance.choice(".,"), chance.random() < 0.3
        out = io.StringIO()
        writer = csv.writer(out, delimiter=delimiter, lineterminator=chance.choice(["\n", "\r\n"]),
                            quoting=chance.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]))
        writer.writerows([["Trial 7"], ["Operator", "Zoë"], []][:chance.randrange(4)])
        writer.writerows(chance.choice([[["time", "name", "x [mm]", "y [mm]"]],
                                        [["Time", "Name", "X", "Y"], ["" if dated else "s", "", "mm", "mm"]]]))
        for time, name, *place in rows:
            date = start + datetime.timedelta(seconds=time)
            stamp = date.isoformat(" ") if dated else f"{time:.2f}".replace(".", mark)
            writer.writerows([[stamp, name, *(f"{part:.2f}".replace(".", mark) for part in place)]]
                             + [[]] * (chance.random() < 0.1))
        content = out.getvalue().encode(chance.choice(["utf-8", "utf-8-sig", "utf-16", "latin-1"]))
        return gzip.compress(content) if chance.random() < 0.1 else content

    def test_read_like_a_plain_interpolation(self):
        for seed in range(60):
            chance = random.Random(seed)
            tracks = {name: [(time / 4, chance.randrange(-10**6, 10**6) / 100, chance.randrange(10**5) / 100)
                             for time in [0, *sorted(chance.sample(range(1, 100), 8)), 100]]
                      for name in chance.sample(self.NAMES, 3)}
            rows = [(time, name, x, y) for name, track in tracks.items() for time, x, y in track]
            at = chance.randrange(25000)
            with self.subTest(seed):
                models = self.read(self.save(chance, sorted(rows) if seed % 2 else rows), f"{at}ms")
                for name, track in tracks.items():
                    a, b = next(pair for pair in zip(track, track[1:]) if pair[1][0] > at / 1000)
                    share = (at / 1000 - a[0]) / (b[0] - a[0])
                    self.assert_at(models[name], *((a[i] + (b[i] - a[i]) * share) / 1000 for i in (1, 2)))


if __name__ == "__main__":
    main()
