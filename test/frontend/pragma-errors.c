// RUN: %verify -ferror-limit=0 %s
// RUN: %frontend -fsyntax-only -Wall -Werror -fplugin-arg-hive-disable %s

// expected-error@+2 {{expected 'domain(NAME)', 'entry(GLOB, ...)' or 'end' after '#pragma hive'}}
// expected-error@+2 {{expected 'domain(NAME)', 'entry(GLOB, ...)' or 'end'}}
#pragma hive
#pragma hive domian(db)
// expected-error@+1 {{expected 'domain(NAME)', 'entry(GLOB, ...)' or 'end'}}
#pragma hive end db

// expected-error@+6 {{expected 'domain(NAME)' after}}
// expected-error@+6 {{expected 'domain(NAME)' after}}
// expected-error@+6 {{expected 'domain(NAME)' after}}
// expected-error@+6 {{expected 'domain(NAME)' after}}
// expected-error@+6 {{expected 'domain(NAME)' after}}
// expected-error@+6 {{expected 'domain(NAME)' after}}
#pragma hive domain db
#pragma hive domain()
#pragma hive domain(a, b)
#pragma hive domain(db
#pragma hive domain(db) entry(f)
#pragma hive domain("db")

// expected-error@+2 {{'#pragma hive end' has no '#pragma hive domain' to end}}
// expected-error@+2 {{'#pragma hive entry' needs '#pragma hive domain' before it}}
#pragma hive end
#pragma hive entry(f)

// expected-error@+1 {{invalid domain name '0': 0 is reserved for the host}}
#pragma hive domain(0)
#pragma hive end

#pragma hive domain(a) // expected-note {{the region of domain 'a' begins here}}
// expected-error@+2 {{regions cannot nest}}
// expected-note@+1 {{this pragma makes 'rows' a PRI_VAR(db)}}
#pragma hive domain(db)

// expected-error@+3 {{expected 'entry(GLOB, ...)' after}}
// expected-error@+3 {{expected 'entry(GLOB, ...)' after}}
// expected-error@+3 {{invalid pattern 'f['}}
#pragma hive entry(f g)
#pragma hive entry(f, )
#pragma hive entry(f[)

int rows;
void db_open(void) {} // expected-note {{'db_open' is defined here}}
// expected-error@+1 {{'#pragma hive entry' must come before the definition of 'db_open'}}
#pragma hive entry(db_*)

// expected-error@+2 {{this compound literal would belong to the host, unlike 'sizes'}}
// expected-note@+1 {{make it a named variable, marked PRI_VAR(db)}}
int *const sizes = (int[]){1, 2};
#pragma hive end

int count(void) {
// expected-error@+2 {{'#pragma hive' must be at file scope, between declarations}}
// expected-error@+2 {{'#pragma hive' must be at file scope}}
#pragma hive domain(db)
#pragma hive end
  return rows; // expected-error {{'rows' is private to domain 'db', but 'count' uses it from the host}}
}

struct row {
// expected-error@+1 {{'#pragma hive' must be at file scope}}
#pragma hive domain(db)
  int id;
};
#pragma hive end

int early; // expected-note {{the other definition is here}}
int forward;
#pragma hive domain(db)
int early; // expected-error {{'early' is defined both inside and outside domain 'db'}}
int forward = 1;
int late; // expected-error {{'late' is defined both inside and outside}}
#pragma hive end
int late = 1; // expected-note {{the other definition is here}}
