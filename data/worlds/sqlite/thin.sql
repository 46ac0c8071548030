-- ?1 after this revision, ?2 up to this one, ?3 the one that must stay whole, ?4 whether to drop
INSERT INTO filing VALUES (max (?1, ?3 - 64), ?3);
DELETE FROM change AS c WHERE revision > ?1 AND revision <= ?2 AND (?4 OR name GLOB 'run:*')
  AND (?4 AND (value IS NULL OR name GLOB 'event:*') OR
       EXISTS (SELECT 1 FROM change WHERE object = c.object AND name = c.name AND revision + 0 BETWEEN c.revision AND ?3
                 AND number > c.number AND (filed = 1 OR substr (name, 1, 4) <> 'run:')));
DELETE FROM revision AS r WHERE number > ?1 AND number <= ?2 AND number < ?3
  AND NOT EXISTS (SELECT 1 FROM change WHERE revision = r.number);
UPDATE world SET horizon = max (horizon, ?3), origin = max (origin, ?3 * ?4);
SELECT 'done', NULL;
