//===- JSON.cpp - The report for other programs ---------------------------===//
//
// docs/scanner.md gives the shape. What is unknown is null, never empty.
//
//===----------------------------------------------------------------------===//

#include "Report.h"

#include "llvm/Support/JSON.h"

using namespace llvm;

namespace hive::report {

/// Adding a key does not change it.
static constexpr int Version = 1;

static json::Value describe(Sizes S) {
  return json::Object{{"code", S.Code}, {"data", S.Data}};
}

template <typename Map>
static json::Value describeEach(const Map &Numbers, StringLiteral Key) {
  json::Array Rows;
  for (const auto &[Name, Number] : Numbers)
    Rows.push_back(json::Object{{"name", Name}, {Key, Number}});
  return Rows;
}

static json::Object describe(const std::string &Name, const Callee &C) {
  return json::Object{
      {"name", Name}, {"sites", C.Sites}, {"callers", json::Array(C.Callers)}};
}

static void printDomain(json::OStream &J, const DomainReport &D, Detail Level) {
  auto Add = [&](StringRef Key, Detail Needed, const json::Value &Value) {
    J.attribute(Key, Level >= Needed ? Value : nullptr);
  };
  json::Array Out, Across;
  for (const auto &[Name, Calls] : D.CallsOut)
    Out.push_back(describe(Name, Calls));
  for (const auto &[Other, Entries] : D.CallsAcross)
    for (const auto &[Name, Calls] : Entries) {
      json::Object Row = describe(Name, Calls);
      Row["domain"] = Other;
      Across.push_back(std::move(Row));
    }

  J.attribute("name", D.Name);
  J.attribute("instances", D.HasInstances);
  if (D.IsSandbox)
    J.attribute("sandbox", true);
  J.attribute("mapped", describe(D.Mapped));
  J.attribute("thread_locals", D.ThreadLocals);
  J.attribute("doors", D.Doors);
  Add("own", Detail::Symbols, describe(D.Own));
  Add("libc", Detail::Symbols, describe(D.Libc));
  Add("entries", Detail::Symbols, describeEach(D.Entries, "size"));
  Add("calls_out", Detail::Calls, std::move(Out));
  Add("calls_across", Detail::Calls, std::move(Across));
  Add("indirect_calls", Detail::Calls, describeEach(D.IndirectCalls, "sites"));
  Add("pointers_out", Detail::Calls, json::Array(D.PointersOut));
  Add("helpers", Detail::Calls, describeEach(D.Helpers, "size"));
  Add("trusted_leaves", Detail::Calls, json::Array(D.Leaves));
  Add("libc_calls_out", Detail::Symbols, json::Array(D.LibcCallsOut));
}

void printJSON(raw_ostream &OS, const Report &R) {
  json::OStream J(OS, /*IndentSize=*/2);
  J.object([&] {
    const std::string Lack = R.describeLack();
    J.attribute("version", Version);
    J.attribute("program", R.Path);
    J.attribute("machine", R.Machine);
    J.attribute("accepted", R.Accepted);
    J.attribute("kernel", R.Kernel.empty() ? json::Value(nullptr) : R.Kernel);
    J.attribute("untyped_calls", R.AcceptsAnyTarget);
    J.attribute("incomplete", Lack.empty() ? json::Value(nullptr) : Lack);
    J.attribute("host_code", R.HostCode);
    J.attribute("trusted_code", R.TrustedCode);
    J.attributeArray("domains", [&] {
      for (const DomainReport &D : R.Domains)
        J.object([&] { printDomain(J, D, R.Level); });
    });
  });
  OS << '\n';
}

} // namespace hive::report
