-- The tables that both databases have alike. Wall times are microseconds since 1970, by the database's clock.
-- Simulated times are nanoseconds.

CREATE TABLE world (
  one integer PRIMARY KEY CHECK (one = 1),
  format integer NOT NULL,
  revision bigint NOT NULL DEFAULT 0,      -- writers queue for this row, so revisions commit in order
  origin bigint NOT NULL DEFAULT 0,        -- history before this revision was dropped
  horizon bigint NOT NULL DEFAULT 0,       -- history up to this revision was thinned or dropped
  clock bigint NOT NULL DEFAULT 0,         -- the simulated time…
  clock_wall bigint NOT NULL DEFAULT 0,    -- …at this wall time
  running_until bigint NOT NULL DEFAULT 0, -- the clock stops when the last lease ends
  writer bigint NOT NULL DEFAULT 0         -- tells the triggers that a revision is open
);
INSERT INTO world (one, format) VALUES (1, 1);

CREATE TABLE class (
  name text PRIMARY KEY,
  label text NOT NULL DEFAULT '',
  help text NOT NULL DEFAULT '',
  base text DEFAULT 'object' CHECK (base IN ('object', 'model')) -- null for a class that is built in
);

CREATE TABLE attribute (
  class text NOT NULL REFERENCES class ON DELETE CASCADE,
  name text NOT NULL,
  kind text NOT NULL DEFAULT 'text'
    CHECK (kind IN ('boolean', 'integer', 'real', 'vector', 'color', 'choice', 'text', 'path', 'reference')),
  initial text NOT NULL DEFAULT '',
  unit text NOT NULL DEFAULT '',
  label text NOT NULL DEFAULT '',
  position integer NOT NULL DEFAULT 0,
  choices text NOT NULL DEFAULT '', -- with commas between them
  PRIMARY KEY (class, name)
);

CREATE TABLE revision (
  number bigint PRIMARY KEY,
  stamp bigint NOT NULL, -- random, so that a client can tell a database that was restored
  time bigint NOT NULL,
  wall bigint NOT NULL,
  who text NOT NULL,
  label text NOT NULL,
  client bigint, -- this and the rest are null for plain SQL
  serial bigint,
  seen bigint    -- the last revision that the author had before their eyes
);
CREATE INDEX revision_by_time ON revision (time, number);

CREATE TABLE client (
  id bigint PRIMARY KEY,
  name text NOT NULL,
  login text NOT NULL DEFAULT '',
  rights text NOT NULL DEFAULT 'owner',
  status text NOT NULL DEFAULT '',
  serial bigint NOT NULL DEFAULT 0, -- of its last batch, so that sending one again does no harm
  expires bigint NOT NULL
);

CREATE TABLE lease (
  object bigint PRIMARY KEY,
  client bigint NOT NULL
);
CREATE INDEX lease_by_client ON lease (client);
