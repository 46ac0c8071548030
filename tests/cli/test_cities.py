"""CityGML import against real files and boxes of known size, and the vehicles against their closed forms."""

import csv
import math
import re
import unittest
import xml.etree.ElementTree as ElementTree

from harness import EXAMPLES, SHARED, Case, cli_json, main, run_cli

SAMPLES = SHARED / "citygml"
CITY = EXAMPLES / "city.orrery"
HEAD = """<CityModel xmlns="http://www.opengis.net/citygml/2.0" xmlns:gml="http://www.opengis.net/gml"
 xmlns:b="http://www.opengis.net/citygml/building/2.0" xmlns:gen="http://www.opengis.net/citygml/generics/2.0"
 xmlns:app="http://www.opengis.net/citygml/appearance/2.0" xmlns:xlink="http://www.w3.org/1999/xlink">
"""
FACES = ["000 010 110 100", "001 101 111 011", "000 100 101 001", "100 110 111 101", "110 010 011 111",
         "010 000 001 011"]


def box(corner, size, place=lambda *point: point):
    """Surface members that face outward, with each point as `place` writes it."""
    def ring(face):
        points = [place(*(low + side * int(bit) for low, side, bit in zip(corner, size, bits)))
                  for bits in face.split() + face.split()[:1]]
        return " ".join(repr(part) for point in points for part in point)

    return "".join(f"<gml:surfaceMember><gml:Polygon><gml:exterior><gml:LinearRing><gml:posList>{ring(face)}"
                   "</gml:posList></gml:LinearRing></gml:exterior></gml:Polygon></gml:surfaceMember>\n"
                   for face in FACES)


def surfaces(members, lod=1, name=""):
    return (f'<b:lod{lod}MultiSurface><gml:MultiSurface gml:id="{name}">{members}</gml:MultiSurface>'
            f"</b:lod{lod}MultiSurface>")


def building(name, content):
    return f'<cityObjectMember><b:Building gml:id="{name}">{content}</b:Building></cityObjectMember>\n'


def city(*members, system=""):
    return HEAD + f'<gml:boundedBy><gml:Envelope srsName="{system}"/></gml:boundedBy>{"".join(members)}</CityModel>'


def vector(model, name):
    return [float(part) for part in model.get(name, "1 1 1" if name == "size" else "0 0 0").split()]


def attributes(model):
    return {each.get("name"): (each.get("value"), each.get("unit")) for each in model.findall("attribute")}


def bounds(parent, origin=(0, 0, 0)):
    """The corners of every shape."""
    for model in parent.findall("model"):
        x, y, z = (a + b for a, b in zip(origin, vector(model, "position")))
        width, depth, height = vector(model, "size")
        yield from [(x - width / 2, y - depth / 2, z), (x + width / 2, y + depth / 2, z + height)]
        yield from bounds(model, (x, y, z))


def metres_per_degree(latitude):
    """East and north, by the series for WGS 84."""
    angle = math.radians(latitude)
    return (111412.84 * math.cos(angle) - 93.5 * math.cos(3 * angle) + 0.118 * math.cos(5 * angle),
            111132.92 - 559.82 * math.cos(2 * angle) + 1.175 * math.cos(4 * angle))


class CityCase(Case):
    def convert(self, source):
        run_cli("export", source, "-o", self.folder / "city.orrery")
        return ElementTree.parse(self.folder / "city.orrery").getroot()

    def models(self, text):
        return {model.get("name"): model for model in self.convert(self.write("city.gml", text)).iter("model")}

    def assert_near(self, actual, expected, delta=0.005):
        self.assertLess(math.dist(actual, expected), delta, f"{actual} is not {expected}")


@unittest.skipUnless(SAMPLES.is_dir(), "no shared data")
class RealFiles(CityCase):
    def test_counts_and_extents(self):
        for row in csv.DictReader((SAMPLES / "expected.tsv").read_text().splitlines(), delimiter="\t"):
            with self.subTest(row["file"]):
                info = cli_json("info", SAMPLES / row["file"])
                self.assertEqual((info["buildings"], info["polygons"]), (int(row["buildings"]), int(row["polygons"])))
                root = self.convert(SAMPLES / row["file"])
                types = [attributes(model)["type"][0] for model in root.iter("model")]
                self.assertEqual((types.count("Building"), types.count("BuildingPart")),
                                 (int(row["buildings"]), int(row["building_parts"])))
                self.assertEqual(root.find("georeference").get("system"), row["srs"])
                low, high = ([float(part) for part in row[key].split()] for key in ("min_xyz", "max_xyz"))
                extent = [b - a for a, b in zip(low, high)]
                if "6697" in row["srs"]:
                    east, north = metres_per_degree(low[0])
                    extent = [extent[1] * east, extent[0] * north, extent[2]]
                self.assert_near([max(parts) - min(parts) for parts in zip(*bounds(root))], extent, 0.05)
                self.assertEqual(run_cli("check", self.folder / "city.orrery").stderr, "")

    def test_a_face_that_is_referred_to_is_drawn_once(self):
        root = self.convert(SAMPLES / "nrw-327-5733-lod2-v1.gml")
        closures = len(ElementTree.parse(SAMPLES / "nrw-327-5733-lod2-v1.gml")
                       .findall(".//{*}ClosureSurface//{*}Polygon"))
        faces = sum(len(re.findall(r"\(\([-\d]", model.get("geometry", ""))) for model in root.iter("model"))
        self.assertEqual(faces, 2053 - closures)


class Import(CityCase):
    def test_every_system_gives_the_same_town(self):
        east, north = metres_per_degree(52.5)
        stretch = 1 / math.cos(math.radians(60))
        for system, place in [
            ("EPSG:25832", lambda x, y, z: (x + 327000, y + 5733000, z + 30)),
            ("EPSG:25832", lambda x, y, z: (y + 5733000, x + 327000, z)),
            ("urn:ogc:def:crs:EPSG::4979", lambda x, y, z: (52.5 + y / north, 13.4 + x / east, z)),
            ("urn:ogc:def:crs:OGC:1.3:CRS84", lambda x, y, z: (13.4 + x / east, 52.5 + y / north, z)),
            ("EPSG:4326", lambda x, y, z: (13.4 + x / east, 52.5 + y / north, z)),
            ("", lambda x, y, z: (52.5 + y / north, 13.4 + x / east, z)),
            ("", lambda x, y, z: (x, y, z)),
            ("http://www.opengis.net/def/crs/EPSG/0/6677", lambda x, y, z: (y - 35000, x - 8000, z)),
            ("EPSG:3879", lambda x, y, z: (x + 25496000, y + 6672000, z)),
            ("EPSG:31467", lambda x, y, z: (y + 5400000, x + 3500000, z)),
            ("EPSG:2263", lambda x, y, z: (x / 0.3048006 + 980000, y / 0.3048006 + 200000, z / 0.3048006)),
            ("EPSG:3857", lambda x, y, z: (x * stretch + 1e6, y * stretch + 8399738, z)),
        ]:
            with self.subTest(system):
                models = self.models(city(building("a", surfaces(box((0, 0, 0), (20, 10, 7), place))),
                                          building("b", surfaces(box((100, 40, 2), (20, 10, 7), place))),
                                          system=system))
                self.assert_near(vector(models["a"], "size"), (20, 10, 7))
                self.assert_near([b - a for a, b in zip(*(vector(models[name], "position") for name in "ab"))],
                                 (100, 40, 2))

    def test_the_finest_level_and_the_parts_win(self):
        part = (f'<b:consistsOfBuildingPart><b:BuildingPart gml:id="wing">{surfaces(box((0, 0, 0), (4, 4, 4)), 2)}'
                "</b:BuildingPart></b:consistsOfBuildingPart>")
        models = self.models(city(building("a", surfaces(box((0, 0, 0), (9, 9, 9))) + part),
                                  building("b", surfaces(box((20, 0, 0), (3, 3, 3)), 2)
                                           + surfaces(box((20, 0, 0), (9, 9, 9))))))
        self.assertEqual((models["a"].get("shape"), models["a"].find("model")), ("none", models["wing"]))
        self.assertEqual((vector(models["wing"], "size"), vector(models["b"], "size")), ([4] * 3, [3] * 3))

    def test_a_prototype_may_come_later_and_keeps_its_colour(self):
        def implicit(matrix, geometry, point):
            return (f"<b:lod2ImplicitRepresentation><ImplicitGeometry><transformationMatrix>{matrix} 0 0 0 1"
                    f"</transformationMatrix>{geometry}<referencePoint><gml:Point><gml:pos>{point}</gml:pos>"
                    "</gml:Point></referencePoint></ImplicitGeometry></b:lod2ImplicitRepresentation>")

        models = self.models(city(
            building("a", implicit("0 -2 0 0  2 0 0 0  0 0 3 0", '<relativeGMLGeometry xlink:href="#p"/>',
                                   "500030 5400000 10")),
            building("b", implicit("1 0 0 0  0 1 0 0  0 0 1 0",
                                   f'<relativeGMLGeometry><gml:MultiSurface gml:id="p">{box((-2, -1, 0), (4, 2, 1))}'
                                   "</gml:MultiSurface></relativeGMLGeometry>", "500000 5400000 10")),
            "<app:appearanceMember><app:Appearance><app:surfaceDataMember><app:X3DMaterial><app:diffuseColor>1 0.2 0"
            "</app:diffuseColor><app:target>#p</app:target></app:X3DMaterial></app:surfaceDataMember>"
            "</app:Appearance></app:appearanceMember>"))
        self.assertEqual([(vector(model, "position"), vector(model, "size"), model.get("surface-colors"))
                          for model in models.values()],
                         [([15, 0, 0], [4, 8, 3], "#ff3300"), ([-15, 0, 0], [4, 2, 1], "#ff3300")])

    def test_attributes_of_every_version(self):
        models = self.models(city(building("a", """<gml:name>Town hall</gml:name>
            <gen:stringAttribute name="R&amp;D 建物"><gen:value>a &lt; "b"</gen:value></gen:stringAttribute>
            <gen:genericAttributeSet name="flood"><gen:measureAttribute name="depth">
              <gen:value uom="urn:adv:uom:m">1.5</gen:value></gen:measureAttribute></gen:genericAttributeSet>
            <genericAttribute><gen:IntAttribute><gen:name>rooms</gen:name><gen:value>7</gen:value>
              </gen:IntAttribute></genericAttribute>
            <b:measuredHeight uom="m">9</b:measuredHeight>
            <b:address><Address><xalAddress><Street>High St</Street></xalAddress></Address></b:address>
            """ + surfaces(box((0, 0, 0), (9, 9, 9))))))
        self.assertEqual(attributes(models["Town hall"]), {
            "id": ("a", None), "type": ("Building", None), "name": ("Town hall", None),
            "R&D 建物": ('a < "b"', None), "flood.depth": ("1.5", "m"), "rooms": ("7", None),
            "measuredHeight": ("9", "m"), "address.Street": ("High St", None)})

    def test_what_is_skipped_is_reported(self):
        text = city(building("a", surfaces(box((0, 0, 0), (9, 9, 9)).replace("0 9 0", "0 nine 0", 1))),
                    building("lost", surfaces('<gml:surfaceMember xlink:href="#nowhere"/>')),
                    building("loop", surfaces('<gml:surfaceMember xlink:href="#self"/>', name="self")))
        told = run_cli("info", self.write("city.gml", text)).stderr
        self.assertIn("no usable number are skipped: line 4", told)
        self.assertIn("not in the file are skipped: lost, loop", told)

    def test_bad_files_are_refused(self):
        sound = city(building("a", surfaces(box((0, 0, 0), (9, 9, 9)))))
        secret = self.write("secret.txt", "hidden")
        for text, message in [(sound[:-200], r"city.gml:9: the XML is broken"), (city(), "has no CityGML objects"),
                              (f'<!DOCTYPE a [<!ENTITY e SYSTEM "{secret}">]>' + sound, "DOCTYPE"),
                              (city("<a>" * 300), "limit of 200"), ("", "city.gml")]:
            self.assertRegex(run_cli("info", self.write("city.gml", text), status=1).stderr, message)

    def test_a_second_tile_lines_up_and_undoes_at_once(self):
        first, second = (self.write(f"{name}.gml", city(building(name, surfaces(box((x, 5400000, 0), (8, 8, 8))))))
                         for name, x in (("a", 500000), ("b", 500300)))
        self.convert(first)
        for more, expected in [([], [0, 300]), (["--do=undo"], [0])]:
            run_cli("edit", self.folder / "city.orrery", f"--do=import {second} /", *more,
                    "-o", self.folder / "both.orrery")
            models = ElementTree.parse(self.folder / "both.orrery").findall("model")
            self.assertEqual([vector(model, "position")[0] for model in models], expected)


class Drawing(CityCase):
    def test_a_shape_looks_the_same_pooled_as_instanced(self):
        """Without culling, the twins behind the eye make each mesh one of two instances."""
        def row(y):
            return "".join(f'<model name="m{y}-{i}" shape="mesh" position="{2 * i - 4} {y} 0" geometry="POLYGON Z '
                           f'((0 0 0,5 0 0,{i} 5 5))" surface-colors="#{i}{i}80c0"/>' for i in range(5))

        def draw(culling):
            report = cli_json("render", path, "--at", "0", "--camera", "eye", "--size", "160x100",
                              "--culling", culling, "-o", self.folder / "row.png")
            return (self.folder / "row.png").read_bytes(), report["calls"]

        path = self.write("row.orrery", '<orrery version="1"><playback labels="false"/>'
                          f'<camera name="eye" distance="25"/>{row(0)}{row(-300)}</orrery>')
        (pooled, few), (instanced, many) = draw("boxes"), draw("none")
        self.assertEqual((pooled, few + 4), (instanced, many))


class Vehicles(CityCase):
    def places(self, document, time, *options):
        return {model["path"]: model["position"]
                for model in cli_json("state", document, "--at", f"{time:.6f}s", *options)["models"]}

    def test_left_alone_they_keep_to_their_circuits(self):
        time = 10.5 * (4 * 50 + 2 * math.pi * 7.5) / 9
        places, angle = self.places(CITY, time), 12 * time / 55
        self.assert_near(places["car"], (25, 32.5, 0.02), 0.02)
        self.assert_near(places["helicopter"], (55 * math.sin(angle), -55 * math.cos(angle), 34), 0.02)
        self.assertEqual(cli_json("run", CITY, "--until", "300s")["results"],
                         {"car_contacts": 0, "helicopter_contacts": 0})

    def test_the_car_rebounds_from_the_barrier(self):
        moved = ("--set", "barrier.position=8 -32.5 0")
        self.assertGreater(cli_json("run", CITY, "--until", "20s", *moved)["results"]["car_contacts"], 2)
        self.assertLess(self.places(CITY, 20, *moved)["car"][0], 8 - 0.3 - 4.3 / 2)

    def test_the_helicopter_rebounds_from_a_building(self):
        low = ("--set", "helicopter.position=0 -55 12")
        self.assertGreater(cli_json("run", CITY, "--until", "30s", *low)["results"]["helicopter_contacts"], 1)

    def test_they_find_free_ground_in_any_city(self):
        blocks = [building(f"b{x}-{y}", surfaces(box((20 * x, 20 * y, x), (16, 16, 10 + 3 * y))))
                  for x in range(7) for y in range(7) if (x, y) != (5, 2)]
        document = self.folder / "driven.orrery"
        run_cli("edit", self.write("city.gml", city(*blocks)), "--do=add-vehicles", "-o", document)
        self.assertEqual(cli_json("run", document, "--until", "60s")["results"],
                         {"car_contacts": 0, "helicopter_contacts": 0})
        self.assertLess(math.dist(self.places(document, 3)["car"][:2], (40, -20)), 12)
        lower = self.places(document, 1, "--set", "car.position=-30 -71 5")["car"]
        self.assertAlmostEqual(lower[2], (lower[0] + 60) / 20, delta=0.3)
        wide = cli_json("run", document, "--until", "20s", "--set", "car.straight=100")
        self.assertGreater(wide["results"]["car_contacts"], 0)


if __name__ == "__main__":
    main()
