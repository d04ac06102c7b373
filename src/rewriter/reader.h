#ifndef SW_REWRITER_READER_H
#define SW_REWRITER_READER_H

#include <stdbool.h>
#include <stdint.h>

/* Reads WebAssembly's binary format. The first problem is kept, and every read after it gives 0, so
 * a caller checks once, after its reads. Positions count from the module's start. */
typedef struct sw_reader {
  const uint8_t *bytes;
  uint32_t at;
  uint32_t end;        /* Of the part that is being read: the module, a section or a function. */
  const char *problem; /* Null, or what completes the sentence "The module ...". */
  uint32_t problem_start;
  uint32_t problem_end;
} sw_reader;

extern const char sw_cut_short[];

/* Notes a problem with the bytes from `start` up to the present position. */
void sw_refuse(sw_reader *reader, uint32_t start, const char *problem);

/* Whether the part has bytes left, and no problem has been found. */
static inline bool sw_has_more(const sw_reader *reader) {
  return reader->at < reader->end && !reader->problem;
}

/* Notes a problem unless the section has been read to its end. */
void sw_expect_end(sw_reader *reader);

uint8_t sw_read_byte(sw_reader *reader);

/* An unsigned number of 32 bits, in LEB128. */
uint32_t sw_read_number(sw_reader *reader);

/* A number of bytes, or of items, that follow. More than the part has left is a problem. */
uint32_t sw_read_length(sw_reader *reader);

/* The next byte, which stays unread, or 0 at the end. */
uint8_t sw_peek(const sw_reader *reader);

/* Reads the next byte only if it is this one, and returns whether it was. */
bool sw_take_byte(sw_reader *reader, uint8_t byte);

void sw_skip_bytes(sw_reader *reader, uint32_t count);

/* Skips a number in LEB128, signed or not, of up to 64 bits. */
void sw_skip_number(sw_reader *reader);

void sw_skip_numbers(sw_reader *reader, uint32_t count);

void sw_skip_value_type(sw_reader *reader);

/* Skips a list of value types, and returns its length. */
uint32_t sw_skip_value_types(sw_reader *reader);

#endif
