// Linked into the sanitized fmathc. In the environment, these would also reach
// the programs that the tests compile. An abort is never taken for the error
// that a test expects.

// NOLINTBEGIN(*-identifier*): the sanitizers' names

// LLVM's libraries are not instrumented, and would not unpoison what the
// allocators in its headers poison.
const char *__asan_default_options(void) {
  return "allow_user_poisoning=0:abort_on_error=1";
}

const char *__ubsan_default_options(void) {
  return "print_stacktrace=1:abort_on_error=1";
}

// NOLINTEND(*-identifier*)
