/* Two jobs pause between setjmp and longjmp, as they would in libpng, libjpeg or Lua. */
#include <setjmp.h>
#include <slicewise/emscripten.h>
#include <slicewise/job.h>
#include <stdio.h>

__attribute__((noinline)) static void pause_then_jump(sw_scheduler *scheduler, jmp_buf target) {
  sw_wait(scheduler);
  longjmp(target, 1);
}

static void job(sw_scheduler *scheduler, void *name) {
  jmp_buf target;
  if (setjmp(target) == 0) {
    pause_then_jump(scheduler, target);
  }
  printf("%s jumped\n", (const char *)name);
}

static sw_progress wake(sw_scheduler *scheduler, void *handle) {
  sw_wake(scheduler, *(sw_handle *)handle);
  return SW_DONE;
}

int main(void) {
  static sw_handle first;
  static sw_handle second;
  sw_scheduler *scheduler = NULL;
  sw_emscripten_create(NULL, &scheduler);
  sw_spawn(scheduler, SW_PRIORITY_NORMAL, job, "first", NULL, &first);
  sw_spawn(scheduler, SW_PRIORITY_NORMAL, job, "second", NULL, &second);
  sw_schedule(scheduler, SW_PRIORITY_LOW, wake, &first, NULL, NULL);
  return sw_schedule(scheduler, SW_PRIORITY_IDLE, wake, &second, NULL, NULL);
}
