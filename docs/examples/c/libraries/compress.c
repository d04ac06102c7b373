#include <slicewise/emscripten.h>
#include <slicewise/promise.h>
#include <stdlib.h>
#include <zlib.h>

static void compress_bytes(sw_scheduler *scheduler, sw_call *call) {
  sw_argument input = call->args[0];
  int level = (int)call->args[1].number;
  uLongf size = compressBound(input.size);
  Bytef *packed = malloc(size);
  int status = packed ? compress2(packed, &size, input.bytes, input.size, level) : Z_MEM_ERROR;
  if (status == Z_OK) {
    sw_set_result_bytes(call, packed, size);
  } else {
    sw_fail(scheduler, zError(status));
  }
  free(packed);
}

int main(void) {
  sw_scheduler *scheduler = NULL;
  sw_emscripten_join(NULL, &scheduler);
  return sw_export_job(scheduler, "compress", "bn", compress_bytes, NULL);
}
