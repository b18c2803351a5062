PRAGMA foreign_keys=OFF;
BEGIN TRANSACTION;
CREATE TABLE collections (
  id INTEGER PRIMARY KEY,
  name TEXT NOT NULL UNIQUE
);
INSERT INTO collections VALUES(1,'Club');
CREATE TABLE games (
  id INTEGER PRIMARY KEY,
  black TEXT, white TEXT,
  black_words TEXT NOT NULL, white_words TEXT NOT NULL, event_words TEXT NOT NULL,
  black_id TEXT, white_id TEXT,
  day INTEGER NOT NULL,
  filed INTEGER NOT NULL,
  result INTEGER NOT NULL,
  rule TEXT, opening_rule TEXT, opening TEXT,
  length INTEGER NOT NULL,
  outline TEXT
);
INSERT INTO games VALUES(1,'Ann','Bob','ann','bob','spring',NULL,NULL,20200101,0,1,'renju','rif','D4',3,NULL);
INSERT INTO games VALUES(2,NULL,NULL,'','','',NULL,NULL,0,0,0,'freestyle','free',NULL,2,NULL);
CREATE TABLE members (
  collection INTEGER, game INTEGER,
  PRIMARY KEY (collection, game)
) WITHOUT ROWID;
INSERT INTO members VALUES(1,1);
INSERT INTO members VALUES(1,2);
CREATE TABLE last_ids (own INTEGER NOT NULL, imported INTEGER NOT NULL);
INSERT INTO last_ids VALUES(0,2);
CREATE TABLE records (
  game INTEGER PRIMARY KEY,
  digest INTEGER NOT NULL, nth INTEGER NOT NULL,
  guess TEXT,
  text TEXT NOT NULL,
  UNIQUE (digest, nth)
);
INSERT INTO records VALUES(1,-6700679530773876473,1,NULL,replace('(;GM[4]FF[4]CA[UTF-8]SZ[15]RU[renju]OR[rif]OC[black]PB[Ann]PW[Bob]DT[2020-01-01]EV[Spring]RO[1]RE[B+R];B[hh]C[A note];W[hi]\n(;B[ii])\n(;B[aa]))\n','\n',char(10)));
INSERT INTO records VALUES(2,-2676689345823654933,1,'freestyle',replace('(;GM[4]FF[4]CA[UTF-8]SZ[15];B[hh];W[hg])\n','\n',char(10)));
CREATE TABLE own_files (
  game INTEGER PRIMARY KEY,
  name BLOB NOT NULL UNIQUE,
  stamp TEXT NOT NULL,
  is_study INTEGER NOT NULL DEFAULT 0
);
CREATE TABLE positions (
  key INTEGER, game INTEGER, next INTEGER NOT NULL,
  PRIMARY KEY (key, game)
) WITHOUT ROWID;
INSERT INTO positions VALUES(-7601744214142349404,1,230);
INSERT INTO positions VALUES(-2366026088122623325,2,231);
INSERT INTO positions VALUES(-1083519477008133366,1,231);
INSERT INTO positions VALUES(1297193225616606835,2,-2);
INSERT INTO positions VALUES(4457491969789759450,1,200);
INSERT INTO positions VALUES(5107086265870941924,2,230);
INSERT INTO positions VALUES(5663906115206401106,1,-2);
CREATE TABLE tallies (
  key INTEGER, next INTEGER, year INTEGER, result INTEGER, games INTEGER NOT NULL,
  PRIMARY KEY (key, next, year, result)
) WITHOUT ROWID;
CREATE INDEX games_by_age ON games (filed, day);
CREATE INDEX own_positions ON positions (game) WHERE game < 0;
COMMIT;
PRAGMA application_id = 1467316841;
PRAGMA user_version = 1;
