set(rewriter_sources
  src/rewriter/body.c
  src/rewriter/countdown.c
  src/rewriter/declarations.c
  src/rewriter/instructions.c
  src/rewriter/reader.c
  src/rewriter/rewriter.c
  src/rewriter/writer.c)
