CREATE TABLE collections (
  id INTEGER PRIMARY KEY,
  name TEXT NOT NULL UNIQUE
);

-- The player's own games have ids below zero. Little but what is searched or sorted is here, so that
-- a pass over all the games is quick.
CREATE TABLE games (
  id INTEGER PRIMARY KEY,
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
  length INTEGER NOT NULL,
  -- For a library, its main line as JSON, so that a list need not read the whole.
  outline TEXT
);
CREATE INDEX games_by_age ON games (filed, day);

-- A game may be in several collections, and goes with the last of them.
CREATE TABLE members (
  collection INTEGER, game INTEGER,
  PRIMARY KEY (collection, game)
) WITHOUT ROWID;

-- The furthest that each kind of id has come. None is given twice, since a list may still show it.
CREATE TABLE last_ids (own INTEGER NOT NULL, imported INTEGER NOT NULL);
INSERT INTO last_ids VALUES (0, 0);

CREATE TABLE records (
  game INTEGER PRIMARY KEY,
  -- Which of the identical games of its file it was, from 1.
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
  stamp TEXT NOT NULL,
  is_study INTEGER NOT NULL DEFAULT 0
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
