#include "weft/tb/verilator/process.h"

#include <fmt/format.h>

#include <boost/process/args.hpp>
#include <boost/process/child.hpp>
#include <boost/process/exe.hpp>
#include <boost/process/io.hpp>
#include <boost/process/search_path.hpp>
#include <boost/process/start_dir.hpp>
#include <iterator>

#include "weft/base/errors.h"

namespace weft {

namespace bp = boost::process;

std::filesystem::path find_program(const std::string& name, const std::string& debian_package) {
  const std::string found = bp::search_path(name).string();
  if (found.empty()) {
    throw InputError(
        fmt::format("{} is not on the PATH; install the package {}", name, debian_package));
  }
  return std::filesystem::absolute(found);
}

ProcessResult run_process(const std::filesystem::path& program,
                          const std::vector<std::string>& arguments,
                          const std::filesystem::path& folder) {
  bp::ipstream output;
  bp::child child{bp::exe = program.string(), bp::args = arguments, bp::start_dir = folder.string(),
                  (bp::std_out & bp::std_err) > output};
  std::string text{std::istreambuf_iterator<char>{output}, {}};
  child.wait();
  return {child.exit_code(), std::move(text)};
}

}  // namespace weft
