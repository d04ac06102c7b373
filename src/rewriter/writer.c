#include "writer.h"

enum {
  MORE_FOLLOWS = 0x80,
  GAP_BYTES = 5,
  /* Engines compile no larger module, and twice as much still fits in 32 bits. */
  LARGEST_SIZE = 1 << 30
};

bool sw_make_room(sw_writer *writer, uint32_t count) {
  if (!writer->out_of_memory && count > writer->capacity - writer->size) {
    uint32_t capacity = writer->capacity + (count > writer->capacity ? count : writer->capacity);
    sw_allocator memory = writer->allocator;
    bool is_too_large = count > LARGEST_SIZE || writer->capacity > LARGEST_SIZE;
    uint8_t *bytes = is_too_large ? NULL : memory.resize(memory.context, writer->bytes, capacity);
    if (bytes) {
      writer->bytes = bytes;
      writer->capacity = capacity;
    }
    writer->out_of_memory = !bytes;
  }
  return !writer->out_of_memory;
}

void sw_writer_free(sw_writer *writer) {
  if (writer->bytes) {
    writer->allocator.resize(writer->allocator.context, writer->bytes, 0);
  }
}

void sw_put_bytes(sw_writer *writer, const uint8_t *bytes, uint32_t count) {
  if (count > 0 && sw_make_room(writer, count)) {
    uint8_t *to = writer->bytes + writer->size;
    writer->size += count;
    for (uint32_t i = 0; i < count; i++) {
      to[i] = bytes[i];
    }
  }
}

void sw_put_number(sw_writer *writer, uint32_t number) {
  for (; number >= MORE_FOLLOWS; number >>= 7) {
    SW_PUT(writer, (uint8_t)(number | MORE_FOLLOWS));
  }
  SW_PUT(writer, (uint8_t)number);
}

void sw_put_name(sw_writer *writer, const char *name) {
  uint32_t length = 0;
  while (name[length]) {
    length++;
  }
  sw_put_number(writer, length);
  sw_put_bytes(writer, (const uint8_t *)name, length);
}

uint32_t sw_put_gap(sw_writer *writer) {
  uint32_t gap = writer->size;
  if (sw_make_room(writer, GAP_BYTES)) {
    writer->size += GAP_BYTES;
  }
  return gap;
}

void sw_fill_gap(sw_writer *writer, uint32_t gap, uint32_t number) {
  for (uint32_t i = 0; i < GAP_BYTES && !writer->out_of_memory; i++, number >>= 7) {
    writer->bytes[gap + i] = (uint8_t)(i + 1 < GAP_BYTES ? number | MORE_FOLLOWS : number);
  }
}

void sw_fill_gap_with_size(sw_writer *writer, uint32_t gap) {
  sw_fill_gap(writer, gap, writer->size - gap - GAP_BYTES);
}

void sw_put_word(sw_writer *list, uint32_t word) {
  sw_put_bytes(list, (const uint8_t *)&word, sizeof word);
}
