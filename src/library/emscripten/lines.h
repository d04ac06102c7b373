/* Paused tasks on a page's queue that knows no jobs, such as React's own `scheduler`.
 *
 * That queue cannot give a paused task a later deadline than a fresh one. So the paused tasks of
 * each priority stand in a line, and only the first of them is in the page's queue. They take equal
 * turns, and fresh work waits for one turn of theirs at most, however many they are. */
#ifndef SW_EMSCRIPTEN_LINES_H
#define SW_EMSCRIPTEN_LINES_H

#include "library/runner/runner.h"

typedef struct sw_line {
  sw_index first;
  sw_index last;
  bool queued; /* its first task is in the page's queue */
} sw_line;

typedef struct sw_lines {
  sw_line of_priority[SW_PRIORITY_IDLE + 1];
  uint32_t count;
} sw_lines;

bool sw_lines_contain(const sw_lines *lines, const sw_record *records, sw_index index);

/* Adds a task that is in no line and not in the page's queue. */
void sw_lines_add(sw_lines *lines, sw_record *records, sw_index index);

/* Takes a task out of its line and off the page's queue, if it is in either. */
void sw_lines_remove(sw_lines *lines, sw_record *records, sw_index index);

/* Queues the first task of each line, unless it is queued. A page that is full refuses, so call
 * this whenever it may have room again. */
void sw_lines_advance(sw_lines *lines, const sw_record *records);

#endif
