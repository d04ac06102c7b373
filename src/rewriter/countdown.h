/* Everything that the rewriter adds to a module.
 *
 * The countdown is a global. When it reaches zero, the module calls the hook, a function that
 * returns the next countdown, which is at least 1. The hook may pause, trap or throw.
 *
 * - A function that can make several calls takes 1 from the countdown at its entry.
 * - So does an entrance, which is a function that can be called from outside. The countdown stays
 *   at zero until the hook returns, so the hook can refuse such a call before it changes anything.
 * - A loop counts its passes in a local, which is faster, and refills that from the countdown.
 * - A call of an import may have taken any time, so it costs as much as a refill.
 *
 * The one new export, `slicewise.interrupt(hook)`, sets the hook and puts the countdown at zero.
 * Each import that is running then also calls the hook as it returns, with the argument 1 in place
 * of 0. Until the first interrupt the module runs without a hook.
 *
 * Each addition comes after the module's own items of its kind, so no index changes. That is why
 * the hook stands in a table, and is not an import. */
#ifndef SW_REWRITER_COUNTDOWN_H
#define SW_REWRITER_COUNTDOWN_H

#include "writer.h"

typedef enum sw_section {
  SW_CUSTOM_SECTION,
  SW_TYPE_SECTION,
  SW_IMPORT_SECTION,
  SW_FUNCTION_SECTION,
  SW_TABLE_SECTION,
  SW_MEMORY_SECTION,
  SW_GLOBAL_SECTION,
  SW_EXPORT_SECTION,
  SW_START_SECTION,
  SW_ELEMENT_SECTION,
  SW_CODE_SECTION,
  SW_DATA_SECTION,
  SW_DATA_COUNT_SECTION,
  SW_TAG_SECTION
} sw_section;

/* How many items the module has of its own, imports included: the indices of the first added. */
typedef struct sw_counts {
  uint32_t types;
  uint32_t functions;
  uint32_t tables;
  uint32_t globals;
} sw_counts;

/* How many items are added to a section. */
uint32_t sw_added_count(sw_section section);

/* Writes those items. `own` must count this section and all before it. */
void sw_put_added_items(sw_writer *out, sw_section section, const sw_counts *own);

/* Declares the locals that the checks of loops and imports need, as one group after the function's
 * own. Here and below, `locals` counts the function's own, with its parameters. */
void sw_put_locals(sw_writer *out, uint32_t locals);

/* Each writes a check, and returns the position of its `if`, which is seldom taken. */
uint32_t sw_put_entry_check(sw_writer *out, const sw_counts *own);
uint32_t sw_put_loop_check(sw_writer *out, const sw_counts *own, uint32_t locals);

/* These go around the instruction that calls an import. */
void sw_put_before_import(sw_writer *out, const sw_counts *own, uint32_t locals);
void sw_put_after_import(sw_writer *out, const sw_counts *own, uint32_t locals);

#endif
