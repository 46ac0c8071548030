-- What clients call. Each is one statement, so a client that falls asleep holds no lock. The files in ../sqlite do
-- the same, and engine/world/orr-store.h says what.

CREATE TRIGGER changing INSTEAD OF UPDATE ON setting FOR EACH ROW EXECUTE FUNCTION change_setting ();

CREATE FUNCTION place_objects (objects bigint[], names text[], texts text[]) RETURNS void LANGUAGE plpgsql
SET search_path FROM CURRENT SET plan_cache_mode = force_custom_plan AS $$
DECLARE
  move record;
BEGIN
  WITH RECURSIVE wanted AS (
      SELECT id, max (value) FILTER (WHERE name = '@class') AS class,
             max (split_part (value, ' ', 1)) FILTER (WHERE name = '@place')::bigint AS parent,
             max (split_part (value, ' ', 2)) FILTER (WHERE name = '@place') AS key
      FROM unnest (objects, names, texts) AS f (id, name, value) WHERE name IN ('@class', '@place') GROUP BY id),
    fresh AS (SELECT * FROM wanted w WHERE class IS NOT NULL AND (SELECT 1 FROM object WHERE id = w.id) IS NULL),
    rooted AS (SELECT * FROM fresh f WHERE (SELECT true FROM object WHERE id = f.parent)
               UNION ALL SELECT fresh.* FROM fresh JOIN rooted ON fresh.parent = rooted.id)
  INSERT INTO object SELECT * FROM rooted;

  FOR move IN SELECT id, split_part (value, ' ', 1)::bigint AS parent, split_part (value, ' ', 2) AS key
              FROM unnest (objects, names, texts) WITH ORDINALITY AS f (id, name, value, n)
              WHERE name = '@place' AND value <> (SELECT parent || ' ' || key FROM object WHERE id = f.id) ORDER BY n
  LOOP
    UPDATE object SET parent = move.parent, key = move.key
    WHERE id = move.id AND (WITH RECURSIVE up (id, parent) AS (
                              SELECT id, parent FROM object WHERE id = move.parent
                              UNION SELECT o.id, o.parent FROM up JOIN object o ON o.id = up.parent)
                            SELECT bool_and (id <> move.id) FROM up);
  END LOOP;

  DELETE FROM object WHERE id <> 1 AND id = ANY (ARRAY (
    SELECT id FROM unnest (objects, names, texts) AS f (id, name, value) WHERE name = '@class' AND value IS NULL));
END $$;

CREATE FUNCTION submit (author bigint, batch bigint, saw bigint, title text, objects bigint[], names text[],
                        texts text[], OUT verdict text, OUT detail text)
LANGUAGE plpgsql SECURITY DEFINER SET search_path FROM CURRENT AS $$
DECLARE
  me client;
  opened bigint;
  has_readings boolean;
  has_events boolean;
BEGIN
  SELECT * INTO me FROM client WHERE id = author AND login = session_user FOR UPDATE;
  IF NOT FOUND THEN
    verdict := 'stranger';
    RETURN;
  ELSIF me.serial >= batch THEN
    verdict := 'done';
    RETURN;
  END IF;

  SELECT bool_or (starts_with (name, 'run:')), bool_or (starts_with (name, 'event:')) INTO has_readings, has_events
  FROM unnest (names) AS name;
  IF has_readings THEN
    PERFORM FROM world WHERE one = 1 FOR UPDATE;
    IF me.expires <= get_wall () OR
       EXISTS (SELECT FROM (SELECT id FROM unnest (objects, names) AS f (id, name) WHERE starts_with (name, 'run:')
                            EXCEPT SELECT object FROM lease WHERE client = author) AS unheld
               WHERE (SELECT true FROM object WHERE id = unheld.id)) THEN
      verdict := 'lapsed';
      RETURN;
    END IF;
  END IF;

  opened := open_revision (author, me.name, batch, saw, title);
  UPDATE client SET serial = batch WHERE id = author;
  IF names && '{@class,@place}' THEN
    PERFORM place_objects (objects, names, texts);
  END IF;
  INSERT INTO property SELECT * FROM unnest (objects, names, texts) AS f (id, name, value)
    WHERE value IS NOT NULL AND name NOT IN ('@class', '@place') AND NOT starts_with (name, 'event:')
      AND (SELECT true FROM object WHERE id = f.id)
    ON CONFLICT (object, name) DO UPDATE SET value = excluded.value WHERE property.value <> excluded.value;
  IF array_position (texts, NULL) IS NOT NULL THEN
    DELETE FROM property WHERE ctid = ANY (ARRAY (
      SELECT (SELECT ctid FROM property WHERE object = f.id AND name = f.name)
      FROM unnest (objects, names, texts) AS f (id, name, value) WHERE value IS NULL));
  END IF;
  IF has_events THEN
    INSERT INTO change (revision, object, name, value)
      SELECT opened, * FROM unnest (objects, names, texts) AS f (id, name, value) WHERE starts_with (name, 'event:');
  END IF;
  verdict := 'done';
END $$;

CREATE FUNCTION lease (author bigint, holder bigint, ids text, OUT verdict text, OUT detail text)
LANGUAGE plpgsql SECURITY DEFINER SET search_path FROM CURRENT AS $$
DECLARE
  me client;
  heir client;
  opened bigint;
  now bigint;
BEGIN
  PERFORM FROM world WHERE one = 1 FOR UPDATE;
  now := get_wall ();
  SELECT * INTO me FROM client WHERE id = author AND login = session_user AND expires > now;
  SELECT * INTO heir FROM client WHERE id = holder AND expires > now AND rights <> 'viewer';
  SELECT c.name INTO detail FROM lease JOIN client c ON c.id = lease.client
    WHERE object IN (SELECT value FROM json_each (ids)) AND c.id <> author AND c.expires > now AND holder <> 0 LIMIT 1;
  verdict := CASE WHEN me.id IS NULL THEN 'lapsed' WHEN holder <> 0 AND heir.id IS NULL THEN 'absent'
                  WHEN detail IS NOT NULL THEN 'taken' ELSE 'done' END;
  IF verdict <> 'done' THEN
    RETURN;
  END IF;

  -- A new world's first run starts at about 0, as its document's would.
  UPDATE world SET clock_wall = greatest (clock_wall, now) WHERE one = 1 AND revision = 1;
  opened := open_revision (author, me.name, NULL, NULL, '');
  DELETE FROM lease WHERE object IN (SELECT value FROM json_each (ids)) AND (holder <> 0 OR client = author);
  INSERT INTO lease SELECT id, holder FROM object WHERE id IN (SELECT value FROM json_each (ids)) AND holder <> 0;
  INSERT INTO change (revision, object, name, value)
    SELECT opened, value, 'event:owner', coalesce (heir.name, '') FROM json_each (ids) LIMIT 1;
  UPDATE world SET running_until = (SELECT coalesce (max (expires), 0) FROM client
                                    WHERE id IN (SELECT client FROM lease)) WHERE one = 1;
END $$;

CREATE FUNCTION beat (author bigint, author_name text, news text, span bigint, OUT verdict text, OUT detail text)
LANGUAGE plpgsql SECURITY DEFINER SET search_path FROM CURRENT AS $$
DECLARE
  me client;
  now bigint;
BEGIN
  -- Presence is soon out of date, and not worth waiting for a disk.
  SET LOCAL synchronous_commit = off;
  SELECT * INTO me FROM client WHERE id = author FOR UPDATE;
  IF me.login <> session_user THEN
    verdict := 'stranger';
    RETURN;
  END IF;
  IF EXISTS (SELECT FROM lease WHERE client = author) THEN
    PERFORM FROM world WHERE one = 1 FOR UPDATE;
  END IF;
  now := get_wall ();
  span := least (span, 60000000);
  detail := CASE WHEN has_function_privilege (session_user, 'admit (text, text)', 'EXECUTE') THEN 'owner'
                 WHEN has_function_privilege (session_user, 'lease (bigint, bigint, text)', 'EXECUTE') THEN 'editor'
                 ELSE 'viewer' END;
  IF me.expires <= now OR detail = 'viewer' THEN
    DELETE FROM lease WHERE client = author;
  END IF;
  INSERT INTO client (id, name, login, rights, status, expires)
    VALUES (author, left (author_name, 200), session_user, detail, left (news, 10000), now + span)
    ON CONFLICT (id) DO UPDATE SET name = excluded.name, rights = excluded.rights, status = excluded.status,
                                   expires = excluded.expires;
  UPDATE world SET running_until = greatest (running_until, now + span)
    WHERE one = 1 AND EXISTS (SELECT FROM lease WHERE client = author);
  verdict := 'done';
END $$;

CREATE FUNCTION thin (after bigint, last bigint, kept bigint, dropping bigint, OUT verdict text, OUT detail text)
LANGUAGE plpgsql SECURITY DEFINER SET search_path FROM CURRENT AS $$
BEGIN
  PERFORM file_readings (greatest (after, kept - 64), kept);
  DELETE FROM change c WHERE revision > after AND revision <= last AND (dropping <> 0 OR starts_with (name, 'run:'))
    AND (dropping <> 0 AND (value IS NULL OR starts_with (name, 'event:')) OR
         (SELECT true FROM change WHERE object = c.object AND name = c.name AND revision + 0 BETWEEN c.revision AND kept
            AND number > c.number AND (filed = 1 OR substr (name, 1, 4) <> 'run:') LIMIT 1));
  DELETE FROM revision r WHERE number > after AND number <= last AND number < kept
    AND (SELECT true FROM change WHERE revision = r.number LIMIT 1) IS NULL;
  UPDATE world SET horizon = greatest (horizon, kept), origin = greatest (origin, kept * dropping) WHERE one = 1;
  verdict := 'done';
END $$;
