; The arithmetic of rules for the compiler. operations.py is the reference.
; The C library is reached under names of our own, so that LLVM calls for nothing else from it.

declare double @llvm.fabs.f64(double)
declare double @llvm.sqrt.f64(double)
declare double @libm.rint(double)
declare double @libm.floor(double)
declare double @libm.ceil(double)
declare double @libm.trunc(double)
declare double @libm.exp(double)
declare double @libm.log(double)
declare double @libm.sin(double)
declare double @libm.cos(double)
declare double @libm.asin(double)
declare double @libm.acos(double)
declare double @libm.fmod(double, double)
declare double @libm.pow(double, double)
declare double @libm.atan2(double, double)

define internal i1 @within(double %a, double %limit) {
  %size = call double @llvm.fabs.f64(double %a)
  %r = fcmp olt double %size, %limit
  ret i1 %r
}

define internal i1 @finite(double %a) {
  %r = call i1 @within(double %a, double 0x7FF0000000000000)
  ret i1 %r
}

define internal double @guard(double %a) {
  %finite = call i1 @finite(double %a)
  %unsigned_zero = fadd double %a, 0.0
  %r = select i1 %finite, double %unsigned_zero, double 0.0
  ret double %r
}

define internal i32 @int32(double %a) {
start:
  %small = call i1 @within(double %a, double 1.0e18)
  br i1 %small, label %convert, label %reduce
reduce:
  %rest = call double @libm.fmod(double %a, double 4294967296.0)
  %reduced = call double @guard(double %rest)
  br label %convert
convert:
  %number = phi double [%a, %start], [%reduced, %reduce]
  %whole = fptosi double %number to i64
  %r = trunc i64 %whole to i32
  ret i32 %r
}

; Whether C's remainder of a division by b has the other sign from Python's.
define internal i1 @overshoots(double %rest, double %b) {
  %rest_below = fcmp olt double %rest, 0.0
  %b_below = fcmp olt double %b, 0.0
  %differ = xor i1 %rest_below, %b_below
  %some = fcmp une double %rest, 0.0
  %r = and i1 %differ, %some
  ret i1 %r
}

define internal double @"%"(double %a, double %b) {
  %rest = call double @libm.fmod(double %a, double %b)
  %over = call i1 @overshoots(double %rest, double %b)
  %turned = fadd double %rest, %b
  %result = select i1 %over, double %turned, double %rest
  %r = call double @guard(double %result)
  ret double %r
}

define internal double @"//"(double %a, double %b) {
  %rest = call double @libm.fmod(double %a, double %b)
  %over = call i1 @overshoots(double %rest, double %b)
  %multiple = fsub double %a, %rest
  %towards_zero = fdiv double %multiple, %b
  %step = uitofp i1 %over to double
  %quotient = fsub double %towards_zero, %step
  %floor = call double @libm.floor(double %quotient)
  %error = fsub double %quotient, %floor
  %short = fcmp ogt double %error, 0.5
  %mend = uitofp i1 %short to double
  %result = fadd double %floor, %mend
  %r = call double @guard(double %result)
  ret double %r
}

define internal double @min(double %a, double %b) {
  %less = fcmp olt double %b, %a
  %r = select i1 %less, double %b, double %a
  ret double %r
}

define internal double @max(double %a, double %b) {
  %more = fcmp ogt double %b, %a
  %r = select i1 %more, double %b, double %a
  ret double %r
}

define internal double @store.f32(double %new, double %old) {
  %sound = call i1 @within(double %new, double 1.0e9)
  %r = select i1 %sound, double %new, double %old
  ret double %r
}

define internal double @store.i32(double %new, double %old) {
  %finite = call i1 @finite(double %new)
  %whole = call i32 @int32(double %new)
  %wrapped = sitofp i32 %whole to double
  %r = select i1 %finite, double %wrapped, double %old
  ret double %r
}

define internal double @store.u8(double %new, double %old) {
  %finite = call i1 @finite(double %new)
  %whole = call i32 @int32(double %new)
  %byte = trunc i32 %whole to i8
  %wrapped = uitofp i8 %byte to double
  %r = select i1 %finite, double %wrapped, double %old
  ret double %r
}

; An index into a table goes round.
define internal i64 @index(double %a, i64 %length) {
  %whole = call i32 @int32(double %a)
  %wide = sext i32 %whole to i64
  %rest = srem i64 %wide, %length
  %below = icmp slt i64 %rest, 0
  %turned = add i64 %rest, %length
  %r = select i1 %below, i64 %turned, i64 %rest
  ret i64 %r
}
