; These hold even for IR that the front end did not see.
; RUN: split-file %s %t
; RUN: not %opt -passes=hive-check %t/thread-local.ll 2>&1 | FileCheck %s --check-prefix=TLS
; RUN: not %opt -passes=hive-check %t/foreign.ll 2>&1 | FileCheck %s --check-prefix=FOREIGN

; TLS: error: a.c:3:1: the thread-local variable 'key' cannot be private to domain '1'
; FOREIGN: 'key' is private to domain '1', but 'peek' uses it from the host

;--- thread-local.ll
@key = thread_local global i32 0 "hive-domain"="1" "hive-role"="var" "hive-at"="a.c:3:1"
!hive.settings = !{!0}
!0 = !{!"tuned", !"", !"", !""}

;--- foreign.ll
@key = global i32 0 "hive-domain"="1" "hive-role"="var"
define i32 @peek() {
  %v = load i32, ptr @key
  ret i32 %v
}
!hive.settings = !{!0}
!0 = !{!"tuned", !"", !"", !""}
