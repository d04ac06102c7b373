#include "lines.h"

#include "imports.h"

void sw_lines_advance(sw_lines *lines, const sw_record *records) {
  if (lines->count == 0) {
    return;
  }
  for (sw_priority priority = SW_PRIORITY_IMMEDIATE; priority <= SW_PRIORITY_IDLE; priority++) {
    sw_line *line = &lines->of_priority[priority];
    if (line->first != SW_NO_INDEX && !line->queued) {
      line->queued = sw_js_page_queue_task(records[line->first].ticket, priority, 0);
    }
  }
}

bool sw_lines_contain(const sw_lines *lines, const sw_record *records, sw_index index) {
  return records[index].ahead != SW_NO_INDEX ||
         lines->of_priority[records[index].priority].first == index;
}

void sw_lines_add(sw_lines *lines, sw_record *records, sw_index index) {
  sw_line *line = &lines->of_priority[records[index].priority];
  if (line->last != SW_NO_INDEX) {
    records[line->last].behind = index;
  } else {
    line->first = index;
  }
  records[index].ahead = line->last;
  line->last = index;
  lines->count++;
  sw_lines_advance(lines, records);
}

void sw_lines_remove(sw_lines *lines, sw_record *records, sw_index index) {
  sw_record *record = &records[index];
  sw_js_page_withdraw_task(record->ticket);
  if (!sw_lines_contain(lines, records, index)) {
    return;
  }
  sw_line *line = &lines->of_priority[record->priority];
  bool was_first = line->first == index;
  *(was_first ? &line->first : &records[record->ahead].behind) = record->behind;
  *(line->last == index ? &line->last : &records[record->behind].ahead) = record->ahead;
  record->ahead = SW_NO_INDEX;
  record->behind = SW_NO_INDEX;
  lines->count--;
  line->queued = line->queued && !was_first;
  sw_lines_advance(lines, records);
}
