// RUN: %verify %s

#include <hive.h>

PRI_VAR(0) int zero; // expected-error {{invalid domain name '0': 0 is reserved for the host}}
PRI_VAR(-1) int negative; // expected-error {{invalid domain name '-1': expected an identifier or a positive number}}
PRI_VAR() int empty; // expected-error {{invalid domain name ''}}
PRI_VAR(a.b) int dotted; // expected-error {{invalid domain name 'a.b'}}
PRI_VAR(1 + 1) int sum; // expected-error {{invalid domain name '1 + 1'}}
PRI_VAR("db") int quoted; // expected-error {{invalid domain name '"db"'}}
PRI_VAR(__template) int t; // expected-error {{it is reserved for the private libc}}
PRI_VAR(99999999999999999999) int huge; // expected-error {{invalid domain name}}

__attribute__((hive_var(1))) int number; // expected-error {{'hive_var' takes the name of a domain as a string literal}}
__attribute__((hive_var(L"a"))) int wide; // expected-error {{as a string literal}}
__attribute__((hive_var)) int missing; // expected-error {{takes one argument}}
__attribute__((hive_host("a"))) int excess; // expected-error {{takes no arguments}}

PRI_VAR(_Db2) int identifier;
