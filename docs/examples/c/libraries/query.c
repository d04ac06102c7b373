#include <slicewise/emscripten.h>
#include <slicewise/promise.h>
#include <sqlite3.h>

/* SQLite stops the query, and frees what the query holds, when this returns true. */
static int on_progress(void *scheduler) {
  return sw_yield(scheduler);
}

static int on_row(void *call, int count, char **values, char **names) {
  (void)count;
  (void)names;
  sw_set_result_text(call, values[0]);
  return 0;
}

/* Runs SQL in an empty database. The result is the first column of the last row. */
static void query(sw_scheduler *scheduler, sw_call *call) {
  sqlite3 *database = NULL;
  int status = sqlite3_open(":memory:", &database);
  if (status == SQLITE_OK) {
    sqlite3_progress_handler(database, 2000, on_progress, scheduler);
    status = sqlite3_exec(database, call->args[0].text, on_row, call, NULL);
  }
  if (status != SQLITE_OK) {
    sw_fail(scheduler, sqlite3_errmsg(database));
  }
  sqlite3_close(database);
}

int main(void) {
  sw_scheduler *scheduler = NULL;
  if (sw_emscripten_join(NULL, &scheduler) == SW_ERROR_NO_PAGE_SCHEDULER) {
    sw_emscripten_create(NULL, &scheduler);
  }
  return sw_export_job(scheduler, "query", "s", query, NULL);
}
