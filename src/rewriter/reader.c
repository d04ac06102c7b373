#include "reader.h"

const char sw_cut_short[] = "is cut short";

enum {
  MORE_FOLLOWS = 0x80,
  LONGEST_NUMBER = 10
};

void sw_refuse(sw_reader *reader, uint32_t start, const char *problem) {
  if (!reader->problem) {
    reader->problem = problem;
    reader->problem_start = start;
    reader->problem_end = reader->at;
  }
}

void sw_expect_end(sw_reader *reader) {
  if (sw_has_more(reader)) {
    sw_refuse(reader, reader->at, "has a section that is longer than its items");
  }
}

uint8_t sw_read_byte(sw_reader *reader) {
  if (sw_has_more(reader)) {
    return reader->bytes[reader->at++];
  }
  sw_refuse(reader, reader->at, sw_cut_short);
  return 0;
}

uint32_t sw_read_number(sw_reader *reader) {
  uint32_t start = reader->at;
  uint64_t value = 0;
  for (unsigned shift = 0; shift < 32; shift += 7) {
    uint8_t byte = sw_read_byte(reader);
    value |= (uint64_t)(byte & ~MORE_FOLLOWS) << shift;
    if (!(byte & MORE_FOLLOWS) && value <= UINT32_MAX) {
      return reader->problem ? 0 : (uint32_t)value;
    }
  }
  sw_refuse(reader, start, "has a number of more than 32 bits");
  return 0;
}

uint32_t sw_read_length(sw_reader *reader) {
  uint32_t length = sw_read_number(reader);
  if (length <= reader->end - reader->at) {
    return length;
  }
  sw_refuse(reader, reader->at, sw_cut_short);
  return 0;
}

uint8_t sw_peek(const sw_reader *reader) {
  return sw_has_more(reader) ? reader->bytes[reader->at] : 0;
}

bool sw_take_byte(sw_reader *reader, uint8_t byte) {
  bool is_next = sw_has_more(reader) && sw_peek(reader) == byte;
  reader->at += is_next;
  return is_next;
}

void sw_skip_bytes(sw_reader *reader, uint32_t count) {
  if (count <= reader->end - reader->at) {
    reader->at += count;
  } else {
    sw_refuse(reader, reader->at, sw_cut_short);
  }
}

void sw_skip_number(sw_reader *reader) {
  uint32_t start = reader->at;
  while (sw_read_byte(reader) & MORE_FOLLOWS) {
    if (reader->at - start == LONGEST_NUMBER) {
      sw_refuse(reader, start, "has a number of more than 64 bits");
    }
  }
}

void sw_skip_numbers(sw_reader *reader, uint32_t count) {
  for (; count > 0 && !reader->problem; count--) {
    sw_skip_number(reader);
  }
}

void sw_skip_value_type(sw_reader *reader) {
  uint32_t start = reader->at;
  uint8_t type = sw_read_byte(reader);
  bool is_number_or_vector = type >= 0x7B && type <= 0x7F;
  bool is_short_reference = type >= 0x69 && type <= 0x74; /* Such as funcref and exnref. */
  if (type == 0x63 || type == 0x64) {                     /* (ref null ...) and (ref ...) */
    sw_skip_number(reader);
  } else if (!is_number_or_vector && !is_short_reference) {
    sw_refuse(reader, start, "has an unknown value type");
  }
}

uint32_t sw_skip_value_types(sw_reader *reader) {
  uint32_t count = sw_read_length(reader);
  for (uint32_t i = 0; i < count && !reader->problem; i++) {
    sw_skip_value_type(reader);
  }
  return count;
}
