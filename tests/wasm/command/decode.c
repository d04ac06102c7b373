/* Reads a picture from the standard input, and writes its pixels, three bytes each. */
#include <stb_image.h>
#include <stdio.h>

int main(void) {
  int width = 0;
  int height = 0;
  stbi_uc *pixels = stbi_load_from_file(stdin, &width, &height, NULL, 3);
  if (!pixels) {
    return 3;
  }
  fwrite(pixels, 3, (size_t)width * height, stdout);
  stbi_image_free(pixels);
  return 0;
}
