CREATE TABLE collections (
  id INTEGER PRIMARY KEY,
  name TEXT NOT NULL UNIQUE
);

-- The player's own games have ids below zero and no collection. Only what is searched or sorted is
-- here, so that a pass over all the games is quick.
CREATE TABLE games (
  id INTEGER PRIMARY KEY,
  collection INTEGER,
  black TEXT, white TEXT,
  -- The names as a search sees them.
  black_words TEXT NOT NULL, white_words TEXT NOT NULL, event_words TEXT NOT NULL,
  -- Who had that colour in an own game: a profile's id, '' for the guest, or a level's id.
  black_id TEXT, white_id TEXT,
  -- As 20261231, with zeros for what is not known.
  day INTEGER NOT NULL,
  -- When an own game's file was written, in nanoseconds.
  filed INTEGER NOT NULL,
  -- 0 if there is none, 1 if Black won, 2 if White won, 3 for a draw.
  result INTEGER NOT NULL,
  rule TEXT, opening_rule TEXT, opening TEXT,
  length INTEGER NOT NULL
);
CREATE INDEX games_by_age ON games (filed, day);

CREATE TABLE records (
  game INTEGER PRIMARY KEY,
  -- Which of the identical games of its import it was, from 1.
  digest INTEGER NOT NULL, nth INTEGER NOT NULL,
  -- The rule, if the record names none.
  guess TEXT,
  -- SGF, or Wuzi's JSON if SGF would lose something.
  text TEXT NOT NULL,
  UNIQUE (digest, nth)
);

CREATE TABLE own_files (
  game INTEGER PRIMARY KEY,
  name BLOB NOT NULL UNIQUE,
  stamp TEXT NOT NULL
);

-- Each position of each main line. `next` is the move in the view that the key stands for, as
-- 32 × row + column, or -1 for a pass, or -2 where the game ends.
CREATE TABLE positions (
  key INTEGER, game INTEGER, next INTEGER NOT NULL,
  PRIMARY KEY (key, game)
) WITHOUT ROWID;
CREATE INDEX own_positions ON positions (game) WHERE game < 0;

-- The imported games of each position that has too many to count when it is asked for.
CREATE TABLE tallies (
  key INTEGER, next INTEGER, year INTEGER, result INTEGER, games INTEGER NOT NULL,
  PRIMARY KEY (key, next, year, result)
) WITHOUT ROWID;
