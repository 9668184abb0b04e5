#include "test/accuracy/Guest.h"

#include "test/accuracy/Inputs.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

#include <mutex>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace llvm;

namespace fmath::measure {

/// Each request is one datagram: the three arrays and the number of a loop.
constexpr char serverSource[] = R"(
#include <unistd.h>
typedef void Loop(void *, const void *, void *, size_t);
Loop {0};
static Loop *const loops[] = {{{0}};
static _Alignas(64) struct {{ char out[{1}], x[{1}], y[{1}], loop; } request;
int main(void) {{
  write(0, "", 1);
  while (read(0, &request, sizeof request) == sizeof request) {{
    loops[(int)request.loop](request.out, request.x, request.y, {2});
    write(0, request.out, sizeof request.out);
  }
}
)";

namespace {

class Guest {
public:
  Guest(Build &build, const Isa &isa, std::string program, size_t arrayBytes)
      : qemu(isa.qemu), arrayBytes(arrayBytes) {
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) != 0) {
      build.fail("cannot make a channel to " + qemu);
      return;
    }
    channel = ends[0];
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDIN_FILENO);
    char *arguments[] = {qemu.data(), program.data(), nullptr};
    posix_spawnp(&process, qemu.c_str(), &actions, nullptr, arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    // Until it greets, its file must stay.
    if (char greeting; read(channel, &greeting, 1) != 1)
      build.fail("the loops do not start under " + qemu);
  }
  Guest(const Guest &) = delete;
  Guest &operator=(const Guest &) = delete;

  ~Guest() {
    close(channel);
    if (process != 0)
      waitpid(process, nullptr, 0);
  }

  void run(char loop, void *out, const void *x, const void *y) {
    std::string request;
    for (const void *array : {static_cast<const void *>(out), x, y})
      request.append(static_cast<const char *>(array), arrayBytes);
    request += loop;
    std::scoped_lock lock(turn);
    if (send(channel, request.data(), request.size(), MSG_NOSIGNAL) < 0 ||
        read(channel, out, arrayBytes) != static_cast<ssize_t>(arrayBytes))
      report_fatal_error(Twine("the loops crashed under ") + qemu,
                         /*gen_crash_diag=*/false);
  }

private:
  std::string qemu;
  size_t arrayBytes;
  int channel = -1;
  pid_t process = 0;
  std::mutex turn;
};

} // namespace

std::vector<AnyLoop> startGuest(Build &build, const Isa &isa,
                                const std::string &object,
                                ArrayRef<Shape> shapes, const Format &format) {
  size_t arrayBytes = blockSize * format.bytes;
  auto symbols =
      map_range(shapes, [](Shape shape) { return StringRef(shape.symbol); });
  std::string server = build.write(
      "server.c",
      formatv(serverSource, join(symbols, ", "), arrayBytes, blockSize).str());
  std::string program =
      build.make("server", Command{llvmTool("clang"), "-static", "-fuse-ld=lld",
                                   server, object} +
                               isa.flags);
  if (build.failed())
    return {};

  auto guest = std::make_shared<Guest>(build, isa, program, arrayBytes);
  std::vector<AnyLoop> loops;
  for (size_t index = 0; index < shapes.size(); ++index)
    loops.emplace_back([=](void *out, const void *x, void *y, size_t n) {
      assert(n == blockSize);
      guest->run(static_cast<char>(index), out, x, y);
    });
  return loops;
}

} // namespace fmath::measure
