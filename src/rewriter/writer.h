#ifndef SW_REWRITER_WRITER_H
#define SW_REWRITER_WRITER_H

#include <slicewise/allocator.h>
#include <stdbool.h>
#include <stdint.h>

/* Bytes that grow. Once memory has run out, writes do nothing, so a caller checks once, after its
 * writes. Set `allocator`, and leave the rest zero. */
typedef struct sw_writer {
  sw_allocator allocator;
  uint8_t *bytes;
  uint32_t size;
  uint32_t capacity;
  bool out_of_memory;
} sw_writer;

/* Makes room for `count` more bytes, and returns whether there is room. */
bool sw_make_room(sw_writer *writer, uint32_t count);

void sw_writer_free(sw_writer *writer);

void sw_put_bytes(sw_writer *writer, const uint8_t *bytes, uint32_t count);

/* Writes the bytes that are listed. */
#define SW_PUT(writer, ...)                                                                        \
  sw_put_bytes(writer, (const uint8_t[]){__VA_ARGS__}, sizeof((const uint8_t[]){__VA_ARGS__}))

/* Writes an unsigned number in LEB128. */
void sw_put_number(sw_writer *writer, uint32_t number);

/* Writes the length of a text, and then the text. */
void sw_put_name(sw_writer *writer, const char *name);

/* Leaves a gap for a number that is not known yet, and returns its position. */
uint32_t sw_put_gap(sw_writer *writer);

void sw_fill_gap(sw_writer *writer, uint32_t gap, uint32_t number);

/* Fills a gap with the number of bytes that have been written after it. */
void sw_fill_gap_with_size(sw_writer *writer, uint32_t gap);

/* A writer that is given nothing but words serves as a list of them. */
void sw_put_word(sw_writer *list, uint32_t word);

static inline uint32_t sw_word_count(const sw_writer *list) {
  return list->size / sizeof(uint32_t);
}

static inline uint32_t sw_word_at(const sw_writer *list, uint32_t index) {
  return ((const uint32_t *)list->bytes)[index];
}

#endif
