// fmathc's own options, for --help and for the man page.
R"(
  -fmath-ulp=<N>[:<function>,...]
                          Replace libm calls, or only those named, by inline
                          code within N ULP (N >= 1). 'off' forbids it
  -fmath-reproducible     The same bits on every target and at every -O level.
                          Within 1 ULP, unless another bound is given
  -fno-math-reproducible  Undo -fmath-reproducible
  -fmath-remarks[=missed|all]
                          Say what was replaced; or what was missed; or both.
                          The same as -Rpass=fmath and -Rpass-missed=fmath
  --summarize-remarks[=<N>] <folder>...
                          Read a build's optimization records, and print the
                          totals and the N misses that matter most
  --emit=c                Write the source with its math inline, as portable C
  --emit=c -p <build-dir> -o <dir>
                          The same for the files of compile_commands.json
  --emit=mlir             Print the MLIR before fmathc's passes
  --emit=mlir-opt         Print the MLIR after them
)"
