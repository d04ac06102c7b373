/* decode(file) gives the pixels of a JPEG or a PNG, three bytes each. */
#include <slicewise/emscripten.h>
#include <slicewise/promise.h>
#include <stb_image.h>

static void decode(sw_scheduler *scheduler, sw_call *call) {
  sw_argument file = call->args[0];
  int width = 0;
  int height = 0;
  stbi_uc *pixels = stbi_load_from_memory(file.bytes, (int)file.size, &width, &height, NULL, 3);
  if (pixels != NULL) {
    sw_set_result_bytes(call, pixels, (size_t)width * height * 3);
  } else {
    sw_fail(scheduler, stbi_failure_reason());
  }
  stbi_image_free(pixels);
}

int main(void) {
  sw_scheduler *scheduler = NULL;
  sw_emscripten_join(NULL, &scheduler);
  return sw_export_job(scheduler, "decode", "b", decode, NULL);
}
