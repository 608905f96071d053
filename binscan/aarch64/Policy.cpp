//===- Policy.cpp - Which instructions each party may use at all ----------===//
//
// MC decodes every system register and operation, named or not, so the system
// group has allow-lists of its own, for the host as well.
//
//===----------------------------------------------------------------------===//

#include "Policy.h"

#include "Encoding.h"

#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace hive::scan::aarch64 {

/// Bits 20 to 5 of mrs, msr and sys.
static constexpr unsigned operand(unsigned Op0, unsigned Op1, unsigned CRn,
                                  unsigned CRm, unsigned Op2) {
  return Op0 << 14 | Op1 << 11 | CRn << 7 | CRm << 3 | Op2;
}

namespace {
enum SystemOperand : unsigned {
  CNTFRQ = operand(3, 3, 14, 0, 0),
  CNTVCT = operand(3, 3, 14, 0, 2),
  CTR = operand(3, 3, 0, 0, 1),
  DCZID = operand(3, 3, 0, 0, 7),
  DIT = operand(3, 3, 4, 2, 5),
  FPCR = operand(3, 3, 4, 4, 0),
  FPMR = operand(3, 3, 4, 4, 2),
  FPSR = operand(3, 3, 4, 4, 1),
  NZCV = operand(3, 3, 4, 2, 0),
  POR = operand(3, 3, 10, 2, 4),
  RNDR = operand(3, 3, 2, 4, 0),
  RNDRRS = operand(3, 3, 2, 4, 1),
  SSBS = operand(3, 3, 4, 2, 6),
  SVCR = operand(3, 3, 4, 2, 2),
  TCO = operand(3, 3, 4, 2, 7),
  TPIDR = operand(3, 3, 13, 0, 2),
  TPIDR2 = operand(3, 3, 13, 0, 5),
  TPIDRRO = operand(3, 3, 13, 0, 3),

  DC_CIVAC = operand(1, 3, 7, 14, 1),
  DC_CVAC = operand(1, 3, 7, 10, 1),
  DC_CVADP = operand(1, 3, 7, 13, 1),
  DC_CVAP = operand(1, 3, 7, 12, 1),
  DC_CVAU = operand(1, 3, 7, 11, 1),
  DC_ZVA = operand(1, 3, 7, 4, 1),
  IC_IVAU = operand(1, 3, 7, 5, 1),
};

enum Hint : unsigned {
  NOP = 0,
  YIELD = 1,
  WFE = 2,
  WFI = 3,
  SEV = 4,
  SEVL = 5,
  DGH = 6,
  ESB = 16,
  CSDB = 20,
  CLRBHB = 22,
  BTI = 32,
  BTI_C = 34,
  BTI_J = 36,
  BTI_JC = 38,
};

struct Refusal {
  Pattern Matches;
  const char *Reason;
};
} // namespace

constexpr Pattern IsSvc{0xffe0001f, 0xd4000001};
constexpr Pattern IsBrk{0xffe0001f, 0xd4200000};
constexpr Pattern IsHlt{0xffe0001f, 0xd4400000};
constexpr Pattern IsHint{0xfffff01f, 0xd503201f};
constexpr Pattern IsBarrier{0xfffff01f, 0xd503301f};
constexpr Pattern IsTimedWait{0xffffffc0, 0xd5031000};
constexpr Pattern IsSys{0xfff80000, 0xd5080000};
constexpr Pattern IsMsr{0xfff00000, 0xd5100000};
constexpr Pattern IsMrs{0xfff00000, 0xd5300000};
constexpr Pattern IsLdg{0xffe00c00, 0xd9600000};

constexpr Pattern HarmlessToState[] = {
    {0xffffffff, 0xd500401f}, // cfinv
    {0xffffffff, 0xd500403f}, // xaflag
    {0xffffffff, 0xd500405f}, // axflag
    {0xfffffeff, 0xd503405f}, // msr dit, #imm
    {0xfffff0ff, 0xd503305f}, // clrex
    {0xfffff0df, 0xd503309f}, // dsb, dmb
    {0xfffff0ff, 0xd50330df}, // isb
    {0xffffffff, 0xd50330ff}, // sb
};
constexpr Pattern IsSetSSBS{0xfffffeff, 0xd503403f};
constexpr Pattern IsSetSVCR{0xfffff8ff, 0xd503407f};

constexpr char WritesTags[] = "writes memory tags";
constexpr char DisablesChecks[] = "can turn tag checks off";
constexpr char StoresUnchecked[] = "stores without a tag check";

constexpr Refusal Forbidden[] = {
    {{0xff200000, 0xd9200000}, WritesTags}, // stg, stzg, st2g, stz2g, stgm
    {{0xffc00000, 0x68800000}, WritesTags}, // stgp, post-indexed
    {{0xff400000, 0x69000000}, WritesTags}, // stgp, offset or pre-indexed
    {{0xffffffe0, 0xd50b7460}, WritesTags}, // dc gva
    {{0xffffffe0, 0xd50b7480}, WritesTags}, // dc gzva
    {{0xffffffa0, 0xd50b74a0}, WritesTags}, // dc zgbva, dc gbva
    {{0x3fe00c00, 0x1dc00400}, WritesTags}, // setg*
    {{0x3fff0c00, 0x1ddf0000}, WritesTags}, // setgo*
    {{0xfffff0ff, 0xd503409f}, DisablesChecks},
    {{0xffffffe0, IsMsr.Value | TCO << 5}, DisablesChecks},
    {{0xffffffe0, IsMsr.Value | POR << 5}, "changes permission overlays"},
    {{0xffffec00, 0xd91f0c00}, StoresUnchecked}, // gcsstr, gcssttr
    {{0xffffffa0, 0xd50b7700}, StoresUnchecked}, // gcspushm, gcsss1
    {{0xffffffe0, 0xd52b7760}, StoresUnchecked}, // gcsss2
};

constexpr Refusal Explanations[] = {
    {IsSVE, "SVE is not allowed in masked code"},
    {IsSME, "SME is not allowed in masked code"},
    {{0x3b200c00, 0x19000400}, "MOPS is not allowed in masked code"},
    {{0xffff0000, 0xdac10000}, "pointer authentication is not allowed here"},
    {{0xff200400, 0xf8200400}, "pointer authentication is not allowed here"},
};

static bool hasOperand(uint32_t Word, std::initializer_list<unsigned> Set) {
  return is_contained(Set, field(Word, 5, 16));
}

static bool cleansCache(uint32_t Word) {
  return IsSys(Word) && hasOperand(Word, {DC_CIVAC, DC_CVAC, DC_CVADP, DC_CVAP,
                                          DC_CVAU, IC_IVAU});
}

static bool isHarmless(uint32_t Word) {
  if (IsHint(Word))
    return is_contained<unsigned>({NOP, YIELD, WFE, WFI, SEV, SEVL, DGH, ESB,
                                   CSDB, CLRBHB, BTI, BTI_C, BTI_J, BTI_JC},
                                  field(Word, 5, 7));
  if (IsMsr(Word))
    return hasOperand(Word, {NZCV, FPCR, FPSR, DIT});
  if (IsMrs(Word))
    return hasOperand(Word, {NZCV, FPCR, FPSR, DIT, TPIDR, TPIDRRO, CTR, DCZID,
                             CNTFRQ, CNTVCT, RNDR, RNDRRS});
  return IsBrk(Word) ||
         any_of(HarmlessToState, [&](Pattern Is) { return Is(Word); });
}

static bool isAllowedInMaskedHost(uint32_t Word) {
  return isHarmless(Word) || IsSvc(Word) || IsHint(Word) || IsMrs(Word) ||
         cleansCache(Word) || (IsMsr(Word) && hasOperand(Word, {TPIDR}));
}

static bool isAllowedInHost(uint32_t Word) {
  return isAllowedInMaskedHost(Word) || IsHlt(Word) || IsBarrier(Word) ||
         IsTimedWait(Word) || IsSetSSBS(Word) || IsSetSVCR(Word) ||
         (IsSys(Word) && hasOperand(Word, {DC_ZVA})) ||
         (IsMsr(Word) && hasOperand(Word, {FPMR, SSBS, SVCR, TPIDR2}));
}

const char *refuseEverywhere(uint32_t Word) {
  for (const Refusal &R : Forbidden)
    if (R.Matches(Word) && !IsLdg(Word))
      return R.Reason;
  if (IsSystem(Word) && !isAllowedInHost(Word))
    return "this system instruction is not known to be harmless";
  return nullptr;
}

const char *refuseSystemInDomain(uint32_t Word) {
  if (isHarmless(Word))
    return nullptr;
  if (IsSvc(Word))
    return "a domain may not make system calls";
  if (IsSys(Word))
    return "a domain may not use cache maintenance";
  if (IsHint(Word))
    return "a domain may not use this hint, which could change a register";
  if (IsMsr(Word) || IsMrs(Word))
    return "a domain may not use this system register";
  return "a domain may not use this system instruction";
}

const char *refuseSystemInMaskedHost(uint32_t Word) {
  return isAllowedInMaskedHost(Word)
             ? nullptr
             : "a masked host may not use this system instruction";
}

const char *explainRefusal(uint32_t Word) {
  for (const Refusal &R : Explanations)
    if (R.Matches(Word))
      return R.Reason;
  return "not on the allow-list for masked code, or unpredictable";
}

} // namespace hive::scan::aarch64
