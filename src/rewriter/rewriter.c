#include "rewriter.h"

enum {
  STEP_BYTES = 16384,
  HEADER_BYTES = 8,
  SECTION_COUNT = 13,
  WRITER_COUNT = 7
};

static const sw_section section_order[SECTION_COUNT] = {
    SW_TYPE_SECTION,   SW_IMPORT_SECTION,  SW_FUNCTION_SECTION,   SW_TABLE_SECTION,
    SW_MEMORY_SECTION, SW_TAG_SECTION,     SW_GLOBAL_SECTION,     SW_EXPORT_SECTION,
    SW_START_SECTION,  SW_ELEMENT_SECTION, SW_DATA_COUNT_SECTION, SW_CODE_SECTION,
    SW_DATA_SECTION};

/* Prefixes of the custom sections whose offsets into the code are wrong after the rewriting. */
static const char *const dropped_sections[] = {
    ".debug_", "external_debug_info", "sourceMappingURL", "metadata.code.", "linking", "reloc."};

static sw_writer *writer_at(sw_rewriter *rewriter, unsigned index) {
  sw_writer *all[WRITER_COUNT] = {&rewriter->out,
                                  &rewriter->bodies.hints,
                                  &rewriter->bodies.sites,
                                  &rewriter->bodies.body,
                                  &rewriter->declared.type_parameters,
                                  &rewriter->declared.function_parameters,
                                  &rewriter->declared.is_entrance};
  return all[index];
}

static bool starts_with(const uint8_t *bytes, uint32_t length, const char *text) {
  uint32_t same = 0;
  while (same < length && text[same] && bytes[same] == (uint8_t)text[same]) {
    same++;
  }
  return !text[same];
}

static void read_header(sw_reader *in) {
  for (unsigned i = 0; i < 4; i++) {
    if (sw_read_byte(in) != (uint8_t) "\0asm"[i] && !in->problem) {
      sw_refuse(in, 0,
                in->bytes[0] == '<' ? "is HTML or XML, not WebAssembly" : "is not WebAssembly");
    }
  }
  uint32_t start = in->at;
  uint32_t version = 0;
  for (unsigned shift = 0; shift < 32; shift += 8) {
    version |= (uint32_t)sw_read_byte(in) << shift;
  }
  if (version != 1) {
    sw_refuse(in, start,
              version >> 16 == 1 ? "is a component, which is not supported"
                                 : "has an unknown version");
  }
}

static void open_section(sw_rewriter *rewriter, sw_section section) {
  if (section == SW_CODE_SECTION) {
    rewriter->hints_position = rewriter->out.size;
  }
  rewriter->is_in_section = true;
  rewriter->section = section;
  SW_PUT(&rewriter->out, (uint8_t)section);
  rewriter->section_size_gap = sw_put_gap(&rewriter->out);
}

static void close_section(sw_rewriter *rewriter) {
  sw_put_added_items(&rewriter->out, rewriter->section, &rewriter->declared.own);
  sw_fill_gap_with_size(&rewriter->out, rewriter->section_size_gap);
  rewriter->is_in_section = false;
}

/* Passes the sections that the module lacks, and writes those to which something must be added. */
static void pass_missing_sections(sw_rewriter *rewriter, uint32_t until) {
  for (; rewriter->sections_passed < until; rewriter->sections_passed++) {
    sw_section section = section_order[rewriter->sections_passed];
    if (sw_added_count(section) > 0) {
      open_section(rewriter, section);
      sw_put_number(&rewriter->out, sw_added_count(section));
      close_section(rewriter);
    }
  }
}

static uint32_t bodies_left(const sw_rewriter *rewriter) {
  return sw_word_count(&rewriter->declared.function_parameters) - rewriter->bodies.done;
}

static void begin_custom_section(sw_rewriter *rewriter) {
  sw_reader *in = &rewriter->in;
  uint32_t start = in->at;
  uint32_t length = sw_read_length(in);
  for (size_t i = 0; i < sizeof dropped_sections / sizeof *dropped_sections; i++) {
    if (starts_with(in->bytes + in->at, length, dropped_sections[i])) {
      in->at = in->end;
      return;
    }
  }
  in->at = start;
  open_section(rewriter, SW_CUSTOM_SECTION);
}

/* Every section but a custom one starts with a number, which is most often the count of its items.
 */
static void begin_known_section(sw_rewriter *rewriter, sw_section section) {
  sw_reader *in = &rewriter->in;
  uint32_t start = in->at;
  uint32_t count = sw_added_count(section) > 0 ? sw_read_length(in) : sw_read_number(in);
  if (section == SW_CODE_SECTION && count != bodies_left(rewriter)) {
    sw_refuse(in, start, "does not have one body for each function");
  }
  open_section(rewriter, section);
  sw_put_number(&rewriter->out, count + sw_added_count(section));
  uint32_t first_item = in->at;
  sw_read_declarations(&rewriter->declared, in, section, count);
  in->at = first_item;
}

static void begin_section(sw_rewriter *rewriter) {
  sw_reader *in = &rewriter->in;
  uint32_t start = in->at;
  uint8_t id = sw_read_byte(in);
  uint32_t place = rewriter->sections_passed;
  while (place < SECTION_COUNT && section_order[place] != id) {
    place++;
  }
  if (id != SW_CUSTOM_SECTION && place == SECTION_COUNT) {
    sw_refuse(in, start,
              id > SW_TAG_SECTION ? "has an unknown section" : "has a section out of order");
    return;
  }
  uint32_t size = sw_read_length(in);
  in->end = in->at + size;
  if (id == SW_CUSTOM_SECTION) {
    begin_custom_section(rewriter);
    return;
  }
  pass_missing_sections(rewriter, place);
  rewriter->sections_passed++;
  begin_known_section(rewriter, section_order[place]);
}

static void continue_section(sw_rewriter *rewriter) {
  sw_reader *in = &rewriter->in;
  uint32_t left = in->end - in->at;
  if (rewriter->section == SW_CODE_SECTION && bodies_left(rewriter) > 0) {
    sw_rewrite_body(&rewriter->bodies, &rewriter->declared, in, &rewriter->out);
  } else if (rewriter->section == SW_CODE_SECTION && left > 0) {
    sw_expect_end(in);
  } else if (left > 0) {
    uint32_t count = left < STEP_BYTES ? left : STEP_BYTES;
    sw_put_bytes(&rewriter->out, in->bytes + in->at, count);
    in->at += count;
  } else {
    close_section(rewriter);
  }
}

static void finish(sw_rewriter *rewriter) {
  if (bodies_left(rewriter) > 0) {
    sw_refuse(&rewriter->in, rewriter->in.at, sw_cut_short);
  }
  pass_missing_sections(rewriter, SECTION_COUNT);
  sw_fill_gap(&rewriter->bodies.hints, rewriter->hints_count_gap, rewriter->bodies.hinted);
  sw_fill_gap_with_size(&rewriter->bodies.hints, rewriter->hints_size_gap);
}

void sw_rewriter_init(sw_rewriter *rewriter, sw_allocator allocator, const uint8_t *bytes,
                      uint32_t size) {
  for (unsigned i = 0; i < WRITER_COUNT; i++) {
    writer_at(rewriter, i)->allocator = allocator;
  }
  rewriter->in.bytes = bytes;
  rewriter->in.end = rewriter->size = size;
  read_header(&rewriter->in);
  if (rewriter->in.problem) {
    return;
  }
  /* Enough for nearly every module, so that no step has to move the whole result. */
  sw_make_room(&rewriter->out, size + size / 4);
  sw_put_bytes(&rewriter->out, bytes, HEADER_BYTES);

  sw_writer *hints = &rewriter->bodies.hints;
  SW_PUT(hints, SW_CUSTOM_SECTION);
  rewriter->hints_size_gap = sw_put_gap(hints);
  sw_put_name(hints, "metadata.code.branch_hint");
  rewriter->hints_count_gap = sw_put_gap(hints);
}

bool sw_rewriter_step(sw_rewriter *rewriter) {
  sw_reader *in = &rewriter->in;
  bool is_finished = false;
  for (uint32_t stop = in->at + STEP_BYTES; in->at < stop && !in->problem && !is_finished;) {
    if (rewriter->is_in_section) {
      continue_section(rewriter);
    } else if (in->at < rewriter->size) {
      in->end = rewriter->size;
      begin_section(rewriter);
    } else {
      finish(rewriter);
      is_finished = true;
    }
  }
  for (unsigned i = 0; i < WRITER_COUNT; i++) {
    if (writer_at(rewriter, i)->out_of_memory) {
      in->problem = NULL; /* What seemed wrong may only have followed from this. */
      sw_refuse(in, in->at, "needs more memory to rewrite than there is");
    }
  }
  return !is_finished && !in->problem;
}

void sw_rewriter_free(sw_rewriter *rewriter) {
  for (unsigned i = 0; i < WRITER_COUNT; i++) {
    sw_writer_free(writer_at(rewriter, i));
  }
}
