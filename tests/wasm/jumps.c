/* Emscripten makes each call in a function with setjmp through a JavaScript wrapper, `invoke_`. */
#include <emscripten.h>
#include <setjmp.h>

static jmp_buf back;
static volatile int released;
static volatile unsigned work;

__attribute__((noinline)) static void work_and_jump(void) {
  for (work = 0; work < 100000; work++) {
  }
  longjmp(back, 1);
}

EMSCRIPTEN_KEEPALIVE volatile int *address_of_released(void) {
  return &released;
}

/* Nearly all its time is spent below the wrapper. */
EMSCRIPTEN_KEEPALIVE unsigned jump_until_released(void) {
  setjmp(back);
  if (!released) {
    work_and_jump();
  }
  return work;
}
