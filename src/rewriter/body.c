#include "body.h"

#include "instructions.h"

/* What the reading of a body has found. */
typedef struct body_summary {
  uint32_t local_groups;
  uint32_t groups_start;
  uint32_t code_start;
  uint32_t locals; /* With the parameters. */
  uint32_t loops;
  uint32_t calls;
  bool has_tail_call_or_try;
} body_summary;

/* Calls multiply only in a function that can make more than one. A chain of single calls is no
 * longer than the stack is deep, unless they are tail calls. Where exceptions are caught, the calls
 * that never return can follow each other too. */
static bool needs_entry_check(const body_summary *found) {
  return found->calls > 1 || (found->calls == 1 && found->loops > 0) || found->has_tail_call_or_try;
}

/* Reads a body to its end. `sites` gets three words for each instruction that needs a check: its
 * start, its end and its kind. */
static void read_body(sw_bodies *bodies, const sw_declarations *declared, sw_reader *in,
                      body_summary *found) {
  found->local_groups = sw_read_length(in);
  found->groups_start = in->at;
  found->locals = sw_word_at(&declared->function_parameters, bodies->done);
  for (uint32_t i = 0; i < found->local_groups && !in->problem; i++) {
    found->locals += sw_read_number(in);
    sw_skip_value_type(in);
  }
  found->code_start = in->at;
  found->loops = 0;
  found->calls = 0;
  found->has_tail_call_or_try = false;

  bodies->sites.size = 0;
  while (sw_has_more(in)) {
    uint32_t start = in->at;
    sw_instruction kind = sw_read_instruction(in, declared->imported_functions);
    found->loops += kind == SW_LOOP_HEADER;
    found->calls += kind == SW_CALL;
    found->has_tail_call_or_try |= kind == SW_TAIL_CALL || kind == SW_TRY;
    if (kind == SW_LOOP_HEADER || kind == SW_IMPORT_CALL) {
      sw_put_word(&bodies->sites, start);
      sw_put_word(&bodies->sites, in->at);
      sw_put_word(&bodies->sites, kind);
    }
  }
}

/* Tells the engine that the `if` at this position of the body is unlikely to be taken. */
static void put_hint(sw_writer *hints, uint32_t position) {
  sw_put_number(hints, position);
  SW_PUT(hints, /* bytes that follow */ 1, /* unlikely */ 0);
}

static void write_body(sw_bodies *bodies, const sw_declarations *declared, const sw_reader *in,
                       const body_summary *found) {
  const uint8_t *bytes = in->bytes;
  const sw_counts *own = &declared->own;
  sw_writer *body = &bodies->body;
  sw_writer *hints = &bodies->hints;
  bool checks_entry = sw_is_entrance(declared, bodies->done) || needs_entry_check(found);
  bool has_sites = bodies->sites.size > 0;

  if (found->loops > 0 || checks_entry) {
    bodies->hinted++;
    sw_put_number(hints, declared->imported_functions + bodies->done);
    sw_put_number(hints, found->loops + checks_entry);
  }
  body->size = 0;
  sw_put_number(body, found->local_groups + has_sites);
  sw_put_bytes(body, bytes + found->groups_start, found->code_start - found->groups_start);
  if (has_sites) {
    sw_put_locals(body, found->locals);
  }
  if (checks_entry) {
    put_hint(hints, sw_put_entry_check(body, own));
  }

  uint32_t copied = found->code_start;
  for (uint32_t i = 0; i + 2 < sw_word_count(&bodies->sites); i += 3) {
    uint32_t start = sw_word_at(&bodies->sites, i);
    uint32_t end = sw_word_at(&bodies->sites, i + 1);
    sw_put_bytes(body, bytes + copied, start - copied);
    copied = end;
    if (sw_word_at(&bodies->sites, i + 2) == SW_LOOP_HEADER) {
      sw_put_bytes(body, bytes + start, end - start);
      put_hint(hints, sw_put_loop_check(body, own, found->locals));
    } else {
      sw_put_before_import(body, own, found->locals);
      sw_put_bytes(body, bytes + start, end - start);
      sw_put_after_import(body, own, found->locals);
    }
  }
  sw_put_bytes(body, bytes + copied, in->at - copied);
}

void sw_rewrite_body(sw_bodies *bodies, const sw_declarations *declared, sw_reader *in,
                     sw_writer *out) {
  uint32_t section_end = in->end;
  uint32_t size = sw_read_length(in);
  in->end = in->at + size;
  body_summary found;
  read_body(bodies, declared, in, &found);
  in->end = section_end;

  write_body(bodies, declared, in, &found);
  sw_put_number(out, bodies->body.size);
  sw_put_bytes(out, bodies->body.bytes, bodies->body.size);
  bodies->done++;
}
