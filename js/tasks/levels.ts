/**
 * The priorities as numbers. Unlike a union, an enum refuses the literal 10 and still takes a
 * `number`, such as `unstable_getCurrentPriorityLevel()` gives. JSDoc cannot declare one.
 */
export declare enum Level {
  Immediate = 1,
  UserBlocking = 2,
  Normal = 3,
  Low = 4,
  Idle = 5,
}
