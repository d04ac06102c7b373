;; The hook that a rewritten module calls when its countdown is at zero: see
;; src/rewriter/countdown.h. It is a module of its own, because a table takes only wasm functions,
;; and because only a trap gets past the rewritten module's own `catch_all`.
;; js/wasm/hook.js has the contracts of the imports.
(module
  (import "steps" "nextCountdown" (func $nextCountdown (param i32) (result i32)))
  (import "steps" "pause" (func $pause))
  (import "steps" "afterPause" (func $afterPause (result i32)))

  (func (export "hook") (param $isAfterImport i32) (result i32)
    (local $countdown i32)
    (local.set $countdown (call $nextCountdown (local.get $isAfterImport)))
    (if (i32.lt_s (local.get $countdown) (i32.const 0))
      (then
        ;; The pause throws if the call is aborted, or if the engine refuses to suspend here.
        (block $caught
          (try_table (catch_all $caught) (call $pause)))
        (local.set $countdown (call $afterPause))))

    (if (i32.eqz (local.get $countdown)) (then (unreachable)))
    (local.get $countdown)))
