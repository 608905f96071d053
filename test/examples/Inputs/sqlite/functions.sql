-- The shell's own functions, collations and virtual tables, all of which run in the host.
PRAGMA journal_mode = WAL;
CREATE TABLE item(id INTEGER PRIMARY KEY, name TEXT, price TEXT, data BLOB);
INSERT INTO item SELECT value, 'item' || (value * 37 % 101), (value % 13) || '.' || (value % 7),
                        sha3(value, 224)
                 FROM generate_series(1, 2000);
CREATE INDEX by_name ON item(name COLLATE uint);
SELECT 'scalar', hex(sha3(name)), base64(data), base85(data), decimal_mul(price, '1.5'), ieee754(id / 8.0)
  FROM item WHERE id % 500 = 0;
SELECT 'large', length(base64(base64(zeroblob(300000))));
SELECT 'query', hex(sha3_query('SELECT * FROM item ORDER BY id'));
SELECT 'aggregate', id % 3, decimal_sum(price) FROM item GROUP BY 2;
SELECT 'no rows', decimal_sum(price) FROM item WHERE id < 0;
SELECT 'window', id, decimal_sum(price) OVER (ORDER BY id ROWS 2 PRECEDING),
       decimal_sum(id) OVER (ORDER BY id) FROM item LIMIT 5;
SELECT DISTINCT 'collation', name FROM item ORDER BY name COLLATE uint LIMIT 12;
SELECT DISTINCT 'decimal', price FROM item ORDER BY price COLLATE decimal DESC LIMIT 3;
SELECT 'regexp', count(*) FROM item WHERE name REGEXP '^item[1-3]+$';
SELECT 'a' REGEXP '(';

SELECT 'series', group_concat(a.value || ':' || b.value)
  FROM generate_series(1, 3) a, generate_series(a.value, 4, 2) b;
SELECT 'descending', rowid, value FROM generate_series(5, 20, 5) ORDER BY value DESC;
SELECT * FROM generate_series;
SELECT 'completion', candidate FROM completion('pri') ORDER BY 2;
SELECT 'written', writefile('tree/sub/' || id, data) FROM item WHERE id <= 2;
SELECT 'fsdir', name, lsmode(mode) GLOB 'd*', hex(data) FROM fsdir('tree') ORDER BY name;
SELECT 'readfile', readfile('tree/sub/2') = data FROM item WHERE id = 2;
SELECT * FROM fsdir('missing');

SELECT 'built in', json_group_array(key), date('2000-01-31', '+1 month'), printf('%.3f', 2 / 3.0),
       datetime(86400, 'unixepoch', 'localtime') FROM json_each('{"a":1,"b":2}');
PRAGMA mmap_size = 1000000;
BEGIN; DELETE FROM item WHERE id > 10; ROLLBACK;
VACUUM;
PRAGMA wal_checkpoint(TRUNCATE);
PRAGMA integrity_check;

.open utf16.db
PRAGMA encoding = 'UTF-16le';
CREATE TABLE word(text);
INSERT INTO word VALUES ('grüße'), (x'410042');
SELECT 'utf-16', text, hex(sha3(text)), text REGEXP 'ü' FROM word;
.dump
