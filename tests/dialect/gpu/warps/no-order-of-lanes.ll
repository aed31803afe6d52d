; Which lanes are in step depends on where they entered this loop, and LLVM does not say.
; refuse: cannot be made uniform
target triple = "amdgcn-amd-amdhsa"

declare i32 @llvm.amdgcn.workitem.id.x()
declare i32 @llvm.amdgcn.readfirstlane.i32(i32)

define amdgpu_kernel void @k(ptr addrspace(1) %out, i1 %again) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %is.odd = trunc i32 %id to i1
  br i1 %is.odd, label %first, label %second
first:
  %lowest = call i32 @llvm.amdgcn.readfirstlane.i32(i32 %id)
  store i32 %lowest, ptr addrspace(1) %out
  br label %second
second:
  br i1 %again, label %first, label %end
end:
  ret void
}
