#include "test/accuracy/Guest.h"

#include "test/accuracy/Inputs.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

#include <cstring>
#include <mutex>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace llvm;

namespace fmath::measure {

namespace {
/// One datagram, with room for doubles. The answer is `out`.
struct Request {
  Values<double> out, x, y;
  uint32_t loop;
};
} // namespace

constexpr char serverSource[] = R"(
#include <unistd.h>
typedef void Loop(void *, const void *, void *, size_t);
Loop {0};
static Loop *const loops[] = {{{0}};
static struct {{ double out[{1}], x[{1}], y[{1}]; unsigned loop; } request;
int main(void) {{
  write(0, "", 1);
  while (read(0, &request, sizeof request) > 0) {{
    loops[request.loop](request.out, request.x, request.y, {1});
    write(0, request.out, sizeof request.out);
  }
}
)";

namespace {

class Guest {
public:
  Guest(Build &build, const Isa &isa, std::string program) : qemu(isa.qemu) {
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

  void run(uint32_t loop, size_t bytes, void *out, const void *x,
           const void *y) {
    std::scoped_lock lock(turn);
    std::memcpy(&request.out, out, bytes);
    std::memcpy(&request.x, x, bytes);
    std::memcpy(&request.y, y, bytes);
    request.loop = loop;
    if (send(channel, &request, sizeof request, MSG_NOSIGNAL) < 0 ||
        read(channel, out, bytes) != static_cast<ssize_t>(bytes))
      report_fatal_error(Twine("the loops crashed under ") + qemu,
                         /*gen_crash_diag=*/false);
  }

private:
  std::string qemu;
  Request request = {};
  int channel = -1;
  pid_t process = 0;
  std::mutex turn;
};

} // namespace

void startGuest(Build &build, const Isa &isa, const std::string &object,
                ArrayRef<Export> exports) {
  std::string symbols =
      join(map_range(exports, std::mem_fn(&Export::symbol)), ", ");
  std::string server =
      build.write("server.c", formatv(serverSource, symbols, blockSize).str());
  std::string program =
      build.make("server", Command{llvmTool("clang"), "-static", "-fuse-ld=lld",
                                   server, object} +
                               isa.flags);
  if (build.failed())
    return;

  auto guest = std::make_shared<Guest>(build, isa, program);
  for (uint32_t index = 0; index < exports.size(); ++index)
    exports[index].loop = [=, bytes = blockSize * exports[index].format.bytes](
                              void *out, const void *x, void *y, size_t) {
      guest->run(index, bytes, out, x, y);
    };
}

} // namespace fmath::measure
