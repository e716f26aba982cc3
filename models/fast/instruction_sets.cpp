#include <hwy/targets.h>

#include "weft/fast/kernel.h"

namespace weft::fast {

// CMakeLists.txt compiles kernel.cpp once for each of these.
extern const InstructionSet portable;
#ifdef WEFT_X86_KERNELS
extern const InstructionSet avx512;
extern const InstructionSet avx2;
extern const InstructionSet sse4;
#endif

std::vector<const InstructionSet*> usable_instruction_sets() {
  std::vector<const InstructionSet*> usable;
#ifdef WEFT_X86_KERNELS
  for (const InstructionSet* set : {&avx512, &avx2, &sse4}) {
    if ((hwy::SupportedTargets() & set->highway_target) != 0) usable.push_back(set);
  }
#endif
  usable.push_back(&portable);
  return usable;
}

}  // namespace weft::fast
