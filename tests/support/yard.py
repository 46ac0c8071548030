"""A small world with a history that is known, since plain SQL writes it."""

import subprocess

from harness import run_cli

DOCUMENT = """<orrery version="1">
  <model name="car" id="car" shape="box" collides="true"/>
  <model name="barrier" id="barrier" position="0 5 0" shape="box"/>
  <model name="shed" id="shed" position="6 0 0" shape="box" collides="true"/>
</orrery>"""


def find(path):
    return f"(SELECT object FROM path WHERE path = '{path}')"


# Each takes effect within a second after its time.
STORY = {
    10: f"INSERT INTO property VALUES ({find('car')}, 'run:value:position', '10 for 4 0 2 | 0 | 0')",
    20: "UPDATE setting SET value = '3 5 0' WHERE path = 'barrier' AND name = 'position'",
    30: "INSERT INTO object (id, class) VALUES (900, 'model'); INSERT INTO property VALUES (900, 'name', 'cone')",
    40: f"UPDATE object SET parent = {find('car')} WHERE id = 900",
    50: f"DELETE FROM object WHERE id = {find('barrier')}",
    60: "UPDATE property SET value = '60 for 4 8 | 0 -1 | 0' WHERE name = 'run:value:position'",
    70: "UPDATE setting SET value = 'it''s a \"van\"' WHERE path = 'car' AND name = 'name'",
}


def run_sql(url, text):
    """On a .world file, or on the world "orrery" of a server."""
    command = (["psql", "-XAtq", "-v", "ON_ERROR_STOP=1", "-c", f"SET search_path = orrery; {text}", url]
               if str(url).startswith("postgresql:") else ["sqlite3", "-cmd", ".timeout 10000", url, text])
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)


def make_yard(case, url):
    run_cli("world", "create", url, "--from", case.write("yard.orrery", DOCUMENT), "--name", "alpha")
    for seconds, statement in STORY.items():
        run_sql(url, f"UPDATE world SET clock = {seconds}000000000; {statement}")
    return url
