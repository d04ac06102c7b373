#include "declarations.h"

#include "instructions.h"

enum {
  END = 0x0B,
  RECURSIVE_GROUP = 0x4E,
  FINAL_SUBTYPE = 0x4F,
  SUBTYPE = 0x50,
  ARRAY_TYPE = 0x5E,
  STRUCT_TYPE = 0x5F,
  FUNCTION_TYPE = 0x60,
  PACKED_I16 = 0x77,
  PACKED_I8 = 0x78,
  REF_FUNC = 0xD2
};

/* The kinds of imports and exports. */
enum {
  FUNCTION,
  TABLE,
  MEMORY,
  GLOBAL,
  TAG
};

static void skip_fields(sw_reader *in, uint32_t count) {
  for (; count > 0 && !in->problem; count--) {
    if (!sw_take_byte(in, PACKED_I8) && !sw_take_byte(in, PACKED_I16)) {
      sw_skip_value_type(in);
    }
    sw_skip_bytes(in, 1); /* Whether it is mutable. */
  }
}

static void read_type(sw_declarations *declared, sw_reader *in) {
  if (sw_take_byte(in, SUBTYPE) || sw_take_byte(in, FINAL_SUBTYPE)) {
    sw_skip_numbers(in, sw_read_length(in)); /* Its supertypes. */
  }
  uint32_t start = in->at;
  uint32_t parameters = 0;
  switch (sw_read_byte(in)) {
  case FUNCTION_TYPE:
    parameters = sw_skip_value_types(in);
    sw_skip_value_types(in);
    break;
  case STRUCT_TYPE:
    skip_fields(in, sw_read_length(in));
    break;
  case ARRAY_TYPE:
    skip_fields(in, 1);
    break;
  default:
    sw_refuse(in, start, "has an unknown type");
  }
  sw_put_word(&declared->type_parameters, parameters);
  declared->own.types++;
}

static void read_type_group(sw_declarations *declared, sw_reader *in) {
  uint32_t count = sw_take_byte(in, RECURSIVE_GROUP) ? sw_read_length(in) : 1;
  for (; count > 0 && !in->problem; count--) {
    read_type(declared, in);
  }
}

static void skip_limits(sw_reader *in) {
  uint32_t start = in->at;
  uint8_t flags = sw_read_byte(in); /* 1: has a maximum; 2: is shared; 4: has 64-bit addresses. */
  if (flags > 7) {
    sw_refuse(in, start, "has a memory or a table with unknown flags");
  }
  sw_skip_number(in);
  if (flags & 1) {
    sw_skip_number(in);
  }
}

static void read_import(sw_declarations *declared, sw_reader *in) {
  sw_skip_bytes(in, sw_read_length(in)); /* The module's name, and then the item's. */
  sw_skip_bytes(in, sw_read_length(in));
  uint32_t start = in->at;
  switch (sw_read_byte(in)) {
  case FUNCTION:
    sw_skip_number(in);
    declared->imported_functions++;
    declared->own.functions++;
    break;
  case TABLE:
    sw_skip_value_type(in);
    skip_limits(in);
    declared->own.tables++;
    break;
  case MEMORY:
    skip_limits(in);
    break;
  case GLOBAL:
    sw_skip_value_type(in);
    sw_skip_bytes(in, 1); /* Whether it is mutable. */
    declared->own.globals++;
    break;
  case TAG:
    sw_skip_bytes(in, 1); /* An attribute, before its type. */
    sw_skip_number(in);
    break;
  default:
    sw_refuse(in, start, "has an unknown kind of import");
  }
}

static void read_function(sw_declarations *declared, sw_reader *in) {
  uint32_t start = in->at;
  uint32_t type = sw_read_number(in);
  if (type < sw_word_count(&declared->type_parameters)) {
    sw_put_word(&declared->function_parameters, sw_word_at(&declared->type_parameters, type));
    SW_PUT(&declared->is_entrance, false);
    declared->own.functions++;
  } else {
    sw_refuse(in, start, "has a function of a type that it does not declare");
  }
}

static void note_entrance(sw_declarations *declared, uint32_t function) {
  uint32_t body = function - declared->imported_functions;
  if (function >= declared->imported_functions && body < declared->is_entrance.size) {
    declared->is_entrance.bytes[body] = true;
  }
}

static void read_export(sw_declarations *declared, sw_reader *in) {
  sw_skip_bytes(in, sw_read_length(in)); /* Its name. */
  uint8_t kind = sw_read_byte(in);
  uint32_t index = sw_read_number(in);
  if (kind == FUNCTION) {
    note_entrance(declared, index);
  }
}

/* A constant expression has no blocks, so the first `end` is its own. */
static void read_constant(sw_declarations *declared, sw_reader *in) {
  while (!in->problem && !sw_take_byte(in, END)) {
    if (sw_take_byte(in, REF_FUNC)) {
      note_entrance(declared, sw_read_number(in));
    } else {
      sw_read_instruction(in, 0);
    }
  }
}

static void read_table(sw_declarations *declared, sw_reader *in) {
  const uint8_t HAS_FIRST_VALUE = 0x40;
  bool has_first_value = sw_take_byte(in, HAS_FIRST_VALUE);
  sw_skip_bytes(in, has_first_value); /* A reserved byte. */
  sw_skip_value_type(in);
  skip_limits(in);
  if (has_first_value) {
    read_constant(declared, in);
  }
  declared->own.tables++;
}

static void read_global(sw_declarations *declared, sw_reader *in) {
  skip_fields(in, 1);
  read_constant(declared, in);
  declared->own.globals++;
}

static void read_element_segment(sw_declarations *declared, sw_reader *in) {
  uint32_t flags = sw_read_number(in);
  bool is_active = !(flags & 1);
  bool names_its_table = is_active && (flags & 2);
  bool has_constants = flags & 4; /* Or else indices of functions. */
  sw_skip_numbers(in, names_its_table);
  if (is_active) {
    read_constant(declared, in); /* Its offset. */
  }
  if (!is_active || names_its_table) { /* The kind of its elements. */
    (has_constants ? sw_skip_value_type : sw_skip_number)(in);
  }
  for (uint32_t count = sw_read_length(in); count > 0 && !in->problem; count--) {
    if (has_constants) {
      read_constant(declared, in);
    } else {
      note_entrance(declared, sw_read_number(in));
    }
  }
}

void sw_read_declarations(sw_declarations *declared, sw_reader *in, sw_section section,
                          uint32_t count) {
  void (*read_item)(sw_declarations *, sw_reader *) = NULL;
  switch (section) {
  case SW_TYPE_SECTION:
    read_item = read_type_group;
    break;
  case SW_IMPORT_SECTION:
    read_item = read_import;
    break;
  case SW_FUNCTION_SECTION:
    read_item = read_function;
    break;
  case SW_TABLE_SECTION:
    read_item = read_table;
    break;
  case SW_GLOBAL_SECTION:
    read_item = read_global;
    break;
  case SW_EXPORT_SECTION:
    read_item = read_export;
    break;
  case SW_ELEMENT_SECTION:
    read_item = read_element_segment;
    break;
  default:
    break;
  }
  for (; read_item && count > 0 && !in->problem; count--) {
    read_item(declared, in);
  }
  if (read_item) {
    sw_expect_end(in);
  }
}
