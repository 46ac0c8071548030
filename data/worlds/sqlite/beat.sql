-- ?1 client, ?2 name, ?3 status, ?4 for how long
DELETE FROM lease WHERE client = (SELECT id FROM client, present WHERE id = ?1 AND expires <= wall);
INSERT INTO client (id, name, status, expires) SELECT ?1, ?2, ?3, wall + ?4 FROM present WHERE true
  ON CONFLICT (id) DO UPDATE SET name = excluded.name, status = excluded.status, expires = excluded.expires;
UPDATE world SET running_until = max (running_until, (SELECT expires FROM client WHERE id = ?1))
WHERE EXISTS (SELECT 1 FROM lease WHERE client = ?1);
SELECT 'done', 'owner';
