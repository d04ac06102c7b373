#include "countdown.h"

enum {
  IF = 0x04,
  ELSE = 0x05,
  END = 0x0B,
  CALL = 0x10,
  CALL_INDIRECT = 0x11,
  DROP = 0x1A,
  SELECT = 0x1B,
  LOCAL_GET = 0x20,
  LOCAL_SET = 0x21,
  LOCAL_TEE = 0x22,
  GLOBAL_GET = 0x23,
  GLOBAL_SET = 0x24,
  TABLE_GET = 0x25,
  TABLE_SET = 0x26,
  I32_CONST = 0x41,
  I32_EQZ = 0x45,
  I32_NE = 0x47,
  I32_LT_U = 0x49,
  I32_ADD = 0x6A,
  I32_SUB = 0x6B,
  REF_IS_NULL = 0xD1,

  NO_RESULT = 0x40,
  FUNCTION_TYPE = 0x60,
  FUNCREF = 0x70,
  I32 = 0x7F
};

/* The added functions, each with a type of its own. */
enum {
  CALL_HOOK,    /* () -> (): sets the countdown to what the hook returns. */
  REFILL,       /* () -> i32: takes passes for a loop from the countdown. */
  AFTER_IMPORT, /* (i32) -> i32: a refill too. The hook has this type. */
  INTERRUPT,    /* (funcref) -> () */
  ADDED_FUNCTIONS
};

enum {
  COUNTDOWN,
  INTERRUPTS, /* How many there have been. */
  ADDED_GLOBALS
};

enum {
  PASSES,            /* What the function's loops have left. */
  INTERRUPTS_BEFORE, /* INTERRUPTS, when the function last called an import. */
  ADDED_LOCALS
};

/* Operands of i32.const, in signed LEB128. */
#define MOST_PASSES 0x80, 0x02 /* 256, for one refill */
#define ENDLESS 0x7F           /* 2^32 - 1 */

static void put(sw_writer *out, uint8_t opcode, uint32_t index) {
  SW_PUT(out, opcode);
  sw_put_number(out, index);
}

static uint32_t put_if_zero(sw_writer *out) {
  SW_PUT(out, I32_EQZ);
  uint32_t position = out->size;
  SW_PUT(out, IF, NO_RESULT);
  return position;
}

/* if (countdown == 0) call_hook(); */
static uint32_t put_hook_call_if_due(sw_writer *out, const sw_counts *own) {
  put(out, GLOBAL_GET, own->globals + COUNTDOWN);
  uint32_t position = put_if_zero(out);
  put(out, CALL, own->functions + CALL_HOOK);
  SW_PUT(out, END);
  return position;
}

/* if (countdown == 0) call_hook(); countdown -= 1; */
uint32_t sw_put_entry_check(sw_writer *out, const sw_counts *own) {
  uint32_t position = put_hook_call_if_due(out, own);
  put(out, GLOBAL_GET, own->globals + COUNTDOWN);
  SW_PUT(out, I32_CONST, 1, I32_SUB);
  put(out, GLOBAL_SET, own->globals + COUNTDOWN);
  return position;
}

/* int passes = MOST_PASSES, interrupts_before; */
void sw_put_locals(sw_writer *out, uint32_t locals) {
  SW_PUT(out, ADDED_LOCALS, I32, I32_CONST, MOST_PASSES);
  put(out, LOCAL_SET, locals + PASSES);
}

/* if (--passes == 0) passes = refill(); */
uint32_t sw_put_loop_check(sw_writer *out, const sw_counts *own, uint32_t locals) {
  put(out, LOCAL_GET, locals + PASSES);
  SW_PUT(out, I32_CONST, 1, I32_SUB);
  put(out, LOCAL_TEE, locals + PASSES);
  uint32_t position = put_if_zero(out);
  put(out, CALL, own->functions + REFILL);
  put(out, LOCAL_SET, locals + PASSES);
  SW_PUT(out, END);
  return position;
}

/* interrupts_before = interrupts; */
void sw_put_before_import(sw_writer *out, const sw_counts *own, uint32_t locals) {
  put(out, GLOBAL_GET, own->globals + INTERRUPTS);
  put(out, LOCAL_SET, locals + INTERRUPTS_BEFORE);
}

/* after_import(interrupts_before); */
void sw_put_after_import(sw_writer *out, const sw_counts *own, uint32_t locals) {
  put(out, LOCAL_GET, locals + INTERRUPTS_BEFORE);
  put(out, CALL, own->functions + AFTER_IMPORT);
  SW_PUT(out, DROP);
}

/* hook(is_after_import) */
static void put_hook_result(sw_writer *out, const sw_counts *own, bool is_after_import) {
  SW_PUT(out, I32_CONST, is_after_import, I32_CONST, 0);
  put(out, CALL_INDIRECT, own->types + AFTER_IMPORT);
  sw_put_number(out, own->tables);
}

/* countdown = hook == null ? ENDLESS : hook(0); */
static void put_call_hook(sw_writer *out, const sw_counts *own) {
  SW_PUT(out, I32_CONST, 0);
  put(out, TABLE_GET, own->tables);
  SW_PUT(out, REF_IS_NULL, IF, I32, I32_CONST, ENDLESS, ELSE);
  put_hook_result(out, own, false);
  SW_PUT(out, END);
  put(out, GLOBAL_SET, own->globals + COUNTDOWN);
}

/* if (countdown == 0) call_hook(); passes = min(countdown, MOST_PASSES); countdown -= passes; */
static void put_refill(sw_writer *out, const sw_counts *own) {
  put_hook_call_if_due(out, own);
  put(out, GLOBAL_GET, own->globals + COUNTDOWN);
  SW_PUT(out, LOCAL_TEE, 0, LOCAL_GET, 0, I32_CONST, MOST_PASSES);
  SW_PUT(out, LOCAL_GET, 0, I32_CONST, MOST_PASSES, I32_LT_U, SELECT, LOCAL_TEE, 0, I32_SUB);
  put(out, GLOBAL_SET, own->globals + COUNTDOWN);
  SW_PUT(out, LOCAL_GET, 0);
}

/* if (the parameter != interrupts) { countdown = 0; countdown = hook(1); } return refill(); */
static void put_after_import(sw_writer *out, const sw_counts *own) {
  put(out, GLOBAL_GET, own->globals + INTERRUPTS);
  SW_PUT(out, LOCAL_GET, 0, I32_NE, IF, NO_RESULT, I32_CONST, 0);
  put(out, GLOBAL_SET, own->globals + COUNTDOWN);
  put_hook_result(out, own, true);
  put(out, GLOBAL_SET, own->globals + COUNTDOWN);
  SW_PUT(out, END);
  put(out, CALL, own->functions + REFILL);
}

/* hook = the parameter; countdown = 0; interrupts += 1; */
static void put_interrupt(sw_writer *out, const sw_counts *own) {
  SW_PUT(out, I32_CONST, 0, LOCAL_GET, 0);
  put(out, TABLE_SET, own->tables);
  SW_PUT(out, I32_CONST, 0);
  put(out, GLOBAL_SET, own->globals + COUNTDOWN);
  put(out, GLOBAL_GET, own->globals + INTERRUPTS);
  SW_PUT(out, I32_CONST, 1, I32_ADD);
  put(out, GLOBAL_SET, own->globals + INTERRUPTS);
}

static void put_function(sw_writer *out, const sw_counts *own,
                         void (*put_code)(sw_writer *, const sw_counts *)) {
  uint32_t size = sw_put_gap(out);
  SW_PUT(out, 1, 1, I32); /* One local, for the function that needs it. */
  put_code(out, own);
  SW_PUT(out, END);
  sw_fill_gap_with_size(out, size);
}

uint32_t sw_added_count(sw_section section) {
  switch (section) {
  case SW_TYPE_SECTION:
  case SW_FUNCTION_SECTION:
  case SW_CODE_SECTION:
    return ADDED_FUNCTIONS;
  case SW_GLOBAL_SECTION:
    return ADDED_GLOBALS;
  case SW_TABLE_SECTION:
  case SW_EXPORT_SECTION:
    return 1;
  default:
    return 0;
  }
}

void sw_put_added_items(sw_writer *out, sw_section section, const sw_counts *own) {
  switch (section) {
  case SW_TYPE_SECTION:
    SW_PUT(out, FUNCTION_TYPE, 0, 0);
    SW_PUT(out, FUNCTION_TYPE, 0, 1, I32);
    SW_PUT(out, FUNCTION_TYPE, 1, I32, 1, I32);
    SW_PUT(out, FUNCTION_TYPE, 1, FUNCREF, 0);
    break;
  case SW_FUNCTION_SECTION:
    for (uint32_t added = 0; added < ADDED_FUNCTIONS; added++) {
      sw_put_number(out, own->types + added);
    }
    break;
  case SW_TABLE_SECTION:
    SW_PUT(out, FUNCREF, /* has a maximum */ 1, /* least */ 1, /* most */ 1);
    break;
  case SW_GLOBAL_SECTION:
    for (uint32_t added = 0; added < ADDED_GLOBALS; added++) {
      SW_PUT(out, I32, /* mutable */ 1, I32_CONST, 0, END);
    }
    break;
  case SW_EXPORT_SECTION:
    sw_put_name(out, "slicewise.interrupt");
    put(out, /* a function */ 0, own->functions + INTERRUPT);
    break;
  case SW_CODE_SECTION:
    put_function(out, own, put_call_hook);
    put_function(out, own, put_refill);
    put_function(out, own, put_after_import);
    put_function(out, own, put_interrupt);
    break;
  default:
    break;
  }
}
