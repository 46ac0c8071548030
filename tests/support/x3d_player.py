"""Reads an X3D file and plays it as the standard says, without any of Orrery's code."""

import bisect
import math
from xml.etree import ElementTree

WIDTHS = {"PositionInterpolator": 3, "OrientationInterpolator": 4, "ColorInterpolator": 3, "ScalarInterpolator": 1,
          "IntegerSequencer": 1}


def read_numbers(text):
    return [float(word) for word in text.split()]


def make_quaternion(x, y, z, angle):
    return [math.sin(angle / 2) * part / math.hypot(x, y, z) for part in (x, y, z)] + [math.cos(angle / 2)]


def slerp(first, second, share):
    a, b = make_quaternion(*first), make_quaternion(*second)
    cosine = sum(p * q for p, q in zip(a, b))
    angle = math.acos(min(abs(cosine), 1))
    if angle < 1e-7:
        return first
    *axis, w = ((p * math.sin((1 - share) * angle) + q * math.copysign(math.sin(share * angle), cosine)) /
                math.sin(angle) for p, q in zip(a, b))
    return [*axis, 2 * math.atan2(math.hypot(*axis), w)] if any(axis) else [0, 0, 1, 0]


def cross(a, b):
    return [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]]


def rotate(rotation, point):
    *axis, w = make_quaternion(*rotation)
    inner = [c + w * p for c, p in zip(cross(axis, point), point)]
    return [p + 2 * c for p, c in zip(point, cross(axis, inner))]


def read_keys(node):
    numbers, width = read_numbers(node.get("keyValue")), WIDTHS[node.tag]
    return read_numbers(node.get("key")), [numbers[i:i + width] for i in range(0, len(numbers), width)]


def evaluate(node, fraction):
    keys, values = read_keys(node)
    after = bisect.bisect_right(keys, fraction)
    if after in (0, len(keys)) or node.tag.endswith("Sequencer"):
        return values[max(after - 1, 0)]
    share = (fraction - keys[after - 1]) / (keys[after] - keys[after - 1])
    if node.tag == "OrientationInterpolator":
        return slerp(values[after - 1], values[after], share)
    return [a + share * (b - a) for a, b in zip(values[after - 1], values[after])]


class Player:
    def __init__(self, path):
        self.root = ElementTree.parse(path).getroot()
        self.nodes = {node.get("DEF"): node for node in self.root.iter() if node.get("DEF")}
        self.routes = [route.attrib for route in self.root.iter("ROUTE")]

    def list_tracks(self):
        return [node for node in self.root.iter() if node.tag in WIDTHS]

    def get_duration(self):
        return float(self.nodes["_clock"].get("cycleInterval"))

    def seek(self, seconds):
        """Sets the attributes that are animated."""
        values = {route["toNode"]: evaluate(self.nodes[route["toNode"]], seconds / self.get_duration())
                  for route in self.routes if self.nodes[route["fromNode"]].tag == "TimeSensor"}
        for route in self.routes:
            if (value := values.get(route["fromNode"])) is not None:
                self.nodes[route["toNode"]].set(route["toField"].removeprefix("set_"), " ".join(map(str, value)))

    def walk(self, node=None, above=()):
        """Each node that is shown, with those that hold it."""
        node = self.nodes["_world"] if node is None else node
        children = [child for child in node if not child.tag.startswith("Metadata")]
        if node.tag == "Switch":
            choice = int(float(node.get("whichChoice", "-1")))
            children = children[choice:choice + 1] if choice >= 0 else []
        for child in children:
            child = self.nodes[child.get("USE")] if child.get("USE") else child
            yield child, above
            yield from self.walk(child, (*above, child))

    @staticmethod
    def locate(chain):
        """The origin of the last of some nested nodes, with Z up."""
        point = [0, 0, 0]
        for node in reversed([node for node in chain if node.tag == "Transform"]):
            point = [p * s for p, s in zip(point, read_numbers(node.get("scale", "1 1 1")))]
            point = rotate(read_numbers(node.get("rotation", "0 0 1 0")), point)
            point = [p + t for p, t in zip(point, read_numbers(node.get("translation", "0 0 0")))]
        return point

    @staticmethod
    def get_name(node):
        metadata = node.find("MetadataString[@name='name']")
        return None if metadata is None else metadata.get("value")[1:-1].replace('\\"', '"').replace("\\\\", "\\")

    def list_models(self):
        """The path and the position of each that is shown."""
        return [("/".join(filter(None, map(self.get_name, (*above, node)))), self.locate((*above, node)))
                for node, above in self.walk() if self.get_name(node) is not None]

    def list_texts(self):
        return {node.get("string")[1:-1] for node, _ in self.walk() if node.tag == "Text"}
