-- The views and indexes that both databases have alike.

CREATE INDEX object_by_parent ON object (parent);
CREATE INDEX change_by_revision ON change (revision);
CREATE INDEX change_removals ON change (revision) WHERE value IS NULL;
CREATE INDEX change_edits ON change (revision)
  WHERE substr (name, 1, 4) <> 'run:' AND (substr (name, 1, 6) <> 'event:' OR name = 'event:owner');

-- Indexing every reading would cost more than all the rest of writing it. So only the last of each in every 64
-- revisions is filed, and a seek goes through the revisions since. A query picks this index by saying
-- "revision + 0", so a plan that was made while history was short cannot be a bad one.
CREATE INDEX change_by_fact ON change (object, name, (revision + 0), number)
  WHERE filed = 1 OR substr (name, 1, 4) <> 'run:';

-- All that is true now, in the terms of the table "change".
CREATE VIEW fact (object, name, value) AS
  SELECT id, '@class', class FROM object
  UNION ALL SELECT id, '@place', parent || ' ' || key FROM object WHERE parent IS NOT NULL
  UNION ALL SELECT object, name, value FROM property;

-- An object without a name goes by its class.
CREATE VIEW path (object, class, path) AS
  WITH RECURSIVE walk (object, class, path) AS (
    SELECT id, class, CAST ('' AS text) FROM object WHERE parent IS NULL
    UNION ALL
    SELECT o.id, o.class, CASE WHEN walk.path = '' THEN '' ELSE walk.path || '/' END ||
           coalesce ((SELECT value FROM property WHERE object = o.id AND name = 'name'), o.class)
    FROM walk JOIN object o ON o.parent = walk.object)
  SELECT * FROM walk;

-- The attributes of each class, with those that it inherits from its base.
CREATE VIEW class_attribute (class, name, initial) AS
  SELECT class, name, initial FROM attribute
  UNION ALL SELECT c.name, a.name, a.initial FROM class c JOIN attribute a ON a.class = c.base
  WHERE a.name <> 'class' AND NOT EXISTS (SELECT 1 FROM attribute own WHERE own.class = c.name AND own.name = a.name);

-- Every attribute of every object, set or not. It can be updated.
CREATE VIEW setting (path, name, value, object) AS
  SELECT path.path, a.name, coalesce (p.value, a.initial), path.object
  FROM path JOIN class_attribute a ON a.class = path.class
  LEFT JOIN property p ON p.object = path.object AND p.name = a.name;

CREATE VIEW history (revision, time, wall, who, label, object, name, old_value, new_value) AS
  SELECT r.number, r.time, r.wall, r.who, r.label, c.object, c.name,
         lag (c.value) OVER (PARTITION BY c.object, c.name ORDER BY c.number), c.value
  FROM change c JOIN revision r ON r.number = c.revision;
