#ifndef SW_REWRITER_BODY_H
#define SW_REWRITER_BODY_H

#include "declarations.h"

/* The rewriting of the functions' bodies, one after the other. */
typedef struct sw_bodies {
  uint32_t done;
  uint32_t hinted; /* How many of them have an entry in `hints`. */
  sw_writer hints; /* The section of branch hints. */
  sw_writer sites; /* For the present body: where checks go. */
  sw_writer body;  /* The present body, until its size is known. */
} sw_bodies;

/* Rewrites the next body, at which the reader stands. Its function must have been declared. */
void sw_rewrite_body(sw_bodies *bodies, const sw_declarations *declared, sw_reader *in,
                     sw_writer *out);

#endif
