#include "instructions.h"

/* What follows an opcode. */
typedef enum operands {
  UNKNOWN,
  NOTHING,
  NUMBER, /* An index, a label, an integer, a heap type or a lane. */
  TWO_NUMBERS,
  FOUR_NUMBERS,
  FOUR_BYTES,
  EIGHT_BYTES,
  SIXTEEN_BYTES,
  ADDRESS,
  ADDRESS_AND_LANE,
  BLOCK_TYPE,
  BLOCK_TYPE_AND_CATCHES,
  LABELS,
  VALUE_TYPES
} operands;

/* Each table ends with a range of everything, which is unknown. */
typedef struct range {
  uint32_t first;
  uint32_t last;
  operands follow;
} range;

/* The commonest come first. */
static const range one_byte_opcodes[] = {
    {0x20, 0x26, NUMBER},                 /* locals, globals, table.get and table.set */
    {0x45, 0xC4, NOTHING},                /* arithmetic */
    {0x3F, 0x42, NUMBER},                 /* memory.size, memory.grow, integer constants */
    {0x28, 0x3E, ADDRESS},                /* loads and stores */
    {0x0A, 0x0B, NOTHING},                /* throw_ref, end */
    {0x0C, 0x0D, NUMBER},                 /* br, br_if */
    {0x02, 0x04, BLOCK_TYPE},             /* block, loop, if */
    {0x19, 0x1B, NOTHING},                /* catch_all, drop, select */
    {0x00, 0x01, NOTHING},                /* unreachable, nop */
    {0x05, 0x05, NOTHING},                /* else */
    {0x06, 0x06, BLOCK_TYPE},             /* try */
    {0x07, 0x09, NUMBER},                 /* catch, throw, rethrow */
    {0x0E, 0x0E, LABELS},                 /* br_table */
    {0x0F, 0x0F, NOTHING},                /* return */
    {0x11, 0x11, TWO_NUMBERS},            /* call_indirect */
    {0x12, 0x12, NUMBER},                 /* return_call */
    {0x13, 0x13, TWO_NUMBERS},            /* return_call_indirect */
    {0x14, 0x15, NUMBER},                 /* call_ref, return_call_ref */
    {0x18, 0x18, NUMBER},                 /* delegate */
    {0x1C, 0x1C, VALUE_TYPES},            /* select with a type */
    {0x1F, 0x1F, BLOCK_TYPE_AND_CATCHES}, /* try_table */
    {0x43, 0x43, FOUR_BYTES},             /* f32.const */
    {0x44, 0x44, EIGHT_BYTES},            /* f64.const */
    {0xD0, 0xD0, NUMBER},                 /* ref.null */
    {0xD1, 0xD1, NOTHING},                /* ref.is_null */
    {0xD2, 0xD2, NUMBER},                 /* ref.func */
    {0xD3, 0xD4, NOTHING},                /* ref.eq, ref.as_non_null */
    {0xD5, 0xD6, NUMBER},                 /* br_on_null, br_on_non_null */
    {0, UINT32_MAX, UNKNOWN},
};

static const range gc_opcodes[] = {
    {0x00, 0x01, NUMBER},       /* struct.new */
    {0x02, 0x05, TWO_NUMBERS},  /* struct.get, struct.set */
    {0x06, 0x07, NUMBER},       /* array.new */
    {0x08, 0x0A, TWO_NUMBERS},  /* array.new from operands, data or elements */
    {0x0B, 0x0E, NUMBER},       /* array.get, array.set */
    {0x0F, 0x0F, NOTHING},      /* array.len */
    {0x10, 0x10, NUMBER},       /* array.fill */
    {0x11, 0x13, TWO_NUMBERS},  /* array.copy, array.init */
    {0x14, 0x17, NUMBER},       /* ref.test, ref.cast */
    {0x18, 0x19, FOUR_NUMBERS}, /* br_on_cast: flags, a label and two heap types */
    {0x1A, 0x1E, NOTHING},      /* conversions and i31 */
    {0, UINT32_MAX, UNKNOWN},
};

static const range bulk_opcodes[] = {
    {0x00, 0x07, NOTHING},     /* saturating conversions */
    {0x08, 0x08, TWO_NUMBERS}, /* memory.init */
    {0x09, 0x09, NUMBER},      /* data.drop */
    {0x0A, 0x0A, TWO_NUMBERS}, /* memory.copy */
    {0x0B, 0x0B, NUMBER},      /* memory.fill */
    {0x0C, 0x0C, TWO_NUMBERS}, /* table.init */
    {0x0D, 0x0D, NUMBER},      /* elem.drop */
    {0x0E, 0x0E, TWO_NUMBERS}, /* table.copy */
    {0x0F, 0x11, NUMBER},      /* table.grow, table.size, table.fill */
    {0, UINT32_MAX, UNKNOWN},
};

static const range simd_opcodes[] = {
    {0x00, 0x0B, ADDRESS},          /* loads and the store */
    {0x0C, 0x0D, SIXTEEN_BYTES},    /* v128.const, i8x16.shuffle */
    {0x0E, 0x14, NOTHING},          /* swizzle and splats */
    {0x15, 0x22, NUMBER},           /* extracting and replacing a lane */
    {0x23, 0x53, NOTHING},          /* comparisons and bits */
    {0x54, 0x5B, ADDRESS_AND_LANE}, /* loading and storing a lane */
    {0x5C, 0x5D, ADDRESS},          /* loads that fill with zeros */
    {0x5E, 0x113, NOTHING},         /* arithmetic, the relaxed kind too */
    {0, UINT32_MAX, UNKNOWN},
};

static const range atomic_opcodes[] = {
    {0x00, 0x02, ADDRESS}, /* notify and wait */
    {0x03, 0x03, NUMBER},  /* fence */
    {0x10, 0x4E, ADDRESS}, /* loads, stores and updates */
    {0, UINT32_MAX, UNKNOWN},
};

enum {
  UNREACHABLE = 0x00,
  LOOP = 0x03,
  TRY = 0x06,
  CALL = 0x10,
  CALL_INDIRECT = 0x11,
  RETURN_CALL = 0x12,
  RETURN_CALL_INDIRECT = 0x13,
  CALL_REF = 0x14,
  RETURN_CALL_REF = 0x15,
  TRY_TABLE = 0x1F,
  GC_PREFIX = 0xFB,
  BULK_PREFIX = 0xFC,
  SIMD_PREFIX = 0xFD,
  ATOMIC_PREFIX = 0xFE
};

static operands find(const range *ranges, uint32_t opcode) {
  while (opcode < ranges->first || opcode > ranges->last) {
    ranges++;
  }
  return ranges->follow;
}

static operands read_rest_of_opcode(sw_reader *reader, uint8_t first_byte) {
  switch (first_byte) {
  case GC_PREFIX:
    return find(gc_opcodes, sw_read_number(reader));
  case BULK_PREFIX:
    return find(bulk_opcodes, sw_read_number(reader));
  case SIMD_PREFIX:
    return find(simd_opcodes, sw_read_number(reader));
  case ATOMIC_PREFIX:
    return find(atomic_opcodes, sw_read_number(reader));
  default:
    return find(one_byte_opcodes, first_byte);
  }
}

static void skip_address(sw_reader *reader) {
  const uint32_t NAMES_A_MEMORY = 0x40;
  uint32_t start = reader->at;
  uint32_t flags = sw_read_number(reader);
  if ((flags & ~NAMES_A_MEMORY) > 4) { /* What is left is the alignment, of up to 2^4 bytes. */
    sw_refuse(reader, start, "has a memory access with unknown flags");
  }
  sw_skip_numbers(reader, flags & NAMES_A_MEMORY ? 2 : 1);
}

/* A block's type is 0x40 for none, a value type, or the index of a function type. */
static void skip_block_type(sw_reader *reader) {
  uint8_t first_byte = sw_peek(reader);
  if (first_byte > 0x40 && first_byte < 0x80) {
    sw_skip_value_type(reader);
  } else {
    sw_skip_number(reader);
  }
}

static void skip_catches(sw_reader *reader) {
  for (uint32_t count = sw_read_length(reader); count > 0 && !reader->problem; count--) {
    uint32_t start = reader->at;
    uint8_t kind = sw_read_byte(reader);
    if (kind > 3) {
      sw_refuse(reader, start, "has an unknown kind of catch");
    }
    sw_skip_numbers(reader, kind < 2 ? 2 : 1); /* The first two kinds name a tag too. */
  }
}

static void skip_operands(sw_reader *reader, operands follow) {
  switch (follow) {
  case UNKNOWN:
  case NOTHING:
    break;
  case NUMBER:
    sw_skip_number(reader);
    break;
  case TWO_NUMBERS:
    sw_skip_numbers(reader, 2);
    break;
  case FOUR_NUMBERS:
    sw_skip_numbers(reader, 4);
    break;
  case FOUR_BYTES:
    sw_skip_bytes(reader, 4);
    break;
  case EIGHT_BYTES:
    sw_skip_bytes(reader, 8);
    break;
  case SIXTEEN_BYTES:
    sw_skip_bytes(reader, 16);
    break;
  case ADDRESS:
    skip_address(reader);
    break;
  case ADDRESS_AND_LANE:
    skip_address(reader);
    sw_skip_bytes(reader, 1);
    break;
  case BLOCK_TYPE:
    skip_block_type(reader);
    break;
  case BLOCK_TYPE_AND_CATCHES:
    skip_block_type(reader);
    skip_catches(reader);
    break;
  case LABELS:
    sw_skip_numbers(reader, sw_read_length(reader) + 1); /* The default label is not counted. */
    break;
  case VALUE_TYPES:
    sw_skip_value_types(reader);
    break;
  }
}

static sw_instruction kind_of(uint8_t opcode) {
  switch (opcode) {
  case LOOP:
    return SW_LOOP_HEADER;
  case CALL_INDIRECT:
  case CALL_REF:
    return SW_CALL;
  case RETURN_CALL:
  case RETURN_CALL_INDIRECT:
  case RETURN_CALL_REF:
    return SW_TAIL_CALL;
  case TRY:
  case TRY_TABLE:
    return SW_TRY;
  default:
    return SW_PLAIN_INSTRUCTION;
  }
}

static sw_instruction read_direct_call(sw_reader *reader, uint32_t imported_functions) {
  uint32_t callee = sw_read_number(reader);
  if (sw_peek(reader) == UNREACHABLE) {
    return SW_PLAIN_INSTRUCTION;
  }
  return callee < imported_functions ? SW_IMPORT_CALL : SW_CALL;
}

sw_instruction sw_read_instruction(sw_reader *reader, uint32_t imported_functions) {
  uint32_t start = reader->at;
  uint8_t opcode = sw_read_byte(reader);
  if (opcode == CALL) {
    return read_direct_call(reader, imported_functions);
  }
  operands follow = read_rest_of_opcode(reader, opcode);
  if (follow == UNKNOWN) {
    sw_refuse(reader, start, "has an unknown instruction");
  }
  skip_operands(reader, follow);
  return kind_of(opcode);
}
