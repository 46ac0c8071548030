-- The objects, and the triggers that keep their history whoever changes them. Nothing here needs foreign keys or
-- recursive triggers, which the sqlite3 program leaves off.

CREATE TABLE object (
  id integer PRIMARY KEY CHECK (id <> 0),
  class text NOT NULL,
  parent integer DEFAULT 1 CHECK ((parent IS NULL) = (id = 1)),
  key text NOT NULL DEFAULT 'f' CHECK (key GLOB '*[1-9a-f]' AND key NOT GLOB '*[^0-9a-f]*')
);
INSERT INTO object (id, class, parent) VALUES (1, 'scene', NULL);

CREATE TABLE property (
  object integer NOT NULL,
  name text NOT NULL CHECK (name <> '@class' AND name <> '@place'),
  value text NOT NULL,
  PRIMARY KEY (object, name)
);

CREATE TABLE change (
  number integer PRIMARY KEY,
  revision integer NOT NULL,
  object integer NOT NULL,
  name text NOT NULL,
  value text,
  filed integer NOT NULL DEFAULT 0
);

CREATE TABLE asset (
  hash text NOT NULL,
  part integer NOT NULL,
  bytes blob NOT NULL,
  PRIMARY KEY (hash, part)
);

CREATE VIRTUAL TABLE extent USING rtree (object, x0, x1, y0, y1);

CREATE VIEW present (wall, time) AS
  SELECT wall, clock + 1000 * max (0, min (wall, running_until) - clock_wall)
  FROM world, (SELECT 1000 * CAST (round ((julianday ('now') - 2440587.5) * 86400000) AS integer) AS wall);

-- Inserting here files the last of each reading among these revisions.
CREATE VIEW filing (since, until) AS SELECT 0, 0 WHERE 0;
CREATE TRIGGER filing INSTEAD OF INSERT ON filing BEGIN
  UPDATE change SET filed = 1 WHERE filed = 0 AND number IN (
    SELECT max (number) FROM change WHERE revision > NEW.since AND revision <= NEW.until AND name GLOB 'run:*'
    GROUP BY object, name);
END;

-- Inserting here opens a revision, unless one is open. An edit moves a stopped clock on by a second at most, so
-- that edits can be told apart on the timeline.
CREATE VIEW opening (client, serial, seen, label) AS SELECT 0, 0, 0, '' WHERE 0;
CREATE TRIGGER opening INSTEAD OF INSERT ON opening WHEN (SELECT writer FROM world) = 0 BEGIN
  UPDATE world SET revision = revision + 1, (clock, clock_wall) = (
    SELECT time + 1000 * (world.revision > 0) * min (1000000, max (0, wall - max (running_until, clock_wall))),
           max (wall, clock_wall)
    FROM present);
  INSERT INTO revision
    SELECT revision, random (), clock, clock_wall, coalesce ((SELECT name FROM client WHERE id = NEW.client), 'SQL'),
           coalesce (NEW.label, ''), NEW.client, NEW.serial, NEW.seen
    FROM world;
  INSERT INTO filing SELECT revision - 65, revision - 1 FROM world WHERE revision % 64 = 1;
END;

CREATE VIEW recorder (object, name, value) AS SELECT 0, '', '' WHERE 0;
CREATE TRIGGER recorder INSTEAD OF INSERT ON recorder BEGIN
  INSERT INTO opening (client) VALUES (NULL);
  INSERT INTO change (revision, object, name, value)
    VALUES ((SELECT revision FROM world), NEW.object, NEW.name, NEW.value);
END;

-- Inserting here fails if the place is not one for the object; within a client's batch it is passed over.
CREATE VIEW placing (id, parent, key) AS SELECT 0, 0, '' WHERE 0;
CREATE TRIGGER placing INSTEAD OF INSERT ON placing BEGIN
  SELECT CASE WHEN (SELECT writer FROM world) > 0 THEN RAISE (IGNORE)
              ELSE RAISE (ABORT, 'the parent must exist, and must not be inside the object') END
  WHERE NOT coalesce ((WITH RECURSIVE up (id, parent) AS (
                         SELECT id, parent FROM object WHERE id = NEW.parent
                         UNION SELECT o.id, o.parent FROM up JOIN object o ON o.id = up.parent)
                       SELECT min (id <> NEW.id) FROM up), 0);
  UPDATE object SET parent = NEW.parent, key = NEW.key WHERE id = NEW.id AND NEW.key IS NOT NULL;
END;

CREATE TRIGGER object_inserting BEFORE INSERT ON object BEGIN
  SELECT RAISE (ABORT, 'an object with that id exists') FROM object WHERE id = NEW.id;
  SELECT CASE WHEN (SELECT writer FROM world) > 0 THEN RAISE (IGNORE) ELSE RAISE (ABORT, 'the parent must exist') END
  WHERE NOT EXISTS (SELECT 1 FROM object WHERE id = NEW.parent);
END;

CREATE TRIGGER object_inserted AFTER INSERT ON object BEGIN
  INSERT INTO recorder VALUES (NEW.id, '@class', NEW.class);
  INSERT INTO change (revision, object, name, value)
    VALUES ((SELECT revision FROM world), NEW.id, '@place', NEW.parent || ' ' || NEW.key);
END;

CREATE TRIGGER object_updating BEFORE UPDATE ON object WHEN (SELECT writer FROM world) = 0 BEGIN
  SELECT RAISE (ABORT, 'only the parent and key of an object can be updated')
  WHERE NEW.id <> OLD.id OR NEW.class <> OLD.class;
  INSERT INTO placing VALUES (NEW.id, NEW.parent, NULL);
END;

CREATE TRIGGER object_updated AFTER UPDATE ON object BEGIN
  INSERT INTO recorder VALUES (NEW.id, '@place', NEW.parent || ' ' || NEW.key);
END;

CREATE TRIGGER object_deleted AFTER DELETE ON object BEGIN
  SELECT RAISE (ABORT, 'the scene itself cannot be deleted') WHERE OLD.id = 1;
  INSERT INTO recorder VALUES (OLD.id, '@class', NULL);
  UPDATE world SET writer = writer + 1;
  INSERT INTO recorder VALUES (OLD.id, '@place', NULL);
  DELETE FROM property WHERE object = OLD.id;
  DELETE FROM lease WHERE object = OLD.id;
  UPDATE world SET writer = writer - 1;
END;

-- A trigger does not fire itself, so this one takes all the descendants, in one revision.
CREATE TRIGGER object_deleting BEFORE DELETE ON object WHEN EXISTS (SELECT 1 FROM object WHERE parent = OLD.id) BEGIN
  INSERT INTO opening (client) VALUES (NULL);
  UPDATE world SET writer = writer + 1;
  DELETE FROM object WHERE id IN (WITH RECURSIVE down (id) AS (
                                    SELECT id FROM object WHERE parent = OLD.id
                                    UNION SELECT o.id FROM down JOIN object o ON o.parent = down.id)
                                  SELECT id FROM down);
  UPDATE world SET writer = writer - 1;
END;

CREATE TRIGGER property_inserted AFTER INSERT ON property BEGIN
  SELECT RAISE (ABORT, 'the object must exist') WHERE NOT EXISTS (SELECT 1 FROM object WHERE id = NEW.object);
  INSERT INTO recorder VALUES (NEW.object, NEW.name, NEW.value);
END;

CREATE TRIGGER property_renaming BEFORE UPDATE OF object, name ON property BEGIN
  SELECT RAISE (ABORT, 'only the value of a property can be updated');
END;

CREATE TRIGGER property_updated AFTER UPDATE ON property BEGIN
  INSERT INTO recorder VALUES (NEW.object, NEW.name, NEW.value);
END;

CREATE TRIGGER property_deleted AFTER DELETE ON property BEGIN
  INSERT INTO recorder VALUES (OLD.object, OLD.name, NULL);
END;

-- An edit that places a model ends what a run last said of its place.
CREATE TRIGGER placing_inserted AFTER INSERT ON property WHEN NEW.name IN ('position', 'rotation') BEGIN
  DELETE FROM property WHERE object = NEW.object AND name = 'run:value:' || NEW.name;
END;
CREATE TRIGGER placing_updated AFTER UPDATE ON property WHEN NEW.name IN ('position', 'rotation') BEGIN
  DELETE FROM property WHERE object = NEW.object AND name = 'run:value:' || NEW.name;
END;
CREATE TRIGGER placing_deleted AFTER DELETE ON property WHEN OLD.name IN ('position', 'rotation') BEGIN
  DELETE FROM property WHERE object = OLD.object AND name = 'run:value:' || OLD.name;
END;

CREATE TRIGGER extent_recorded AFTER INSERT ON change WHEN NEW.name = '@extent' BEGIN
  DELETE FROM extent WHERE object = NEW.object;
  INSERT INTO extent SELECT NEW.object, json_extract (NEW.value, '$[0]'), json_extract (NEW.value, '$[2]'),
                            json_extract (NEW.value, '$[1]'), json_extract (NEW.value, '$[3]')
  WHERE NEW.value IS NOT NULL;
END;

-- Nobody needs telling of the classes that a world starts with.
CREATE VIEW reclassing (class) AS SELECT '' WHERE 0;
CREATE TRIGGER reclassing INSTEAD OF INSERT ON reclassing WHEN (SELECT revision FROM world) > 0 BEGIN
  INSERT INTO recorder VALUES (1, 'event:classes', NEW.class);
END;

CREATE TRIGGER class_inserted AFTER INSERT ON class BEGIN INSERT INTO reclassing VALUES (NEW.name); END;
CREATE TRIGGER class_updated AFTER UPDATE ON class BEGIN INSERT INTO reclassing VALUES (NEW.name); END;
CREATE TRIGGER class_deleted AFTER DELETE ON class BEGIN
  DELETE FROM attribute WHERE class = OLD.name;
  INSERT INTO reclassing VALUES (OLD.name);
END;
CREATE TRIGGER attribute_inserted AFTER INSERT ON attribute BEGIN INSERT INTO reclassing VALUES (NEW.class); END;
CREATE TRIGGER attribute_updated AFTER UPDATE ON attribute BEGIN INSERT INTO reclassing VALUES (NEW.class); END;
CREATE TRIGGER attribute_deleted AFTER DELETE ON attribute BEGIN INSERT INTO reclassing VALUES (OLD.class); END;
