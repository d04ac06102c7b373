// The modules that the tests of `slicewise/wasm` load, assembled from text.
import binaryen from 'binaryen';

const { Features } = binaryen;
const WITHOUT_GC =
  Features.All & ~Features.GC & ~Features.CustomDescriptors & ~Features.CompactImports;

export function assemble(text, features = WITHOUT_GC) {
  const module = binaryen.parseText(text);
  module.setFeatures(features);
  binaryen.setDebugInfo(true);
  const bytes = module.emitBinary();
  module.dispose();
  return bytes;
}

/** `wait` and its like end only once JavaScript has set `released`, so they prove a pause. */
export const subject = assemble(`(module
  (import "env" "visit" (func $visit (param i32) (result i32)))
  (memory (export "memory") 1)
  (table (export "table") 2 funcref)
  (elem (i32.const 1) $markInTable)
  (global $released (export "released") (mut i32) (i32.const 0))
  (global $caught (export "caught") (mut i32) (i32.const 0))
  (tag $problem)

  ;; Neither calls anything, so only its being an entrance gives it a check.
  (func (export "mark") (i32.store (i32.const 0) (i32.const 1)))
  (func $markInTable (i32.store (i32.const 0) (i32.const 1)))

  (func (export "swap") (param i32 i64) (result i64 i32) (local.get 1) (local.get 0))
  (func $fibonacci (export "fibonacci") (param i32) (result i32)
    (if (i32.lt_u (local.get 0) (i32.const 2)) (then (return (local.get 0))))
    (i32.add (call $fibonacci (i32.sub (local.get 0) (i32.const 1)))
             (call $fibonacci (i32.sub (local.get 0) (i32.const 2)))))
  (func $sum (export "sum") (param $n i32) (result i32) (local $sum i32)
    (loop $next
      (local.set $sum (i32.add (local.get $sum) (local.get $n)))
      (br_if $next (local.tee $n (i32.sub (local.get $n) (i32.const 1)))))
    (local.get $sum))

  (func $wait (export "wait") (result i32)
    (loop $again (br_if $again (i32.eqz (global.get $released))))
    (global.get $released))
  (func $waitByTailCalls (export "waitByTailCalls") (result i32)
    (if (global.get $released) (then (return (global.get $released))))
    (return_call $waitByTailCalls))
  (func $branch (param i32)
    (if (i32.or (global.get $released) (i32.eqz (local.get 0))) (then (return)))
    (call $branch (i32.sub (local.get 0) (i32.const 1)))
    (call $branch (i32.sub (local.get 0) (i32.const 1))))
  (func (export "waitByRecursion") (result i32) (call $branch (i32.const 100)) (global.get $released))
  (func $search (param $depth i32) (local $tried i32)
    (if (i32.or (global.get $released) (i32.eqz (local.get $depth))) (then (return)))
    (loop $next
      (call $search (i32.sub (local.get $depth) (i32.const 1)))
      (br_if $next (i32.lt_u (local.tee $tried (i32.add (local.get $tried) (i32.const 1))) (i32.const 2)))))
  (func (export "waitByShortLoops") (result i32) (call $search (i32.const 100)) (global.get $released))
  (func $fail (param i32)
    (if (i32.or (global.get $released) (i32.eqz (local.get 0))) (then (throw $problem)))
    (try (do (call $fail (i32.sub (local.get 0) (i32.const 1))) (unreachable)) (catch_all))
    (call $fail (i32.sub (local.get 0) (i32.const 1)))
    (unreachable))
  (func (export "waitByThrows") (result i32)
    (try (do (call $fail (i32.const 100))) (catch_all))
    (global.get $released))

  (func $forever (export "forever") (loop (br 0)))
  (func (export "stubborn")
    (loop $again
      (try (do (call $forever)) (catch_all (global.set $caught (i32.const 1))))
      (br $again)))
  (func (export "trap") (unreachable))
  (func $overflow (export "overflow") (call $overflow) (call $overflow))
  (func (export "throw") (throw $problem))

  (func $visitUntilZero (export "visitUntilZero") (result i32) (local $visits i32)
    (loop $next
      (local.set $visits (i32.add (local.get $visits) (i32.const 1)))
      (br_if $next (call $visit (local.get $visits))))
    (local.get $visits))
  (func (export "visitAfterSum") (result i32)
    (drop (call $sum (i32.const 50000)))
    (call $visitUntilZero))
  (func (export "waitAfterTable") (result i32)
    (i32.add (call_indirect (param i32) (result i32) (i32.const 0) (i32.const 0)) (call $wait)))
  (func (export "visitThenWait") (result i32) (drop (call $visit (i32.const 1))) (call $wait))
  (func (export "visitUntilReleased")
    (loop $again (drop (call $visit (i32.const 1))) (br_if $again (i32.eqz (global.get $released)))))
  (export "visit" (func $visit)))`);

/** With 64-bit addresses and two memories, which Node 20 lacks. An operand of 3 looks like `loop`. */
export const wide = assemble(`(module
  (memory $first i64 1)
  (memory $second i64 1)
  (table $table i64 3 funcref)
  (func (export "move") (param $isFar i32) (result i32)
    (if (local.get $isFar) (then (drop (i32.load $second offset=0x1800000003 (i64.const 3)))))
    (v128.store32_lane $second offset=3 3 (table.size $table)
      (i32x4.relaxed_trunc_f32x4_s (v128.const f32x4 0 0 0 3)))
    (memory.copy $first $second (i64.const 3) (i64.const 6) (i64.const 3))
    (i32.load $first offset=3 (i64.const 0))))`);

/** With the newer form of exceptions, which Node 20 lacks. */
export const stubborn = assemble(`(module
  (global $caught (export "caught") (mut i32) (i32.const 0))
  (func (export "stubborn")
    (loop $again
      (block $handler (try_table (catch_all $handler) (loop (br 0))))
      (global.set $caught (i32.const 1))
      (br $again))))`);

/** With WasmGC and a string builtin, which Node 20 lacks. `count` casts a struct until `released`. */
export const collected = assemble(
  `(module
  (rec
    (type $node (sub (struct (field $next (ref null $node)) (field $small (mut i8)))))
    (type $leaf (sub final $node (struct (field (ref null $node)) (field (mut i8)) (field i64))))
    (type $method (func (param (ref $node)) (result i32))))
  (type $shorts (array (mut i16)))
  (import "wasm:js-string" "length" (func $length (param externref) (result i32)))
  (import "texts" "abc" (global $text externref))
  (global $released (export "released") (mut i32) (i32.const 0))
  (global $method (ref $method) (ref.func $small))
  (func $small (type $method) (struct.get_u $node $small (local.get 0)))
  (func (export "count") (result i32) (local $list (ref $node))
    (local.set $list (struct.new $leaf (ref.null none) (i32.const 3) (i64.const 3)))
    (loop $again
      (drop (block $isLeaf (result (ref $leaf))
        (drop (br_on_cast $isLeaf (ref $node) (ref $leaf) (local.get $list)))
        (unreachable)))
      (br_if $again (i32.eqz (global.get $released))))
    (i32.add (i32.add (call_ref $method (local.get $list) (global.get $method)) (call $length (global.get $text)))
      (array.len (array.new_fixed $shorts 3 (i32.const 3) (i32.const 3) (i32.const 3))))))`,
  WITHOUT_GC | Features.GC,
);
