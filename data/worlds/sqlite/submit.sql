-- ?1 client, ?2 serial, ?3 seen, ?4 label; the facts are in the table "batch".
-- In each of these procedures, the first statement that gives a row is the last to run.
SELECT 'stranger', NULL WHERE NOT EXISTS (SELECT 1 FROM client WHERE id = ?1);
SELECT 'done', NULL FROM client WHERE id = ?1 AND serial >= ?2;
SELECT 'lapsed', NULL FROM batch
WHERE name GLOB 'run:*' AND ((SELECT expires <= wall FROM client, present WHERE id = ?1) OR
                             (SELECT client FROM lease WHERE object = batch.object) IS NOT ?1 AND
                               EXISTS (SELECT 1 FROM object WHERE id = batch.object)) LIMIT 1;

INSERT INTO opening VALUES (?1, ?2, ?3, ?4);
UPDATE world SET writer = 1;
UPDATE client SET serial = ?2 WHERE id = ?1;

INSERT INTO object
  SELECT c.object, c.value, CAST (p.value AS integer), substr (p.value, instr (p.value, ' ') + 1)
  FROM batch p JOIN batch c ON c.object = p.object AND c.name = '@class'
  WHERE p.name = '@place' AND p.value IS NOT NULL AND c.value IS NOT NULL
    AND NOT EXISTS (SELECT 1 FROM object WHERE id = c.object)
  ORDER BY p.rowid;
INSERT INTO placing
  SELECT object, CAST (value AS integer), substr (value, instr (value, ' ') + 1) FROM batch
  WHERE name = '@place' AND value <> (SELECT parent || ' ' || key FROM object WHERE id = batch.object)
  ORDER BY rowid;
DELETE FROM object WHERE id IN (SELECT object FROM batch WHERE name = '@class' AND value IS NULL AND object <> 1);

INSERT INTO property SELECT object, name, value FROM batch
  WHERE value IS NOT NULL AND name <> '@class' AND name <> '@place' AND name NOT GLOB 'event:*'
    AND EXISTS (SELECT 1 FROM object WHERE id = batch.object)
  ON CONFLICT (object, name) DO UPDATE SET value = excluded.value WHERE value <> excluded.value;
DELETE FROM property WHERE (object, name) IN (SELECT object, name FROM batch WHERE value IS NULL);
INSERT INTO recorder SELECT object, name, value FROM batch WHERE name GLOB 'event:*' ORDER BY rowid;

UPDATE world SET writer = 0;
SELECT 'done', NULL;
