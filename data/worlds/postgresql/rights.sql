-- Whoever makes a world is its owner, and admits others: SELECT orrery.admit ('planners', 'editor').

CREATE FUNCTION admit (whom text, rights text, OUT verdict text, OUT detail text)
LANGUAGE plpgsql SECURITY DEFINER SET search_path FROM CURRENT AS $$
DECLARE
  rank integer := array_position ('{none,viewer,editor,owner}'::text[], rights);
  target text := CASE WHEN whom = 'PUBLIC' THEN whom ELSE quote_ident (whom) END;
  home text := quote_ident (current_schema);
BEGIN
  IF rank IS NULL THEN
    RAISE 'the rights must be none, viewer, editor or owner';
  ELSIF whom = current_user THEN
    RAISE 'whoever made the world stays its owner';
  END IF;
  EXECUTE format ('REVOKE ALL ON ALL TABLES IN SCHEMA %1$s FROM %2$s; REVOKE ALL ON SCHEMA %1$s FROM %2$s;
                   REVOKE ALL ON ALL FUNCTIONS IN SCHEMA %1$s FROM %2$s', home, target);
  IF rank >= 2 THEN
    EXECUTE format ('GRANT USAGE ON SCHEMA %1$s TO %2$s; GRANT SELECT ON ALL TABLES IN SCHEMA %1$s TO %2$s;
                     GRANT EXECUTE ON FUNCTION beat, get_wall, make_id, json_each (text) TO %2$s', home, target);
  END IF;
  IF rank >= 3 THEN
    EXECUTE format ('GRANT INSERT, UPDATE, DELETE ON object, property, class, attribute TO %1$s;
                     GRANT UPDATE ON setting TO %1$s; GRANT INSERT ON asset TO %1$s;
                     GRANT EXECUTE ON FUNCTION submit, lease TO %1$s', target);
  END IF;
  IF rank >= 4 THEN
    EXECUTE format ('GRANT EXECUTE ON FUNCTION thin, admit TO %s', target);
  END IF;
  verdict := 'done';
END $$;

-- Only submit() writes what a run says, and it asks for the lease.
ALTER TABLE property ENABLE ROW LEVEL SECURITY;
CREATE POLICY reading ON property FOR SELECT USING (true);
CREATE POLICY editing ON property USING (NOT starts_with (name, 'run:'));

DO $$ BEGIN
  EXECUTE format ('REVOKE ALL ON ALL FUNCTIONS IN SCHEMA %I FROM PUBLIC', current_schema);
END $$;
