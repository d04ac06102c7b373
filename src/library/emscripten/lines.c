#include "lines.h"

#include "imports.h"

static bool enter_page_queue(const sw_record *record) {
  return sw_js_page_queue_task(record->ticket, record->priority, 0);
}

bool sw_lines_contain(const sw_lines *lines, const sw_record *records, sw_index index) {
  return records[index].ahead != SW_NO_INDEX ||
         lines->of_priority[records[index].priority].first == index;
}

bool sw_lines_add(sw_lines *lines, sw_record *records, sw_index index) {
  sw_line *line = &lines->of_priority[records[index].priority];
  if (line->last != SW_NO_INDEX) {
    records[line->last].behind = index;
  } else if (enter_page_queue(&records[index])) {
    line->first = index;
  } else {
    return false;
  }
  records[index].ahead = line->last;
  line->last = index;
  lines->count++;
  return true;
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
  if (was_first && line->first != SW_NO_INDEX) {
    enter_page_queue(&records[line->first]);
  }
}
