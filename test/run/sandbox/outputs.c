// What a sandbox gives back is checked by the host, and committed all or not at
// all.
//
// RUN: %each_kind 'sandbox sandboxes transient-sandbox'
// RUN: %each_kind 'all-flags' -O0
// RUN: %hive_cc -O2 -DHIVE_DISABLE %s -o %t.plain
// RUN: %run %t.plain leak | FileCheck %s --check-prefix=PLAIN
// PLAIN: the handler is replaced, and the cursor is outside
// RUN: not %run %t.sandbox unhandled 2>&1 | FileCheck %s
// CHECK: ERROR: Hive: bad-output
// CHECK-NEXT: in digits, domain 'box'

#include "../recovery/Inputs/recovery.h"

struct request {
  void (*handler)(void);
  const char *start, *end, *cursor, *mark;
  struct {
    int line;
    union {
      short column;
      char letter;
    };
  } place;
  unsigned is_done : 1, is_trusted : 1, state : 3;
  char word[8];
  size_t length;
};

struct HIVE_HANDLE token {
  int value;
};

PRI_VAR(box) static int calls;

enum {
  GOOD,
  FAR_CURSOR,
  NULL_CURSOR,
  LONG,
  BAD_STATE,
  UNORDERED,
  BAD_RESULT,
  CRASH,
  WAYS
};

PRI_ENTRY(box)
HIVE_ON_FAULT(FAILED)
HIVE_ENSURES(!r->mark || r->mark <= r->cursor)
HIVE_ENSURES(result >= 0 && r->start + result <= r->end)
int parse(HIVE_INOUT(1) HIVE_FIELD(is_done) HIVE_FIELD(word)
              HIVE_FIELD(place.column) HIVE_FIELD_WITHIN(state, 0, 4)
                  HIVE_FIELD_WITHIN(cursor, r->cursor, r->end)
                      HIVE_FIELD_WITHIN_OR_NULL(mark, r->start, r->end)
                          HIVE_FIELD_WITHIN(length, 0,
                                            limit - 1) struct request *r,
          HIVE_OUT(1) int *count, size_t limit, int way) {
  *count = ++calls;
  r->handler = abort;
  r->place.line = r->place.column = 7;
  r->is_done = r->is_trusted = 1;
  memcpy(r->word, r->start, 3);
  r->cursor = way == FAR_CURSOR    ? r->end + 1
              : way == NULL_CURSOR ? NULL
                                   : r->start + 3;
  r->mark = way == UNORDERED ? r->end : NULL;
  r->length = way == LONG ? limit : 3;
  r->state = way == BAD_STATE ? 5 : 4;
  r->end += 1000;
  return way == CRASH ? crash() : way == BAD_RESULT ? 100 : 3;
}

// It has no handler. A value that is out of range may stay so.
PRI_ENTRY(box)
HIVE_ENSURES(result < 10)
int digits(HIVE_INOUT(1) HIVE_FIELD_WITHIN(length, 0, 5) struct request *r,
           int result) {
  return result;
}

struct slice {
  size_t start, length;
  unsigned rows, columns;
  size_t skip;
};

PRI_ENTRY(box)
HIVE_ON_FAULT(FAILED)
HIVE_ENSURES(out->start + out->length <= size - 1 + result)
HIVE_ENSURES(out->rows * out->columns <= size)
HIVE_ENSURES(text + out->skip <= text + size)
int cut(const char *text, size_t size, struct slice wanted,
        HIVE_OUT(1) struct slice *out) {
  *out = wanted;
  return 1;
}

PRI_ENTRY(box) void shout(HIVE_INOUT(HIVE_STRING) char *text) {
  memset(text, '!', strlen(text) + 1);
}

struct line {
  _Alignas(256) char text[256];
};

PRI_ENTRY(box)
const char *split(HIVE_IN(HIVE_STRING) const char *text,
                  HIVE_OUT(1) char **rest, HIVE_OUT(n) struct line *lines,
                  int n) {
  if (rest)
    *rest = strchr(text, ' ');
  for (int i = 0; lines && i < n; i++)
    lines[i].text[255] = (size_t)lines % 256 == 0;
  return text + 1;
}

// The overflow runs over the description of where the copy came from.
PRI_ENTRY(box)
HIVE_ON_FAULT(FAILED)
int overflow(HIVE_OUT(1) long *out, long *aim, int count) {
  for (int i = 0; i < count; i++)
    ((long *volatile *)out)[i] = aim;
  return 0;
}

PRI_ENTRY(box) void stamp(HIVE_SHARED(n) char *shared, size_t n) {
  shared[n - 1] = 1;
}

PRI_ENTRY(box) void make(struct token **out) {
  (*out = malloc(sizeof **out))->value = 6;
}
PRI_ENTRY(box) HIVE_ON_FAULT(FAILED) int value_of(struct token *token) {
  return token->value;
}

static void handler(void) {}

int main(int argc, char **argv) {
  open_box();
  const char input[] = "GET /";
  struct request r = {handler, input, input + 5, input, input, .length = 99},
                 before = r;
  int count = 0;
  if (IS("unhandled"))
    return digits(&r, 10);
  if (IS("leak")) {
    parse(&r, &count, 10, FAR_CURSOR);
    if (r.handler != handler && r.cursor > before.end)
      puts("the handler is replaced, and the cursor is outside");
    return 0;
  }

  EXPECT(digits(&r, 9) == 9 && digits(NULL, 1) == 1);
  for (int way = GOOD + 1; way < WAYS; way++) {
    EXPECT(parse(&r, &count, 10, way) == FAILED && count == 0);
    EXPECT(is_fault(way == CRASH ? "crash" : "bad-output", "box"));
    EXPECT(r.cursor == input && r.mark == input && !r.is_done && !r.word[0]);
  }
  // A bound does not wrap round.
  EXPECT(parse(&r, &count, 0, GOOD) == FAILED);
  EXPECT(parse(&r, &count, 10, GOOD) == 3 && count == 1 && !hive_last_fault());
  EXPECT(r.cursor == input + 3 && !r.mark && r.length == 3 && r.state == 4);
  EXPECT(r.is_done && r.place.column == 7 && !strcmp(r.word, "GET"));
  EXPECT(r.handler == handler && !r.is_trusted && !r.place.line &&
         r.end == before.end);

  // Nor does a condition.
  struct slice slice;
  EXPECT(cut(input, 5, (struct slice){2, 3, 2, 2, 5}, &slice) == 1);
  EXPECT(cut(input, 5, (struct slice){2, 4}, &slice) == FAILED);
  EXPECT(cut(input, 5, (struct slice){2, -1}, &slice) == FAILED);
  EXPECT(cut(input, 5, (struct slice){0, 0, 65536, 65536}, &slice) == FAILED);
  EXPECT(cut(input, 5, (struct slice){.skip = -1}, &slice) == FAILED);
  EXPECT(cut(input, 0, (struct slice){0}, &slice) == FAILED);

  char text[] = "hi\0x";
  shout(text);
  EXPECT(!memcmp(text, "!!\0x", 4));
  static struct line lines[40];
  char *rest;
  EXPECT(split(input, &rest, lines, 2) == input + 1 && rest == input + 3);
  EXPECT(lines[1].text[255] && !lines[2].text[255]);
  EXPECT(split(input, NULL, lines, 40) && lines[39].text[255]);
  EXPECT(split(input, NULL, NULL, 0) && split(input, NULL, lines, 0));

  for (int words = 1; words < 60; words++) {
    long out[2] = {0}, aim = 0;
    overflow(out, &aim, words);
    EXPECT(aim == 0 && out[1] == 0);
  }

  char *shared = hive_transfer_alloc(100);
  stamp(shared, 100);
  EXPECT(shared[99] == 1);

  struct token *token;
  make(&token);
  EXPECT(value_of(token) == ((KIND)&HIVE_TRANSIENT ? FAILED : 6));
}
