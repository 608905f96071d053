; This holds even for IR that the front end did not see.
; RUN: not %opt -passes=hive-check %s 2>&1 | FileCheck %s

; CHECK: 'key' is private to domain '1', but 'peek' uses it from the host
@key = global i32 0 "hive-domain"="1" "hive-role"="var"
define i32 @peek() {
  %v = load i32, ptr @key
  ret i32 %v
}
!hive.settings = !{!0}
!0 = !{!"tuned", !"", !"", !""}
