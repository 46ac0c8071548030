"""Plays a .glb file as assimp reads it. Assimp takes every channel for linear, and so does this."""

import bisect
import json
import math
import struct
import subprocess

IDENTITY = [[1, 0, 0, 0], [0, 1, 0, 0], [0, 0, 1, 0], [0, 0, 0, 1]]


def read_chunks(path):
    """The file's own JSON and its buffer."""
    data = path.read_bytes()
    end = 20 + struct.unpack_from("<I", data, 12)[0]
    return json.loads(data[20:end]), data[end + 8:]


def multiply(a, b):
    return [[sum(x * y for x, y in zip(row, column)) for column in zip(*b)] for row in a]


def compose(position, rotation, scale):
    w, x, y, z = (part / math.hypot(*rotation) for part in rotation)
    rows = [[1 - 2 * (y * y + z * z), 2 * (x * y - z * w), 2 * (x * z + y * w)],
            [2 * (x * y + z * w), 1 - 2 * (x * x + z * z), 2 * (y * z - x * w)],
            [2 * (x * z - y * w), 2 * (y * z + x * w), 1 - 2 * (x * x + y * y)]]
    return [[r * s for r, s in zip(row, scale)] + [p] for row, p in zip(rows, position)] + [IDENTITY[3]]


def sample(keys, tick, is_stepped):
    index = bisect.bisect_right(keys, tick, key=lambda key: key[0])
    if index in (0, len(keys)) or is_stepped:
        return keys[max(index - 1, 0)][1]
    (start, a), (end, b) = keys[index - 1:index + 1]
    amount = (tick - start) / (end - start)
    weights = 1 - amount, amount
    if len(a) == 4 and (angle := 2 * math.asin(min(math.dist(a, b) / 2, 1))) > 1e-4:
        weights = [math.sin(weight * angle) / math.sin(angle) for weight in weights]
    return [weights[0] * x + weights[1] * y for x, y in zip(a, b)]


def locate(matrix, point=(0, 0, 0)):
    """Where a point of a node is, in Orrery's axes."""
    x, y, z = (sum(m * p for m, p in zip(row, (*point, 1))) for row in matrix[:3])
    return x, -z, y


class Player:
    def __init__(self, path):
        dump = path.with_suffix(".json")
        subprocess.run(["assimp", "export", path, dump, "-fassjson"], check=True, capture_output=True)
        self.scene = json.loads(dump.read_text(encoding="utf-8"), strict=False)
        self.own = read_chunks(path)[0]
        self.paths = {node["name"]: node["extras"]["path"] for node in self.own["nodes"] if "extras" in node}
        animation = self.scene.get("animations", [{"channels": [], "tickspersecond": 1}])[0]
        self.channels = {channel["name"]: channel for channel in animation["channels"]}
        self.rate = animation["tickspersecond"]

    def walk(self, seconds, node=None, parent=IDENTITY, model=None):
        """Yields each node that is not scaled to nothing, with its matrix in the world and its model's path."""
        node = node or self.scene["rootnode"]
        matrix = [node["transformation"][i:i + 4] for i in range(0, 16, 4)]
        if channel := self.channels.get(node["name"]):
            # Below a model, a scale of nothing is a step.
            hides = node["name"] not in self.paths and any(not any(key[1]) for key in channel["scalingkeys"])
            matrix = compose(*(sample(channel[kind + "keys"], seconds * self.rate, hides and kind == "scaling")
                               for kind in ("position", "rotation", "scaling")))
        if any(any(row[:3]) for row in matrix[:3]):
            matrix = multiply(parent, matrix)
            model = self.paths.get(node["name"], model)
            yield node, matrix, model
            for child in node.get("children", []):
                yield from self.walk(seconds, child, matrix, model)

    def locate_models(self, seconds):
        return {path: locate(matrix) for node, matrix, path in self.walk(seconds) if node["name"] in self.paths}

    def list_colors(self, seconds, model):
        """The colours that the shapes of a model show, as #rrggbb, worked out from their materials."""
        return [self.get_color(mesh) for node, _, path in self.walk(seconds) if path == model
                for mesh in node.get("meshes", [])]

    def get_color(self, mesh):
        material = self.scene["materials"][self.scene["meshes"][mesh]["materialindex"]]
        linear = next(entry["value"] for entry in material["properties"] if entry["key"] == "$clr.diffuse")
        levels = (12.92 * c if c <= 0.0031308 else 1.055 * c ** (1 / 2.4) - 0.055 for c in linear[:3])
        return "#" + "".join(f"{round(255 * level):02x}" for level in levels)
