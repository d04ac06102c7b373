#include "declarations.h"

static void read_type(sw_declarations *declared, sw_reader *in) {
  uint32_t start = in->at;
  uint8_t form = sw_read_byte(in);
  if (form != 0x60) {
    bool is_group_or_subtype = form >= 0x4E && form <= 0x50;
    bool is_array_or_struct = form == 0x5E || form == 0x5F;
    sw_refuse(in, start,
              is_group_or_subtype || is_array_or_struct ? sw_uses_gc : "has an unknown type");
  }
  sw_put_word(&declared->type_parameters, sw_skip_value_types(in));
  sw_skip_value_types(in);
  declared->own.types++;
}

static void skip_limits(sw_reader *in) {
  uint32_t start = in->at;
  uint8_t flags = sw_read_byte(in); /* 1: has a maximum; 2: is shared; 4: has 64-bit addresses. */
  if (flags > 7) {
    sw_refuse(in, start, "imports a memory or a table with unknown flags");
  }
  sw_skip_number(in);
  if (flags & 1) {
    sw_skip_number(in);
  }
}

static void read_import(sw_declarations *declared, sw_reader *in) {
  enum {
    FUNCTION,
    TABLE,
    MEMORY,
    GLOBAL,
    TAG
  };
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
    declared->own.functions++;
  } else {
    sw_refuse(in, start, "has a function of a type that it does not declare");
  }
}

void sw_read_declarations(sw_declarations *declared, sw_reader *in, sw_section section,
                          uint32_t count) {
  void (*read_item)(sw_declarations *, sw_reader *) = NULL;
  switch (section) {
  case SW_TYPE_SECTION:
    read_item = read_type;
    break;
  case SW_IMPORT_SECTION:
    read_item = read_import;
    break;
  case SW_FUNCTION_SECTION:
    read_item = read_function;
    break;
  case SW_TABLE_SECTION:
    declared->own.tables += count;
    break;
  case SW_GLOBAL_SECTION:
    declared->own.globals += count;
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
