/* The page's recursive search: one job that counts the solutions of the queens puzzle. */
#include <slicewise/emscripten.h>
#include <slicewise/promise.h>

#include "board.h"

enum {
  QUICK_ROWS = 6 /* the last rows take less time than a look at the clock is worth */
};

/* NOLINTBEGIN(misc-no-recursion): pausing a recursion is the point */

/* Tries every square of a row, and for each the rows below. False if the job was cancelled. */
static bool place(sw_scheduler *scheduler, int size, int row) {
  if (row == size) {
    note_solution();
    return true;
  }
  if (size - row > QUICK_ROWS && sw_yield(scheduler)) {
    return false;
  }
  for (int column = 0; column < size; column++) {
    if (is_safe(row, column)) {
      put_queen(row, column);
      if (!place(scheduler, size, row + 1)) {
        return false;
      }
    }
  }
  return true;
}

/* NOLINTEND(misc-no-recursion) */

static void count_queens(sw_scheduler *scheduler, sw_call *call) {
  double size = call->args[0].number;
  bool sliced = call->args[1].number != 0;
  if (!(size >= 1 && size <= LARGEST_BOARD)) {
    sw_fail(scheduler, "the board is too small or too large");
    return;
  }
  clear_board();
  /* Without a scheduler, sw_yield never pauses. */
  place(sliced ? scheduler : NULL, (int)size, 0);
  sw_set_result_number(call, solutions_found());
}

int main(void) {
  sw_scheduler *page = NULL;
  sw_status status = sw_emscripten_join(NULL, &page);
  if (status == SW_OK) {
    status = sw_export_job(page, "countQueens", "nn", count_queens, NULL);
  }
  return (int)status;
}
