-- The shell's dot commands.
PRAGMA journal_mode = WAL;
CREATE TABLE person(id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT COLLATE nocase, height REAL, photo BLOB);
CREATE TABLE pet(owner REFERENCES person, name TEXT UNIQUE);
CREATE VIEW tall AS SELECT name FROM person WHERE height > 1.7;
CREATE TRIGGER adopt AFTER INSERT ON person BEGIN INSERT INTO pet VALUES (new.id, new.name || '''s cat'); END;
.changes on
INSERT INTO person(name, height, photo) VALUES ('Ada', 1.65, x'414243'), ('Émile', 1.8, NULL),
  ('two' || char(10) || 'lines, "quoted"', NULL, x'');
.changes off
.tables
.indexes
.schema
.schema --indent p%
.fullschema
.dump
.dump --preserve-rowids pet
.sha3sum --schema
.lint fkey-indexes
.selftest --init
.selftest

.headers on
.nullvalue -
.mode box
SELECT * FROM person;
.mode column
SELECT * FROM person;
.mode csv
SELECT * FROM person;
.mode html
SELECT * FROM person;
.mode insert person
SELECT * FROM person;
.mode json
SELECT * FROM person;
.mode line
SELECT * FROM person;
.mode markdown
SELECT * FROM person;
.mode qbox --wrap 8
SELECT * FROM person;
.mode quote
SELECT * FROM person;

.mode csv
.once people.csv
SELECT id, name, name FROM person;
.import people.csv imported
.mode list
SELECT * FROM imported;
.output dump.sql
.dump person
.output

.parameter set :who 'ada'
.parameter list
SELECT height FROM person WHERE name = :who;
.eqp full
SELECT count(*) FROM tall;
.eqp off
EXPLAIN QUERY PLAN SELECT * FROM person JOIN pet ON owner = id;
.expert
SELECT * FROM person WHERE name = 'Ada' ORDER BY height;
.auth on
SELECT name FROM tall;
.auth off
.progress 10 --limit 3
SELECT count(*) FROM generate_series(1, 1000);
.progress 0
.trace stdout --expanded --stmt --row --close
UPDATE person SET height = 1.66 WHERE name = :who RETURNING id;
INSERT INTO person(name) VALUES ('Traced');
.trace stdout --plain
.tables
.trace off
.trace profile.txt --profile
SELECT 'profiled';
.trace off
.timer on
SELECT 'timed';
.timer off
.stats on
SELECT 'counted';
.stats off

SELECT missing FROM person;
SELEC 1;
INSERT INTO pet VALUES (1, 'Ada''s cat');

.limit
.dbconfig
.timeout 100
.filectrl persist_wal
.filectrl tempfilename
.vfsname
.vfsinfo
.databases
.show

.backup backup.db
.clone clone.db
.open clone.db
.sha3sum
.open :memory:
.restore backup.db
.sha3sum
.save saved.db
.connection 1
.read dump.sql
ATTACH 'saved.db' AS saved;
SELECT 'attached', count(*) FROM saved.person;
.connection 0
.connection close 1
.open --readonly clone.db
DELETE FROM pet;
.open --deserialize clone.db
SELECT 'deserialized', count(*) FROM pet;
.intck
