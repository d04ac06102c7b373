#include "paused_lists.h"

#include "imports.h"

void sw_paused_queue_heads(sw_paused_lists *lists, const sw_record *records) {
  if (lists->count == 0) {
    return;
  }
  for (sw_priority priority = SW_PRIORITY_IMMEDIATE; priority <= SW_PRIORITY_IDLE; priority++) {
    sw_paused_list *list = &lists->of_priority[priority];
    if (list->first != SW_NO_INDEX && !list->queued) {
      list->queued = sw_js_page_queue_task(records[list->first].backend_id, priority, 0);
    }
  }
}

bool sw_paused_contains(const sw_paused_lists *lists, const sw_record *records, sw_index index) {
  return records[index].previous != SW_NO_INDEX ||
         lists->of_priority[records[index].priority].first == index;
}

void sw_paused_add(sw_paused_lists *lists, sw_record *records, sw_index index) {
  sw_paused_list *list = &lists->of_priority[records[index].priority];
  if (list->last != SW_NO_INDEX) {
    records[list->last].next = index;
  } else {
    list->first = index;
  }
  records[index].previous = list->last;
  list->last = index;
  lists->count++;
  sw_paused_queue_heads(lists, records);
}

void sw_paused_remove(sw_paused_lists *lists, sw_record *records, sw_index index) {
  sw_record *record = &records[index];
  sw_js_page_withdraw_task(record->backend_id);
  if (!sw_paused_contains(lists, records, index)) {
    return;
  }
  sw_paused_list *list = &lists->of_priority[record->priority];
  bool was_first = list->first == index;
  *(was_first ? &list->first : &records[record->previous].next) = record->next;
  *(list->last == index ? &list->last : &records[record->next].previous) = record->previous;
  record->previous = SW_NO_INDEX;
  record->next = SW_NO_INDEX;
  lists->count--;
  list->queued = list->queued && !was_first;
  sw_paused_queue_heads(lists, records);
}
