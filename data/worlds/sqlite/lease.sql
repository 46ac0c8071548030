-- ?1 client, ?2 the holder to be, or 0, ?3 ids
SELECT 'lapsed', NULL WHERE NOT EXISTS (SELECT 1 FROM client, present WHERE id = ?1 AND expires > wall);
SELECT 'absent', NULL WHERE ?2 <> 0 AND NOT EXISTS (SELECT 1 FROM client, present WHERE id = ?2 AND expires > wall);
SELECT 'taken', c.name FROM lease JOIN client c ON c.id = lease.client, present
WHERE object IN (SELECT value FROM json_each (?3)) AND c.id <> ?1 AND c.expires > wall AND ?2 <> 0 LIMIT 1;

-- A new world's first run starts at about 0, as its document's would.
UPDATE world SET clock_wall = max (clock_wall, (SELECT wall FROM present)) WHERE revision = 1;
INSERT INTO opening (client) VALUES (?1);
DELETE FROM lease WHERE object IN (SELECT value FROM json_each (?3)) AND (?2 <> 0 OR client = ?1);
INSERT INTO lease SELECT id, ?2 FROM object WHERE id IN (SELECT value FROM json_each (?3)) AND ?2 <> 0;
INSERT INTO change (revision, object, name, value)
  SELECT (SELECT revision FROM world), value, 'event:owner', coalesce ((SELECT name FROM client WHERE id = ?2), '')
  FROM json_each (?3) LIMIT 1;
UPDATE world SET running_until = (SELECT coalesce (max (expires), 0) FROM client WHERE id IN (SELECT client FROM lease));
SELECT 'done', NULL;
