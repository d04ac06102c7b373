/* Takes the place of libc's fsync. With -sASYNCIFY or -sJSPI that one sleeps even for a file in
 * memory, which a plain task or a cleanup must not do. JavaScript cannot mend this, because JSPI
 * refuses the call of an import that may sleep. */
#include <errno.h>
#include <fcntl.h>
#include <unistd.h>
#include <wasi/api.h>

#include "imports.h"

/* Weak, so that a program may have an fsync of its own. */
__attribute__((weak)) int fsync(int file) {
  if (sw_js_syncs_at_once(file)) {
    return fcntl(file, F_GETFD) < 0 ? -1 : 0;
  }
  int error = __wasi_fd_sync((__wasi_fd_t)file);
  if (error != 0) {
    errno = error;
    return -1;
  }
  return 0;
}
