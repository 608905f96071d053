"""Prints a program with 14 domains that all call one another, one with 300 entries."""

names = [f"d{index}" for index in range(13)] + ["a_domain_with_a_long_name_" * 4]
print("#include <hive.h>")
for name in names:
    print(f"PRI_ENTRY({name}) int enter_{name}(int n);")
for name in names:
    calls = " + ".join(f"enter_{other}(n - 1)" for other in names if other != name)
    print(f"int enter_{name}(int n) {{ return n ? {calls} : 0; }}")
for index in range(300):
    print(f"PRI_ENTRY(d0) void entry_{index}_{'x' * (index % 23)}(void) {{}}")
print(f"PRI_ENTRY(d1) void café_{'y' * 200}(void) {{}}")
print("int main(void) { return enter_d0(1); }")
