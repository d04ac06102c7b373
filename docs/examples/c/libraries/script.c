#include <lauxlib.h>
#include <lualib.h>
#include <slicewise/emscripten.h>
#include <slicewise/promise.h>

static sw_scheduler *scheduler;

static sw_call **call_of(lua_State *lua) {
  return lua_getextraspace(lua);
}

/* After Stop, every instruction raises the error again, so no pcall can swallow it. */
static void on_count(lua_State *lua, lua_Debug *unused) {
  (void)unused;
  if (sw_yield(scheduler)) {
    lua_sethook(lua, on_count, LUA_MASKCOUNT, 1);
    luaL_error(lua, "stopped");
  }
}

static int print(lua_State *lua) {
  for (int i = 1, count = lua_gettop(lua); i <= count; i++) {
    sw_send_text(*call_of(lua), luaL_tolstring(lua, i, NULL));
    lua_pop(lua, 1);
  }
  return 0;
}

static int fetch(lua_State *lua) {
  sw_argument url = {.text = luaL_checkstring(lua, 1)};
  sw_answer answer = sw_await(*call_of(lua), "fetchText", "s", &url);
  if (answer.outcome == SW_AWAIT_CANCELLED) {
    on_count(lua, NULL);
  }
  if (answer.kind != 's' && answer.kind != 'b') {
    return luaL_error(lua, "fetchText gave no text");
  }
  lua_pushlstring(lua, answer.value.text, answer.value.size);
  return answer.outcome == SW_AWAIT_VALUE ? 1 : lua_error(lua);
}

static void run(sw_scheduler *own, sw_call *call) {
  lua_State *lua = luaL_newstate();
  if (lua == NULL) {
    sw_fail(own, "out of memory");
    return;
  }
  *call_of(lua) = call;
  luaL_openlibs(lua);
  lua_register(lua, "print", print);
  lua_register(lua, "fetch", fetch);
  lua_sethook(lua, on_count, LUA_MASKCOUNT, 1000);
  /* The first would end every script, and the second would disable Stop. */
  if (luaL_dostring(lua, "os.exit, debug.sethook = nil") ||
      luaL_dostring(lua, call->args[0].text)) {
    sw_fail(own, lua_tostring(lua, -1));
  }
  lua_close(lua);
}

int main(void) {
  sw_emscripten_join(NULL, &scheduler);
  /* Lua goes this deep before it reports its own stack overflow. */
  return sw_export_job(scheduler, "run", "s", run, &(sw_job_options){.stack_size = 1 << 20});
}
