#ifndef SW_REWRITER_INSTRUCTIONS_H
#define SW_REWRITER_INSTRUCTIONS_H

#include "reader.h"

/* What an instruction means for the countdown. */
typedef enum sw_instruction {
  SW_PLAIN_INSTRUCTION,
  SW_LOOP_HEADER,
  SW_IMPORT_CALL, /* A direct call of an imported function. */
  SW_CALL, /* Any other that may return: one before `unreachable`, as of a panic, is plain. */
  SW_TAIL_CALL,
  SW_TRY
} sw_instruction;

/* Reads past one instruction. An unknown one is a problem, because its length is unknown too. */
sw_instruction sw_read_instruction(sw_reader *reader, uint32_t imported_functions);

#endif
