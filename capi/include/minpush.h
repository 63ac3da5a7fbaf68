/* minpush, a Sokoban solver that proves the least number of pushes. MIT OR Apache-2.0.
 *
 * Generated from capi/src by `capi/check --write`. docs/c.md has the rules for errors, memory and threads. */

#ifndef MINPUSH_H
#define MINPUSH_H

#include <stdbool.h>
#include <stdint.h>

// What a call returns. Unless it is MINPUSH_CODE_OK, `minpush_last_error` has the cause.
typedef enum MinpushCode {
  MINPUSH_CODE_OK = 0,
  // A pointer that is needed is null.
  MINPUSH_CODE_NULL_ARGUMENT = 1,
  // A string is not UTF-8.
  MINPUSH_CODE_NOT_UTF8 = 2,
  // The text holds no such level, a move is illegal, or an option is out of range.
  MINPUSH_CODE_BAD_INPUT = 3,
  // A bug in minpush. Please report it.
  MINPUSH_CODE_INTERNAL_FAULT = 4,
} MinpushCode;

// Whether there is a hint.
typedef enum MinpushHintStatus {
  MINPUSH_HINT_STATUS_HINT = 0,
  // Every box is on a goal.
  MINPUSH_HINT_STATUS_SOLVED = 1,
  // It is proved that the position has no solution.
  MINPUSH_HINT_STATUS_DEAD = 2,
  // A limit came before any solution or proof.
  MINPUSH_HINT_STATUS_UNKNOWN = 3,
} MinpushHintStatus;

// What is known of a level.
typedef enum MinpushStatus {
  // The solution is proved best.
  MINPUSH_STATUS_OPTIMAL = 0,
  // There is a solution, not proved best.
  MINPUSH_STATUS_SOLVED = 1,
  // It is proved that there is no solution.
  MINPUSH_STATUS_UNSOLVABLE = 2,
  // A limit came before any solution or proof.
  MINPUSH_STATUS_UNKNOWN = 3,
} MinpushStatus;

// What stopped a search.
typedef enum MinpushLimit {
  MINPUSH_LIMIT_NONE = 0,
  MINPUSH_LIMIT_TIME = 1,
  MINPUSH_LIMIT_WORK = 2,
  MINPUSH_LIMIT_MEMORY = 3,
  MINPUSH_LIMIT_CANCELLED = 4,
} MinpushLimit;

// A valid level. It never changes, so threads may share it.
typedef struct MinpushLevel MinpushLevel;

// A solve that runs only during its steps. One thread at a time may use it.
typedef struct MinpushSearch MinpushSearch;

// Lets any thread cancel the searches that were given it.
typedef struct MinpushToken MinpushToken;

// What to search for, and for how long. A field of 0 or null takes the default, as do null options.
typedef struct MinpushOptions {
  // "pushes", the default; "moves", "pushes,moves" or "moves,pushes"; or "none" for the first solution.
  const char *minimize;
  // Seconds, or INFINITY. The default is 10, or 1 for a hint, or none if there is a work limit.
  double time_limit;
  // Counted work, a unit being about a nanosecond. On one thread it gives the same result on any machine.
  uint64_t work_limit;
  // Bytes that the search may hold. The default is 1 GiB.
  uint64_t memory_limit;
  // Other tie-breaks, so that a second run finds other solutions.
  uint64_t seed;
  // A solution to start from. The result is never worse.
  const char *solution;
  // Ends the search once it is cancelled.
  const struct MinpushToken *token;
  // The caller's included. The default is 1.
  uint32_t threads;
  // Whether to make a certificate.
  bool certificate;
} MinpushOptions;

// A string, or null. It lasts as long as the value that holds it.
typedef const char *MinpushText;

// The next push. Without one, the numbers are -1, `direction` is 0, and only `json` is a string.
typedef struct MinpushHint {
  enum MinpushHintStatus status;
  // 'l', 'u', 'r' or 'd'.
  char direction;
  // Whether `solution` is proved best.
  bool optimal;
  // Of the box to push, from 0.
  int64_t row;
  int64_t column;
  // Of `solution`.
  int64_t pushes;
  // The walk to the box, and then the push.
  MinpushText moves;
  // The whole solution from the position. It starts with `moves`.
  MinpushText solution;
  // The whole record.
  MinpushText json;
} MinpushHint;

// The result of a solve. A count that is not known is -1.
typedef struct MinpushReport {
  enum MinpushStatus status;
  enum MinpushLimit limit;
  int64_t pushes;
  // Pushes included.
  int64_t moves;
  // Proved, on the first measure of `minimize`.
  int64_t lower_bound;
  double seconds;
  // LURD letters, with capitals for pushes.
  MinpushText solution;
  // Words for people: the limit that was reached, or the boxes to blame.
  MinpushText message;
  // The text for `minpush check`.
  MinpushText certificate;
  // The whole record, as a line of `minpush solve --output jsonl`.
  MinpushText json;
} MinpushReport;

// What replaying moves shows. A count that does not apply is -1.
typedef struct MinpushVerdict {
  // Whether they solve the level.
  bool valid;
  int64_t pushes;
  int64_t moves;
  // The first illegal step, from 1.
  int64_t step;
  // Why they are no solution.
  MinpushText message;
  // The whole record, with the keys of `minpush verify --output jsonl` that apply to moves given directly.
  MinpushText json;
} MinpushVerdict;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// The cause of this thread's last failure, or an empty string. It lasts until the thread's next failure.
const char *minpush_last_error(void);

// Finds the next push from a level's start. `minpush_level_after` gives the level of a later position.
//
// Pass what is left of the last hint's solution as the `solution` option, so that two unproved hints cannot undo
// each other. If it no longer fits, it is ignored.
enum MinpushCode minpush_hint(const struct MinpushLevel *level,
                              const struct MinpushOptions *options,
                              struct MinpushHint **out);

void minpush_hint_free(struct MinpushHint *hint);

// Reads the level of this `number`, from 1, of a text in any format that minpush detects.
//
// `symbols` is null, or the seven symbols of another alphabet: wall, floor, goal, box, box on goal, player, and
// player on goal.
enum MinpushCode minpush_level_parse(const char *text,
                                     uint32_t number,
                                     const char *symbols,
                                     struct MinpushLevel **out);

// Makes a level that starts at the position after `moves`.
enum MinpushCode minpush_level_after(const struct MinpushLevel *level,
                                     const char *moves,
                                     struct MinpushLevel **out);

// Like every `_free` function, it does nothing with null.
void minpush_level_free(struct MinpushLevel *level);

enum MinpushCode minpush_token_new(struct MinpushToken **out);

// Ends the token's searches, now and later. Each gives its best solution and bound so far.
enum MinpushCode minpush_token_cancel(const struct MinpushToken *token);

void minpush_token_free(struct MinpushToken *token);

// Prepares a search, which keeps its own copy of the level and the options.
//
// The time limit counts only the time spent searching. `threads` and `certificate` are ignored.
enum MinpushCode minpush_search_new(const struct MinpushLevel *level,
                                    const struct MinpushOptions *options,
                                    struct MinpushSearch **out);

// Searches for about so many seconds, and sets `done` to whether the search has ended. A failure ends it too.
enum MinpushCode minpush_search_step(struct MinpushSearch *search, double seconds, bool *done);

// Gives the result, or before the end the one that the search would have if it were cancelled now.
enum MinpushCode minpush_search_report(const struct MinpushSearch *search, struct MinpushReport **out);

// Frees a search, which cancels it if it has not ended.
void minpush_search_free(struct MinpushSearch *search);

// Solves a level, and returns when that is proved or a limit is reached. A wrong `solution` option is bad input.
enum MinpushCode minpush_solve(const struct MinpushLevel *level,
                               const struct MinpushOptions *options,
                               struct MinpushReport **out);

void minpush_report_free(struct MinpushReport *report);

// Replays moves. Wrong ones are no failure of the call: the verdict says what is wrong.
enum MinpushCode minpush_verify(const struct MinpushLevel *level,
                                const char *moves,
                                struct MinpushVerdict **out);

void minpush_verdict_free(struct MinpushVerdict *verdict);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* MINPUSH_H */
