; test: infer
@_ZTVN3geo3BoxE = external constant { [3 x ptr] }

; int geo::Box::scale(const geo::Size &, float *, void *, geo::Box **) const
define i32 @_ZNK3geo3Box5scaleERKNS_4SizeEPfPvPPS0_(
    ptr dereferenceable(24) %this, ; pointee: %this %"struct.geo::Box" (unanimous)
    ptr dereferenceable(8) %size, ; pointee: %size %"struct.geo::Size"
    ptr %out, ; pointee: %out float
    ptr %context, ; pointee: %context i8
    ptr %others) { ; pointee: %others %"struct.geo::Box"*
  %at.id = getelementptr i8, ptr %this, i64 8
  %id = load i32, ptr %at.id
  store i32 %id, ptr %context
  ret i32 %id
}

define void @construct(ptr %memory) { ; pointee: %memory %"struct.geo::Box"
  store ptr getelementptr (i8, ptr @_ZTVN3geo3BoxE, i64 16), ptr %memory
  ret void
}

; This is `core::ptr::drop_in_place<geo::Mesh>`.
define void @"_ZN4core3ptr30drop_in_place$LT$geo..Mesh$GT$17h0123456789abcdefE"(ptr dereferenceable(32) %mesh) { ; pointee: %mesh %"struct.geo::Mesh"
  ret void
}
