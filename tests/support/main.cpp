#define CATCH_CONFIG_RUNNER
#include <cstdlib>
#include <systemc>

#include "support/catch.h"

int sc_main(int argc, char* argv[]) {
  sc_core::sc_report_handler::set_actions(sc_core::SC_WARNING, sc_core::SC_THROW);
  return Catch::Session().run(argc, argv);
}

int main(int argc, char* argv[]) {
  setenv("SC_COPYRIGHT_MESSAGE", "DISABLE", /*overwrite=*/1);
  setenv("WEFT_CACHE", WEFT_TEST_CACHE, /*overwrite=*/1);
  return sc_core::sc_elab_and_sim(argc, argv);
}
