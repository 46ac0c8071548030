-- ?1 after this revision, ?2 up to this one, ?3 the one that must stay whole, ?4 whether to drop
DELETE FROM change AS c WHERE revision > ?1 AND revision <= ?2 AND (?4 OR name GLOB 'run:*')
  AND (?4 AND (value IS NULL OR name GLOB 'event:*') OR
       EXISTS (SELECT 1 FROM change later WHERE later.object = c.object AND later.name = c.name
                 AND later.revision BETWEEN c.revision AND ?3 AND later.number > c.number));
DELETE FROM revision AS r WHERE number > ?1 AND number <= ?2 AND number < ?3
  AND NOT EXISTS (SELECT 1 FROM change WHERE revision = r.number);
UPDATE world SET horizon = max (horizon, ?3), origin = max (origin, ?3 * ?4);
SELECT 'done', NULL;
