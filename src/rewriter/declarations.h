#ifndef SW_REWRITER_DECLARATIONS_H
#define SW_REWRITER_DECLARATIONS_H

#include "countdown.h"
#include "reader.h"

/* What the sections before the code declare, as far as rewriting the code depends on it. */
typedef struct sw_declarations {
  sw_counts own;
  uint32_t imported_functions;
  sw_writer type_parameters;     /* A word for each type: its number of parameters. */
  sw_writer function_parameters; /* The same for each function that has a body. */
  /* A byte for each of those: whether code outside the module can get hold of it, as an export or
   * as a reference. Code may refer only to a function that one of these sections names. */
  sw_writer is_entrance;
} sw_declarations;

/* Takes note of a section's `count` items. The reader stands at the first, and may be moved. */
void sw_read_declarations(sw_declarations *declared, sw_reader *in, sw_section section,
                          uint32_t count);

/* Whether the function with this body is an entrance. */
static inline bool sw_is_entrance(const sw_declarations *declared, uint32_t body) {
  return body < declared->is_entrance.size && declared->is_entrance.bytes[body];
}

#endif
