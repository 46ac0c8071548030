CREATE TRIGGER setting_changing INSTEAD OF UPDATE ON setting BEGIN
  INSERT INTO property VALUES (OLD.object, OLD.name, NEW.value)
    ON CONFLICT (object, name) DO UPDATE SET value = excluded.value;
END;
