/* Paused tasks on a page's queue that knows no jobs, such as React's own `scheduler`.
 *
 * That queue cannot give a paused task a later deadline than a fresh one. So the paused tasks of
 * each priority wait in a list, and only the first of them is in the page's queue. They take equal
 * turns, and fresh work waits for one turn of theirs at most, however many they are. */
#ifndef SW_EMSCRIPTEN_PAUSED_LISTS_H
#define SW_EMSCRIPTEN_PAUSED_LISTS_H

#include "library/runner/runner.h"

typedef struct sw_paused_list {
  sw_index first;
  sw_index last;
  bool queued; /* its first task is in the page's queue */
} sw_paused_list;

typedef struct sw_paused_lists {
  sw_paused_list of_priority[SW_PRIORITY_IDLE + 1];
  uint32_t count;
} sw_paused_lists;

bool sw_paused_contains(const sw_paused_lists *lists, const sw_record *records, sw_index index);

/* Adds a task that is in no list and not in the page's queue. */
void sw_paused_add(sw_paused_lists *lists, sw_record *records, sw_index index);

/* Takes a task out of its list and off the page's queue, if it is in either. */
void sw_paused_remove(sw_paused_lists *lists, sw_record *records, sw_index index);

/* Queues the first task of each list, unless it is queued. A page that is full refuses, so call
 * this whenever it may have room again. */
void sw_paused_queue_heads(sw_paused_lists *lists, const sw_record *records);

#endif
