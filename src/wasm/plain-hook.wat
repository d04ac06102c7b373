;; hook.wat without its pause, for runtimes without JSPI. Some of those lack `try_table` too.
(module
  (import "steps" "nextCountdown" (func $nextCountdown (param i32) (result i32)))

  (func (export "hook") (param $isAfterImport i32) (result i32)
    (local $countdown i32)
    (local.set $countdown (call $nextCountdown (local.get $isAfterImport)))
    (if (i32.eqz (local.get $countdown)) (then (unreachable)))
    (local.get $countdown)))
