//===- Mutator.cpp - Changes an ELF file without moving its parts ---------===//
//
// Inserting a byte would leave every later offset wrong, and most of a small
// program is padding. So most changes are to a few bytes that are in use.
//
//===----------------------------------------------------------------------===//

#include <cstdint>
#include <cstring>

extern "C" size_t LLVMFuzzerMutate(uint8_t *Data, size_t Size, size_t MaxSize);

// Its own branches would count as coverage.
extern "C"
    __attribute__((no_sanitize("coverage", "address", "undefined"))) size_t
    LLVMFuzzerCustomMutator(uint8_t *Data, size_t Size, size_t MaxSize,
                            unsigned Seed) {
  constexpr size_t Piece = 32, Tries = 4096;
  constexpr uint8_t Padding[Piece] = {};
  const bool IsELF = Size >= Piece && std::memcmp(Data, "\177ELF", 4) == 0;
  if (!IsELF || Seed % 64 == 0)
    return LLVMFuzzerMutate(Data, Size, MaxSize);

  uint8_t *Chosen = Data;
  uint64_t State = Seed;
  for (size_t Try = 0; Try != Tries; ++Try) {
    // Knuth's linear congruential generator.
    State = State * 6364136223846793005 + 1442695040888963407;
    Chosen = Data + (State >> 33) % (Size / Piece) * Piece;
    if (std::memcmp(Chosen, Padding, Piece) != 0)
      break;
  }
  LLVMFuzzerMutate(Chosen, Piece, Piece);
  return Size;
}
