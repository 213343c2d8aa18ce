#define DOCTEST_CONFIG_IMPLEMENT
#include <doctest/doctest.h>

#include <cstdlib>

int main(int argc, char** argv) {
  setenv("RC_PARAMS", "seed=1",
         0);  // RapidCheck draws the same cases each time, unless told not to.
  return doctest::Context(argc, argv).run();
}
