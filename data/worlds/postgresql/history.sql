-- The objects, and the triggers that keep their history whoever changes them.

CREATE FUNCTION make_id () RETURNS bigint LANGUAGE sql RETURN 2 + (random () * 9e18)::bigint;

CREATE FUNCTION get_wall () RETURNS bigint LANGUAGE sql
  RETURN (date_part ('epoch', clock_timestamp ()) * 1e6)::bigint;

-- Lets a list of ids be passed as it is to SQLite.
CREATE FUNCTION json_each (ids text) RETURNS TABLE (value bigint) LANGUAGE sql IMMUTABLE ROWS 50
  AS 'SELECT jsonb_array_elements_text (ids::jsonb)::bigint';

CREATE TABLE object (
  id bigint PRIMARY KEY DEFAULT make_id () CHECK (id <> 0),
  class text NOT NULL,
  parent bigint DEFAULT 1 REFERENCES object ON DELETE CASCADE CHECK ((parent IS NULL) = (id = 1) AND parent <> id),
  key text NOT NULL DEFAULT 'f' CHECK (key ~ '^[0-9a-f]*[1-9a-f]$')
);
INSERT INTO object (id, class, parent) VALUES (1, 'scene', NULL);

CREATE TABLE property (
  object bigint NOT NULL REFERENCES object ON DELETE CASCADE,
  name text NOT NULL CHECK (name NOT IN ('@class', '@place')),
  value text NOT NULL,
  PRIMARY KEY (object, name)
) WITH (fillfactor = 50);

CREATE TABLE change (
  number bigint GENERATED ALWAYS AS IDENTITY,
  revision bigint NOT NULL,
  object bigint NOT NULL,
  name text COLLATE "C" NOT NULL,
  value text,
  filed integer NOT NULL DEFAULT 0
);

CREATE TABLE asset (
  hash text NOT NULL,
  part integer NOT NULL,
  bytes bytea NOT NULL,
  PRIMARY KEY (hash, part)
);

CREATE TABLE extent (
  object bigint PRIMARY KEY,
  area box NOT NULL
);
CREATE INDEX extent_by_area ON extent USING gist (area);

CREATE VIEW present (wall, time) AS
  SELECT wall, clock + 1000 * greatest (0, least (wall, running_until) - clock_wall)
  FROM world, get_wall () AS wall WHERE one = 1;

-- Files the last of each reading among these revisions. "IS TRUE" makes the search a hash, and never a join.
CREATE FUNCTION file_readings (after bigint, last bigint) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
  UPDATE change SET filed = 1 WHERE revision > after AND revision <= last AND filed = 0 AND (number IN (
    SELECT max (number) FROM change WHERE revision > after AND revision <= last AND starts_with (name, 'run:')
    GROUP BY object, name)) IS TRUE;
END $$;

-- An edit moves a stopped clock on by a second at most, so that edits can be told apart on the timeline.
CREATE FUNCTION open_revision (author bigint, author_name text, batch bigint, saw bigint, title text)
RETURNS bigint LANGUAGE plpgsql SET search_path FROM CURRENT AS $$
DECLARE
  now bigint := get_wall ();
  opened world;
BEGIN
  UPDATE world SET revision = revision + 1, writer = txid_current (), clock_wall = greatest (now, clock_wall),
    clock = clock + 1000 * (greatest (0, least (now, running_until) - clock_wall) +
                            CASE WHEN revision = 0 THEN 0
                                 ELSE least (1000000, greatest (0, now - greatest (running_until, clock_wall))) END)
  WHERE one = 1 RETURNING * INTO opened;
  INSERT INTO revision VALUES (opened.revision, make_id (), opened.clock, opened.clock_wall, author_name, title,
                               author, batch, saw);
  IF opened.revision % 64 = 1 THEN
    PERFORM file_readings (opened.revision - 65, opened.revision - 1);
  END IF;
  PERFORM pg_notify (current_schema, '');
  RETURN opened.revision;
END $$;

CREATE FUNCTION ensure_revision () RETURNS void LANGUAGE plpgsql AS $$
BEGIN
  -- The numbers of transactions start again in a restored database.
  IF NOT EXISTS (SELECT FROM world WHERE one = 1 AND writer = txid_current ()
                 AND clock_wall >= floor (date_part ('epoch', now ()) * 1e6) - 1) THEN
    PERFORM open_revision (NULL, session_user, NULL, NULL, '');
  END IF;
END $$;

-- It runs before any row is locked, so writers cannot deadlock.
CREATE FUNCTION begin_change () RETURNS trigger LANGUAGE plpgsql SECURITY DEFINER SET search_path FROM CURRENT AS $$
BEGIN
  PERFORM ensure_revision ();
  RETURN NULL;
END $$;

CREATE FUNCTION record_properties () RETURNS trigger LANGUAGE plpgsql SECURITY DEFINER
SET search_path FROM CURRENT AS $$
DECLARE
  placed record;
BEGIN
  INSERT INTO change (revision, object, name, value)
    SELECT (SELECT revision FROM world WHERE one = 1), object, name, CASE WHEN TG_OP <> 'DELETE' THEN value END
    FROM changed;

  -- An edit that places a model ends what a run last said of its place.
  FOR placed IN SELECT object, 'run:value:' || name AS name FROM changed c WHERE name IN ('position', 'rotation')
    AND (SELECT true FROM property WHERE object = c.object AND name = 'run:value:' || c.name) LOOP
    DELETE FROM property WHERE object = placed.object AND name = placed.name;
  END LOOP;
  RETURN NULL;
END $$;

CREATE FUNCTION record_objects () RETURNS trigger LANGUAGE plpgsql SECURITY DEFINER
SET search_path FROM CURRENT AS $$
BEGIN
  IF TG_OP = 'DELETE' THEN
    IF EXISTS (SELECT FROM changed WHERE id = 1) THEN
      RAISE 'the scene itself cannot be deleted';
    END IF;
    DELETE FROM lease WHERE object IN (SELECT id FROM changed);
  ELSIF EXISTS (WITH RECURSIVE up (start, id) AS (
                  SELECT id, parent FROM changed
                  UNION SELECT start, (SELECT parent FROM object WHERE id = up.id) FROM up WHERE id IS NOT NULL)
                SELECT FROM up WHERE start = id) THEN
    RAISE 'an object cannot be inside itself';
  END IF;
  INSERT INTO change (revision, object, name, value)
    SELECT (SELECT revision FROM world WHERE one = 1), id, name, CASE WHEN TG_OP <> 'DELETE' THEN value END
    FROM changed, LATERAL (VALUES ('@class', class), ('@place', parent || ' ' || key)) AS f (name, value)
    WHERE TG_OP <> 'UPDATE' OR name = '@place';
  RETURN NULL;
END $$;

CREATE FUNCTION record_classes () RETURNS trigger LANGUAGE plpgsql SECURITY DEFINER
SET search_path FROM CURRENT AS $$
BEGIN
  -- Nobody needs telling of the classes that a world starts with.
  IF (SELECT revision FROM world WHERE one = 1) > 0 THEN
    PERFORM ensure_revision ();
    INSERT INTO change (revision, object, name, value)
      SELECT revision, 1, 'event:classes', to_jsonb (coalesce (NEW, OLD)) ->> TG_ARGV[0] FROM world WHERE one = 1;
  END IF;
  RETURN NULL;
END $$;

CREATE FUNCTION record_extent () RETURNS trigger LANGUAGE plpgsql SECURITY DEFINER
SET search_path FROM CURRENT AS $$
BEGIN
  DELETE FROM extent WHERE object = OLD.object;
  IF TG_OP <> 'DELETE' THEN
    INSERT INTO extent VALUES (NEW.object, trim (NEW.value, '[]')::box);
  END IF;
  RETURN NULL;
END $$;

CREATE FUNCTION refuse () RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  RAISE '%', TG_ARGV[0];
END $$;

CREATE FUNCTION change_setting () RETURNS trigger LANGUAGE plpgsql SET search_path FROM CURRENT AS $$
BEGIN
  INSERT INTO property VALUES (OLD.object, OLD.name, NEW.value)
    ON CONFLICT (object, name) DO UPDATE SET value = excluded.value;
  RETURN NEW;
END $$;

CREATE TRIGGER beginning BEFORE INSERT OR UPDATE OR DELETE ON object EXECUTE FUNCTION begin_change ();
CREATE TRIGGER beginning BEFORE INSERT OR UPDATE OR DELETE ON property EXECUTE FUNCTION begin_change ();
CREATE TRIGGER inserted AFTER INSERT ON object REFERENCING NEW TABLE changed EXECUTE FUNCTION record_objects ();
CREATE TRIGGER updated AFTER UPDATE ON object REFERENCING NEW TABLE changed EXECUTE FUNCTION record_objects ();
CREATE TRIGGER deleted AFTER DELETE ON object REFERENCING OLD TABLE changed EXECUTE FUNCTION record_objects ();
CREATE TRIGGER inserted AFTER INSERT ON property REFERENCING NEW TABLE changed EXECUTE FUNCTION record_properties ();
CREATE TRIGGER updated AFTER UPDATE ON property REFERENCING NEW TABLE changed EXECUTE FUNCTION record_properties ();
CREATE TRIGGER deleted AFTER DELETE ON property REFERENCING OLD TABLE changed EXECUTE FUNCTION record_properties ();

CREATE TRIGGER changed AFTER INSERT OR UPDATE OR DELETE ON class FOR EACH ROW EXECUTE FUNCTION record_classes ('name');
CREATE TRIGGER changed AFTER INSERT OR UPDATE OR DELETE ON attribute FOR EACH ROW
  EXECUTE FUNCTION record_classes ('class');

CREATE TRIGGER extent_set AFTER INSERT OR UPDATE ON property FOR EACH ROW WHEN (NEW.name = '@extent')
  EXECUTE FUNCTION record_extent ();
CREATE TRIGGER extent_deleted AFTER DELETE ON property FOR EACH ROW WHEN (OLD.name = '@extent')
  EXECUTE FUNCTION record_extent ();

CREATE TRIGGER renaming BEFORE UPDATE OF id, class ON object
  EXECUTE FUNCTION refuse ('only the parent and key of an object can be updated');
CREATE TRIGGER renaming BEFORE UPDATE OF object, name ON property
  EXECUTE FUNCTION refuse ('only the value of a property can be updated');
CREATE TRIGGER emptying BEFORE TRUNCATE ON object EXECUTE FUNCTION refuse ('use DELETE, which history records');
CREATE TRIGGER emptying BEFORE TRUNCATE ON property EXECUTE FUNCTION refuse ('use DELETE, which history records');
