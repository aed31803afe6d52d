; A tiled transpose from Numba.
; /*!
; [test]
; kernel_name: _ZN8__main__9transposeB2v1B92cw51cXTLSUwv1sDUaKthrqNgqqmjgOR3W3CwAkMXLaJtQYkOIgxJU0gCqOkEJoHkbttqdVhoqlspQGNFHSgJ5BnXagIAE5ArrayIfLi2E1C7mutable7alignedE5ArrayIfLi2E1C7mutable7alignedE5ArrayIfLi1E1C7mutable7alignedE
; dimensions: 2
; global_size: 8 8 0
; local_size: 4 4 0
; arg_in: 0 buffer uint[1] 0
; arg_in: 1 buffer uint[1] 0
; arg_in: 2 long 35
; arg_in: 3 long 4
; arg_in: 4 buffer float[35] 1 64 49 49 9 0 100 64 9 9 81 25 121 121 4 0 0 4 36 1 100 100 64 64 100 4 25 1 64 64 81 4 36 9 9
; arg_in: 5 long 5
; arg_in: 6 long 7
; arg_in: 7 long 28
; arg_in: 8 long 4
; arg_in: 9 buffer uint[1] 0
; arg_in: 10 buffer uint[1] 0
; arg_in: 11 long 35
; arg_in: 12 long 4
; arg_out: 13 buffer float[35] 1 8 2 10 8 8 3 0 8 8 7 3 0 8 9 7 9 2 10 2 3 5 6 2 6 0 11 1 5 3 10 11 10 1 3 tolerance 3 ulp
; arg_in: 14 long 7
; arg_in: 15 long 5
; arg_in: 16 long 20
; arg_in: 17 long 4
; arg_in: 18 buffer uint[1] 0
; arg_in: 19 buffer uint[1] 0
; arg_in: 20 long 1
; arg_in: 21 long 4
; arg_in: 22 buffer float[1] 0
; arg_out: 22 buffer float[1] 1472
; arg_in: 23 long 1
; arg_in: 24 long 4
; !*/

target triple = "nvptx64-nvidia-cuda"
target datalayout = "e-p:64:64:64-i1:8:8-i8:8:8-i16:16:16-i32:32:32-i64:64:64-i128:128:128-f32:32:32-f64:64:64-v16:16:16-v32:32:32-v64:64:64-v128:128:128-n16:32:64"

@"_ZN08NumbaEnv8__main__9transposeB2v1B92cw51cXTLSUwv1sDUaKthrqNgqqmjgOR3W3CwAkMXLaJtQYkOIgxJU0gCqOkEJoHkbttqdVhoqlspQGNFHSgJ5BnXagIAE5ArrayIfLi2E1C7mutable7alignedE5ArrayIfLi2E1C7mutable7alignedE5ArrayIfLi1E1C7mutable7alignedE" = common global i8* null
define void @"_ZN8__main__9transposeB2v1B92cw51cXTLSUwv1sDUaKthrqNgqqmjgOR3W3CwAkMXLaJtQYkOIgxJU0gCqOkEJoHkbttqdVhoqlspQGNFHSgJ5BnXagIAE5ArrayIfLi2E1C7mutable7alignedE5ArrayIfLi2E1C7mutable7alignedE5ArrayIfLi1E1C7mutable7alignedE"(i8* %"source.0", i8* %"source.1", i64 %"source.2", i64 %"source.3", float* %"source.4", i64 %"source.5.0", i64 %"source.5.1", i64 %"source.6.0", i64 %"source.6.1", i8* %"result.0", i8* %"result.1", i64 %"result.2", i64 %"result.3", float* %"result.4", i64 %"result.5.0", i64 %"result.5.1", i64 %"result.6.0", i64 %"result.6.1", i8* %"total.0", i8* %"total.1", i64 %"total.2", i64 %"total.3", float* %"total.4", i64 %"total.5.0", i64 %"total.6.0")
{
entry:
  %"inserted.meminfo" = insertvalue {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]} undef, i8* %"source.0", 0
  %"inserted.parent" = insertvalue {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]} %"inserted.meminfo", i8* %"source.1", 1
  %"inserted.nitems" = insertvalue {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]} %"inserted.parent", i64 %"source.2", 2
  %"inserted.itemsize" = insertvalue {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]} %"inserted.nitems", i64 %"source.3", 3
  %"inserted.data" = insertvalue {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]} %"inserted.itemsize", float* %"source.4", 4
  %".28" = insertvalue [2 x i64] undef, i64 %"source.5.0", 0
  %".29" = insertvalue [2 x i64] %".28", i64 %"source.5.1", 1
  %"inserted.shape" = insertvalue {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]} %"inserted.data", [2 x i64] %".29", 5
  %".30" = insertvalue [2 x i64] undef, i64 %"source.6.0", 0
  %".31" = insertvalue [2 x i64] %".30", i64 %"source.6.1", 1
  %"inserted.strides" = insertvalue {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]} %"inserted.shape", [2 x i64] %".31", 6
  %"inserted.meminfo.1" = insertvalue {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]} undef, i8* %"result.0", 0
  %"inserted.parent.1" = insertvalue {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]} %"inserted.meminfo.1", i8* %"result.1", 1
  %"inserted.nitems.1" = insertvalue {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]} %"inserted.parent.1", i64 %"result.2", 2
  %"inserted.itemsize.1" = insertvalue {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]} %"inserted.nitems.1", i64 %"result.3", 3
  %"inserted.data.1" = insertvalue {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]} %"inserted.itemsize.1", float* %"result.4", 4
  %".32" = insertvalue [2 x i64] undef, i64 %"result.5.0", 0
  %".33" = insertvalue [2 x i64] %".32", i64 %"result.5.1", 1
  %"inserted.shape.1" = insertvalue {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]} %"inserted.data.1", [2 x i64] %".33", 5
  %".34" = insertvalue [2 x i64] undef, i64 %"result.6.0", 0
  %".35" = insertvalue [2 x i64] %".34", i64 %"result.6.1", 1
  %"inserted.strides.1" = insertvalue {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]} %"inserted.shape.1", [2 x i64] %".35", 6
  %"inserted.meminfo.2" = insertvalue {i8*, i8*, i64, i64, float*, [1 x i64], [1 x i64]} undef, i8* %"total.0", 0
  %"inserted.parent.2" = insertvalue {i8*, i8*, i64, i64, float*, [1 x i64], [1 x i64]} %"inserted.meminfo.2", i8* %"total.1", 1
  %"inserted.nitems.2" = insertvalue {i8*, i8*, i64, i64, float*, [1 x i64], [1 x i64]} %"inserted.parent.2", i64 %"total.2", 2
  %"inserted.itemsize.2" = insertvalue {i8*, i8*, i64, i64, float*, [1 x i64], [1 x i64]} %"inserted.nitems.2", i64 %"total.3", 3
  %"inserted.data.2" = insertvalue {i8*, i8*, i64, i64, float*, [1 x i64], [1 x i64]} %"inserted.itemsize.2", float* %"total.4", 4
  %".36" = insertvalue [1 x i64] undef, i64 %"total.5.0", 0
  %"inserted.shape.2" = insertvalue {i8*, i8*, i64, i64, float*, [1 x i64], [1 x i64]} %"inserted.data.2", [1 x i64] %".36", 5
  %".37" = insertvalue [1 x i64] undef, i64 %"total.6.0", 0
  %"inserted.strides.2" = insertvalue {i8*, i8*, i64, i64, float*, [1 x i64], [1 x i64]} %"inserted.shape.2", [1 x i64] %".37", 6
  %"source" = alloca {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]}
  store {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]} zeroinitializer, {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]}* %"source"
  %"result" = alloca {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]}
  store {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]} zeroinitializer, {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]}* %"result"
  %"total" = alloca {i8*, i8*, i64, i64, float*, [1 x i64], [1 x i64]}
  store {i8*, i8*, i64, i64, float*, [1 x i64], [1 x i64]} zeroinitializer, {i8*, i8*, i64, i64, float*, [1 x i64], [1 x i64]}* %"total"
  %".46" = alloca {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]}
  store {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]} zeroinitializer, {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]}* %".46"
  %"tile" = alloca {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]}
  store {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]} zeroinitializer, {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]}* %"tile"
  %"x" = alloca i64
  store i64 0, i64* %"x"
  %"y" = alloca i64
  store i64 0, i64* %"y"
  %"own_y" = alloca i32
  store i32 0, i32* %"own_y"
  %"own_x" = alloca i32
  store i32 0, i32* %"own_x"
  %".126" = alloca {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]}
  store {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]} zeroinitializer, {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]}* %".126"
  %"$224pred" = alloca i1
  store i1 0, i1* %"$224pred"
  %".148" = alloca {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]}
  store {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]} zeroinitializer, {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]}* %".148"
  %"$258pred" = alloca i1
  store i1 0, i1* %"$258pred"
  %".174" = alloca {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]}
  store {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]} zeroinitializer, {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]}* %".174"
  %".235" = alloca {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]}
  store {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]} zeroinitializer, {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]}* %".235"
  %".285" = alloca {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]}
  store {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]} zeroinitializer, {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]}* %".285"
  %".335" = alloca {i8*, i8*, i64, i64, float*, [1 x i64], [1 x i64]}
  store {i8*, i8*, i64, i64, float*, [1 x i64], [1 x i64]} zeroinitializer, {i8*, i8*, i64, i64, float*, [1 x i64], [1 x i64]}* %".335"
  %"column" = alloca i64
  store i64 0, i64* %"column"
  %"row" = alloca i64
  store i64 0, i64* %"row"
  %".393" = alloca {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]}
  store {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]} zeroinitializer, {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]}* %".393"
  %"$510pred" = alloca i1
  store i1 0, i1* %"$510pred"
  %".415" = alloca {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]}
  store {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]} zeroinitializer, {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]}* %".415"
  %"$544pred" = alloca i1
  store i1 0, i1* %"$544pred"
  %".451" = alloca {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]}
  store {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]} zeroinitializer, {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]}* %".451"
  %".511" = alloca {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]}
  store {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]} zeroinitializer, {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]}* %".511"
  br label %"B0"
B0:
  store {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]} %"inserted.strides", {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]}* %"source"
  store {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]} %"inserted.strides.1", {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]}* %"result"
  store {i8*, i8*, i64, i64, float*, [1 x i64], [1 x i64]} %"inserted.strides.2", {i8*, i8*, i64, i64, float*, [1 x i64], [1 x i64]}* %"total"
  %".44" = insertvalue {i64, i64} undef, i64 4, 0
  %".45" = insertvalue {i64, i64} %".44", i64 5, 1
  %"generic" = addrspacecast [20 x float] addrspace(3)* @"_cudapy_smem_1" to i8*
  store {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]} zeroinitializer, {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]}* %".46"
  %".49" = getelementptr inbounds {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]}, {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]}* %".46", i32 0, i32 4
  %".50" = load float*, float** %".49"
  %".51" = bitcast i8* %"generic" to float*
  %".52" = insertvalue [2 x i64] undef, i64 4, 0
  %".53" = insertvalue [2 x i64] %".52", i64 5, 1
  %".54" = insertvalue [2 x i64] undef, i64 20, 0
  %".55" = insertvalue [2 x i64] %".54", i64 4, 1
  %".56" = extractvalue [2 x i64] %".53", 0
  %".57" = extractvalue [2 x i64] %".53", 1
  %".58" = mul nsw i64 1, %".56"
  %".59" = mul nsw i64 %".58", %".57"
  %".60" = getelementptr inbounds {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]}, {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]}* %".46", i32 0, i32 5
  store [2 x i64] %".53", [2 x i64]* %".60"
  %".62" = getelementptr inbounds {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]}, {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]}* %".46", i32 0, i32 6
  store [2 x i64] %".55", [2 x i64]* %".62"
  %".64" = getelementptr inbounds {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]}, {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]}* %".46", i32 0, i32 4
  store float* %".51", float** %".64"
  %".66" = getelementptr inbounds {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]}, {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]}* %".46", i32 0, i32 3
  store i64 4, i64* %".66"
  %".68" = getelementptr inbounds {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]}, {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]}* %".46", i32 0, i32 0
  store i8* null, i8** %".68"
  %".70" = getelementptr inbounds {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]}, {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]}* %".46", i32 0, i32 1
  store i8* null, i8** %".70"
  %".72" = getelementptr inbounds {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]}, {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]}* %".46", i32 0, i32 2
  store i64 %".59", i64* %".72"
  %".74" = load {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]}, {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]}* %".46"
  %".76" = load {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]}, {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]}* %"tile"
  store {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]} %".74", {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]}* %"tile"
  %".78" = trunc i64 2 to i32
  %".79" = call i32 @"llvm.nvvm.read.ptx.sreg.tid.x"()
  %".80" = sext i32 %".79" to i64
  %".81" = call i32 @"llvm.nvvm.read.ptx.sreg.ntid.x"()
  %".82" = sext i32 %".81" to i64
  %".83" = call i32 @"llvm.nvvm.read.ptx.sreg.ctaid.x"()
  %".84" = sext i32 %".83" to i64
  %".85" = mul i64 %".82", %".84"
  %".86" = add i64 %".85", %".80"
  %".87" = call i32 @"llvm.nvvm.read.ptx.sreg.tid.y"()
  %".88" = sext i32 %".87" to i64
  %".89" = call i32 @"llvm.nvvm.read.ptx.sreg.ntid.y"()
  %".90" = sext i32 %".89" to i64
  %".91" = call i32 @"llvm.nvvm.read.ptx.sreg.ctaid.y"()
  %".92" = sext i32 %".91" to i64
  %".93" = mul i64 %".90", %".92"
  %".94" = add i64 %".93", %".88"
  %".95" = insertvalue [2 x i64] undef, i64 %".86", 0
  %".96" = insertvalue [2 x i64] %".95", i64 %".94", 1
  %".97" = extractvalue [2 x i64] %".96", 0
  %".98" = extractvalue [2 x i64] %".96", 1
  %".100" = load i64, i64* %"x"
  store i64 %".97", i64* %"x"
  %".103" = load i64, i64* %"y"
  store i64 %".98", i64* %"y"
  %".105" = call i32 @"llvm.nvvm.read.ptx.sreg.tid.x"()
  %".106" = call i32 @"llvm.nvvm.read.ptx.sreg.tid.y"()
  %".107" = call i32 @"llvm.nvvm.read.ptx.sreg.tid.z"()
  %".108" = insertvalue {i32, i32, i32} undef, i32 %".105", 0
  %".109" = insertvalue {i32, i32, i32} %".108", i32 %".106", 1
  %".110" = insertvalue {i32, i32, i32} %".109", i32 %".107", 2
  %".111" = extractvalue {i32, i32, i32} %".110", 0
  %".112" = call i32 @"llvm.nvvm.read.ptx.sreg.tid.x"()
  %".113" = call i32 @"llvm.nvvm.read.ptx.sreg.tid.y"()
  %".114" = call i32 @"llvm.nvvm.read.ptx.sreg.tid.z"()
  %".115" = insertvalue {i32, i32, i32} undef, i32 %".112", 0
  %".116" = insertvalue {i32, i32, i32} %".115", i32 %".113", 1
  %".117" = insertvalue {i32, i32, i32} %".116", i32 %".114", 2
  %".118" = extractvalue {i32, i32, i32} %".117", 1
  %".120" = load i32, i32* %"own_y"
  store i32 %".118", i32* %"own_y"
  %".123" = load i32, i32* %"own_x"
  store i32 %".111", i32* %"own_x"
  %".125" = load {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]}, {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]}* %"source"
  store {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]} zeroinitializer, {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]}* %".126"
  store {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]} %".125", {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]}* %".126"
  %".130" = getelementptr inbounds {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]}, {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]}* %".126", i32 0, i32 5
  %".131" = getelementptr inbounds [2 x i64], [2 x i64]* %".130", i32 0, i32 0
  %".132" = load i64, i64* %".131", !range !1
  %".133" = getelementptr inbounds [2 x i64], [2 x i64]* %".130", i32 0, i32 1
  %".134" = load i64, i64* %".133", !range !1
  %".135" = insertvalue [2 x i64] undef, i64 %".132", 0
  %".136" = insertvalue [2 x i64] %".135", i64 %".134", 1
  %".137" = extractvalue [2 x i64] %".136", 0
  %".138" = load i64, i64* %"y"
  %".139" = icmp slt i64 %".138", %".137"
  %".141" = load i1, i1* %"$224pred"
  store i1 %".139", i1* %"$224pred"
  %".143" = load i1, i1* %"$224pred"
  br i1 %".143", label %"B226", label %"B408"
B226:
  %".145" = load i1, i1* %"$224pred"
  store i1 0, i1* %"$224pred"
  %".147" = load {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]}, {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]}* %"source"
  store {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]} zeroinitializer, {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]}* %".148"
  store {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]} %".147", {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]}* %".148"
  %".152" = getelementptr inbounds {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]}, {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]}* %".148", i32 0, i32 5
  %".153" = getelementptr inbounds [2 x i64], [2 x i64]* %".152", i32 0, i32 0
  %".154" = load i64, i64* %".153", !range !1
  %".155" = getelementptr inbounds [2 x i64], [2 x i64]* %".152", i32 0, i32 1
  %".156" = load i64, i64* %".155", !range !1
  %".157" = insertvalue [2 x i64] undef, i64 %".154", 0
  %".158" = insertvalue [2 x i64] %".157", i64 %".156", 1
  %".159" = extractvalue [2 x i64] %".158", 1
  %".160" = load i64, i64* %"x"
  %".161" = icmp slt i64 %".160", %".159"
  %".163" = load i1, i1* %"$258pred"
  store i1 %".161", i1* %"$258pred"
  %".165" = load i1, i1* %"$258pred"
  br i1 %".165", label %"B260", label %"B408"
B260:
  %".167" = load i1, i1* %"$258pred"
  store i1 0, i1* %"$258pred"
  %".169" = load i64, i64* %"y"
  %".170" = load i64, i64* %"x"
  %".171" = insertvalue [2 x i64] undef, i64 %".169", 0
  %".172" = insertvalue [2 x i64] %".171", i64 %".170", 1
  %".173" = load {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]}, {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]}* %"source"
  store {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]} zeroinitializer, {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]}* %".174"
  store {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]} %".173", {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]}* %".174"
  %".178" = extractvalue [2 x i64] %".172", 0
  %".179" = extractvalue [2 x i64] %".172", 1
  %".180" = getelementptr inbounds {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]}, {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]}* %".174", i32 0, i32 5
  %".181" = getelementptr inbounds [2 x i64], [2 x i64]* %".180", i32 0, i32 0
  %".182" = load i64, i64* %".181", !range !1
  %".183" = getelementptr inbounds [2 x i64], [2 x i64]* %".180", i32 0, i32 1
  %".184" = load i64, i64* %".183", !range !1
  %".185" = insertvalue [2 x i64] undef, i64 %".182", 0
  %".186" = insertvalue [2 x i64] %".185", i64 %".184", 1
  %".187" = extractvalue [2 x i64] %".186", 0
  %".188" = extractvalue [2 x i64] %".186", 1
  %".189" = getelementptr inbounds {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]}, {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]}* %".174", i32 0, i32 6
  %".190" = load [2 x i64], [2 x i64]* %".189"
  %".191" = extractvalue [2 x i64] %".190", 0
  %".192" = extractvalue [2 x i64] %".190", 1
  %".193" = icmp slt i64 %".178", 0
  %".194" = add i64 %".178", %".187"
  %".195" = select  i1 %".193", i64 %".194", i64 %".178"
  %".196" = icmp slt i64 %".179", 0
  %".197" = add i64 %".179", %".188"
  %".198" = select  i1 %".196", i64 %".197", i64 %".179"
  %".199" = getelementptr inbounds {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]}, {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]}* %".174", i32 0, i32 5
  %".200" = getelementptr inbounds [2 x i64], [2 x i64]* %".199", i32 0, i32 0
  %".201" = load i64, i64* %".200", !range !1
  %".202" = getelementptr inbounds [2 x i64], [2 x i64]* %".199", i32 0, i32 1
  %".203" = load i64, i64* %".202", !range !1
  %".204" = insertvalue [2 x i64] undef, i64 %".201", 0
  %".205" = insertvalue [2 x i64] %".204", i64 %".203", 1
  %".206" = extractvalue [2 x i64] %".205", 0
  %".207" = extractvalue [2 x i64] %".205", 1
  %".208" = getelementptr inbounds {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]}, {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]}* %".174", i32 0, i32 6
  %".209" = load [2 x i64], [2 x i64]* %".208"
  %".210" = extractvalue [2 x i64] %".209", 0
  %".211" = extractvalue [2 x i64] %".209", 1
  %".212" = getelementptr inbounds {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]}, {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]}* %".174", i32 0, i32 4
  %".213" = load float*, float** %".212"
  %".214" = mul i64 1, %".207"
  %".215" = mul i64 %".195", %".214"
  %".216" = add i64 0, %".215"
  %".217" = mul i64 %".198", 1
  %".218" = add i64 %".216", %".217"
  %".219" = getelementptr float, float* %".213", i64 %".218"
  %".220" = load float, float* %".219"
  %".221" = call float @"__nv_sqrtf"(float %".220")
  %".222" = load i32, i32* %"own_y"
  %".223" = load i32, i32* %"own_x"
  %".224" = insertvalue [2 x i32] undef, i32 %".222", 0
  %".225" = insertvalue [2 x i32] %".224", i32 %".223", 1
  %".226" = load {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]}, {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]}* %"tile"
  %".227" = extractvalue [2 x i32] %".225", 0
  %".228" = extractvalue [2 x i32] %".225", 1
  %".229" = sext i32 %".227" to i64
  %".230" = sext i32 %".228" to i64
  %".231" = insertvalue [2 x i64] undef, i64 %".229", 0
  %".232" = insertvalue [2 x i64] %".231", i64 %".230", 1
  %".233" = extractvalue [2 x i64] %".232", 0
  %".234" = extractvalue [2 x i64] %".232", 1
  store {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]} zeroinitializer, {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]}* %".235"
  store {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]} %".226", {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]}* %".235"
  %".239" = getelementptr inbounds {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]}, {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]}* %".235", i32 0, i32 5
  %".240" = getelementptr inbounds [2 x i64], [2 x i64]* %".239", i32 0, i32 0
  %".241" = load i64, i64* %".240", !range !1
  %".242" = getelementptr inbounds [2 x i64], [2 x i64]* %".239", i32 0, i32 1
  %".243" = load i64, i64* %".242", !range !1
  %".244" = insertvalue [2 x i64] undef, i64 %".241", 0
  %".245" = insertvalue [2 x i64] %".244", i64 %".243", 1
  %".246" = extractvalue [2 x i64] %".245", 0
  %".247" = extractvalue [2 x i64] %".245", 1
  %".248" = getelementptr inbounds {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]}, {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]}* %".235", i32 0, i32 6
  %".249" = load [2 x i64], [2 x i64]* %".248"
  %".250" = extractvalue [2 x i64] %".249", 0
  %".251" = extractvalue [2 x i64] %".249", 1
  %".252" = icmp slt i64 %".233", 0
  %".253" = add i64 %".233", %".246"
  %".254" = select  i1 %".252", i64 %".253", i64 %".233"
  %".255" = icmp slt i64 %".234", 0
  %".256" = add i64 %".234", %".247"
  %".257" = select  i1 %".255", i64 %".256", i64 %".234"
  %".258" = getelementptr inbounds {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]}, {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]}* %".235", i32 0, i32 5
  %".259" = getelementptr inbounds [2 x i64], [2 x i64]* %".258", i32 0, i32 0
  %".260" = load i64, i64* %".259", !range !1
  %".261" = getelementptr inbounds [2 x i64], [2 x i64]* %".258", i32 0, i32 1
  %".262" = load i64, i64* %".261", !range !1
  %".263" = insertvalue [2 x i64] undef, i64 %".260", 0
  %".264" = insertvalue [2 x i64] %".263", i64 %".262", 1
  %".265" = extractvalue [2 x i64] %".264", 0
  %".266" = extractvalue [2 x i64] %".264", 1
  %".267" = getelementptr inbounds {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]}, {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]}* %".235", i32 0, i32 6
  %".268" = load [2 x i64], [2 x i64]* %".267"
  %".269" = extractvalue [2 x i64] %".268", 0
  %".270" = extractvalue [2 x i64] %".268", 1
  %".271" = getelementptr inbounds {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]}, {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]}* %".235", i32 0, i32 4
  %".272" = load float*, float** %".271"
  %".273" = mul i64 1, %".266"
  %".274" = mul i64 %".254", %".273"
  %".275" = add i64 0, %".274"
  %".276" = mul i64 %".257", 1
  %".277" = add i64 %".275", %".276"
  %".278" = getelementptr float, float* %".272", i64 %".277"
  store float %".221", float* %".278"
  %".280" = load i64, i64* %"y"
  %".281" = load i64, i64* %"x"
  %".282" = insertvalue [2 x i64] undef, i64 %".280", 0
  %".283" = insertvalue [2 x i64] %".282", i64 %".281", 1
  %".284" = load {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]}, {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]}* %"source"
  store {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]} zeroinitializer, {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]}* %".285"
  store {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]} %".284", {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]}* %".285"
  %".289" = extractvalue [2 x i64] %".283", 0
  %".290" = extractvalue [2 x i64] %".283", 1
  %".291" = getelementptr inbounds {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]}, {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]}* %".285", i32 0, i32 5
  %".292" = getelementptr inbounds [2 x i64], [2 x i64]* %".291", i32 0, i32 0
  %".293" = load i64, i64* %".292", !range !1
  %".294" = getelementptr inbounds [2 x i64], [2 x i64]* %".291", i32 0, i32 1
  %".295" = load i64, i64* %".294", !range !1
  %".296" = insertvalue [2 x i64] undef, i64 %".293", 0
  %".297" = insertvalue [2 x i64] %".296", i64 %".295", 1
  %".298" = extractvalue [2 x i64] %".297", 0
  %".299" = extractvalue [2 x i64] %".297", 1
  %".300" = getelementptr inbounds {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]}, {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]}* %".285", i32 0, i32 6
  %".301" = load [2 x i64], [2 x i64]* %".300"
  %".302" = extractvalue [2 x i64] %".301", 0
  %".303" = extractvalue [2 x i64] %".301", 1
  %".304" = icmp slt i64 %".289", 0
  %".305" = add i64 %".289", %".298"
  %".306" = select  i1 %".304", i64 %".305", i64 %".289"
  %".307" = icmp slt i64 %".290", 0
  %".308" = add i64 %".290", %".299"
  %".309" = select  i1 %".307", i64 %".308", i64 %".290"
  %".310" = getelementptr inbounds {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]}, {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]}* %".285", i32 0, i32 5
  %".311" = getelementptr inbounds [2 x i64], [2 x i64]* %".310", i32 0, i32 0
  %".312" = load i64, i64* %".311", !range !1
  %".313" = getelementptr inbounds [2 x i64], [2 x i64]* %".310", i32 0, i32 1
  %".314" = load i64, i64* %".313", !range !1
  %".315" = insertvalue [2 x i64] undef, i64 %".312", 0
  %".316" = insertvalue [2 x i64] %".315", i64 %".314", 1
  %".317" = extractvalue [2 x i64] %".316", 0
  %".318" = extractvalue [2 x i64] %".316", 1
  %".319" = getelementptr inbounds {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]}, {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]}* %".285", i32 0, i32 6
  %".320" = load [2 x i64], [2 x i64]* %".319"
  %".321" = extractvalue [2 x i64] %".320", 0
  %".322" = extractvalue [2 x i64] %".320", 1
  %".323" = getelementptr inbounds {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]}, {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]}* %".285", i32 0, i32 4
  %".324" = load float*, float** %".323"
  %".325" = mul i64 1, %".318"
  %".326" = mul i64 %".306", %".325"
  %".327" = add i64 0, %".326"
  %".328" = mul i64 %".309", 1
  %".329" = add i64 %".327", %".328"
  %".330" = getelementptr float, float* %".324", i64 %".329"
  %".331" = load float, float* %".330"
  %".332" = load {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]}, {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]}* %"source"
  store {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]} zeroinitializer, {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]}* %"source"
  %".334" = load {i8*, i8*, i64, i64, float*, [1 x i64], [1 x i64]}, {i8*, i8*, i64, i64, float*, [1 x i64], [1 x i64]}* %"total"
  store {i8*, i8*, i64, i64, float*, [1 x i64], [1 x i64]} zeroinitializer, {i8*, i8*, i64, i64, float*, [1 x i64], [1 x i64]}* %".335"
  store {i8*, i8*, i64, i64, float*, [1 x i64], [1 x i64]} %".334", {i8*, i8*, i64, i64, float*, [1 x i64], [1 x i64]}* %".335"
  %".339" = getelementptr inbounds {i8*, i8*, i64, i64, float*, [1 x i64], [1 x i64]}, {i8*, i8*, i64, i64, float*, [1 x i64], [1 x i64]}* %".335", i32 0, i32 5
  %".340" = getelementptr inbounds [1 x i64], [1 x i64]* %".339", i32 0, i32 0
  %".341" = load i64, i64* %".340", !range !1
  %".342" = insertvalue [1 x i64] undef, i64 %".341", 0
  %".343" = extractvalue [1 x i64] %".342", 0
  %".344" = getelementptr inbounds {i8*, i8*, i64, i64, float*, [1 x i64], [1 x i64]}, {i8*, i8*, i64, i64, float*, [1 x i64], [1 x i64]}* %".335", i32 0, i32 6
  %".345" = load [1 x i64], [1 x i64]* %".344"
  %".346" = extractvalue [1 x i64] %".345", 0
  %".347" = getelementptr inbounds {i8*, i8*, i64, i64, float*, [1 x i64], [1 x i64]}, {i8*, i8*, i64, i64, float*, [1 x i64], [1 x i64]}* %".335", i32 0, i32 4
  %".348" = load float*, float** %".347"
  %".349" = icmp slt i64 0, 0
  %".350" = add i64 %".343", 0
  %".351" = select  i1 %".349", i64 %".350", i64 0
  %".352" = mul i64 %".351", 1
  %".353" = add i64 0, %".352"
  %".354" = getelementptr float, float* %".348", i64 %".353"
  %".355" = call float @"llvm.nvvm.atomic.load.add.f32.p0f32"(float* %".354", float %".331")
  %".356" = load {i8*, i8*, i64, i64, float*, [1 x i64], [1 x i64]}, {i8*, i8*, i64, i64, float*, [1 x i64], [1 x i64]}* %"total"
  store {i8*, i8*, i64, i64, float*, [1 x i64], [1 x i64]} zeroinitializer, {i8*, i8*, i64, i64, float*, [1 x i64], [1 x i64]}* %"total"
  br label %"B408"
B408:
  %".359" = load {i8*, i8*, i64, i64, float*, [1 x i64], [1 x i64]}, {i8*, i8*, i64, i64, float*, [1 x i64], [1 x i64]}* %"total"
  store {i8*, i8*, i64, i64, float*, [1 x i64], [1 x i64]} zeroinitializer, {i8*, i8*, i64, i64, float*, [1 x i64], [1 x i64]}* %"total"
  %".361" = load {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]}, {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]}* %"source"
  store {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]} zeroinitializer, {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]}* %"source"
  %".363" = load i1, i1* %"$258pred"
  store i1 0, i1* %"$258pred"
  %".365" = load i1, i1* %"$224pred"
  store i1 0, i1* %"$224pred"
  call void @"llvm.nvvm.barrier0"()
  %".368" = load i64, i64* %"x"
  %".369" = load i32, i32* %"own_x"
  %".370" = sext i32 %".369" to i64
  %".371" = sub nsw i64 %".368", %".370"
  %".372" = load i64, i64* %"x"
  store i64 0, i64* %"x"
  %".374" = load i32, i32* %"own_y"
  %".375" = sext i32 %".374" to i64
  %".376" = add nsw i64 %".371", %".375"
  %".377" = load i64, i64* %"y"
  %".378" = load i32, i32* %"own_y"
  %".379" = sext i32 %".378" to i64
  %".380" = sub nsw i64 %".377", %".379"
  %".381" = load i64, i64* %"y"
  store i64 0, i64* %"y"
  %".383" = load i32, i32* %"own_x"
  %".384" = sext i32 %".383" to i64
  %".385" = add nsw i64 %".380", %".384"
  %".387" = load i64, i64* %"column"
  store i64 %".385", i64* %"column"
  %".390" = load i64, i64* %"row"
  store i64 %".376", i64* %"row"
  %".392" = load {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]}, {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]}* %"result"
  store {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]} zeroinitializer, {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]}* %".393"
  store {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]} %".392", {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]}* %".393"
  %".397" = getelementptr inbounds {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]}, {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]}* %".393", i32 0, i32 5
  %".398" = getelementptr inbounds [2 x i64], [2 x i64]* %".397", i32 0, i32 0
  %".399" = load i64, i64* %".398", !range !1
  %".400" = getelementptr inbounds [2 x i64], [2 x i64]* %".397", i32 0, i32 1
  %".401" = load i64, i64* %".400", !range !1
  %".402" = insertvalue [2 x i64] undef, i64 %".399", 0
  %".403" = insertvalue [2 x i64] %".402", i64 %".401", 1
  %".404" = extractvalue [2 x i64] %".403", 0
  %".405" = load i64, i64* %"row"
  %".406" = icmp slt i64 %".405", %".404"
  %".408" = load i1, i1* %"$510pred"
  store i1 %".406", i1* %"$510pred"
  %".410" = load i1, i1* %"$510pred"
  br i1 %".410", label %"B512", label %"B580"
B512:
  %".412" = load i1, i1* %"$510pred"
  store i1 0, i1* %"$510pred"
  %".414" = load {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]}, {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]}* %"result"
  store {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]} zeroinitializer, {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]}* %".415"
  store {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]} %".414", {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]}* %".415"
  %".419" = getelementptr inbounds {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]}, {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]}* %".415", i32 0, i32 5
  %".420" = getelementptr inbounds [2 x i64], [2 x i64]* %".419", i32 0, i32 0
  %".421" = load i64, i64* %".420", !range !1
  %".422" = getelementptr inbounds [2 x i64], [2 x i64]* %".419", i32 0, i32 1
  %".423" = load i64, i64* %".422", !range !1
  %".424" = insertvalue [2 x i64] undef, i64 %".421", 0
  %".425" = insertvalue [2 x i64] %".424", i64 %".423", 1
  %".426" = extractvalue [2 x i64] %".425", 1
  %".427" = load i64, i64* %"column"
  %".428" = icmp slt i64 %".427", %".426"
  %".430" = load i1, i1* %"$544pred"
  store i1 %".428", i1* %"$544pred"
  %".432" = load i1, i1* %"$544pred"
  br i1 %".432", label %"B546", label %"B584"
B546:
  %".434" = load i1, i1* %"$544pred"
  store i1 0, i1* %"$544pred"
  %".436" = load i32, i32* %"own_x"
  %".437" = load i32, i32* %"own_y"
  %".438" = insertvalue [2 x i32] undef, i32 %".436", 0
  %".439" = insertvalue [2 x i32] %".438", i32 %".437", 1
  %".440" = load i32, i32* %"own_y"
  store i32 0, i32* %"own_y"
  %".442" = load i32, i32* %"own_x"
  store i32 0, i32* %"own_x"
  %".444" = load {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]}, {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]}* %"tile"
  %".445" = extractvalue [2 x i32] %".439", 0
  %".446" = extractvalue [2 x i32] %".439", 1
  %".447" = sext i32 %".445" to i64
  %".448" = sext i32 %".446" to i64
  %".449" = insertvalue [2 x i64] undef, i64 %".447", 0
  %".450" = insertvalue [2 x i64] %".449", i64 %".448", 1
  store {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]} zeroinitializer, {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]}* %".451"
  store {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]} %".444", {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]}* %".451"
  %".455" = extractvalue [2 x i64] %".450", 0
  %".456" = extractvalue [2 x i64] %".450", 1
  %".457" = getelementptr inbounds {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]}, {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]}* %".451", i32 0, i32 5
  %".458" = getelementptr inbounds [2 x i64], [2 x i64]* %".457", i32 0, i32 0
  %".459" = load i64, i64* %".458", !range !1
  %".460" = getelementptr inbounds [2 x i64], [2 x i64]* %".457", i32 0, i32 1
  %".461" = load i64, i64* %".460", !range !1
  %".462" = insertvalue [2 x i64] undef, i64 %".459", 0
  %".463" = insertvalue [2 x i64] %".462", i64 %".461", 1
  %".464" = extractvalue [2 x i64] %".463", 0
  %".465" = extractvalue [2 x i64] %".463", 1
  %".466" = getelementptr inbounds {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]}, {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]}* %".451", i32 0, i32 6
  %".467" = load [2 x i64], [2 x i64]* %".466"
  %".468" = extractvalue [2 x i64] %".467", 0
  %".469" = extractvalue [2 x i64] %".467", 1
  %".470" = icmp slt i64 %".455", 0
  %".471" = add i64 %".455", %".464"
  %".472" = select  i1 %".470", i64 %".471", i64 %".455"
  %".473" = icmp slt i64 %".456", 0
  %".474" = add i64 %".456", %".465"
  %".475" = select  i1 %".473", i64 %".474", i64 %".456"
  %".476" = getelementptr inbounds {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]}, {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]}* %".451", i32 0, i32 5
  %".477" = getelementptr inbounds [2 x i64], [2 x i64]* %".476", i32 0, i32 0
  %".478" = load i64, i64* %".477", !range !1
  %".479" = getelementptr inbounds [2 x i64], [2 x i64]* %".476", i32 0, i32 1
  %".480" = load i64, i64* %".479", !range !1
  %".481" = insertvalue [2 x i64] undef, i64 %".478", 0
  %".482" = insertvalue [2 x i64] %".481", i64 %".480", 1
  %".483" = extractvalue [2 x i64] %".482", 0
  %".484" = extractvalue [2 x i64] %".482", 1
  %".485" = getelementptr inbounds {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]}, {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]}* %".451", i32 0, i32 6
  %".486" = load [2 x i64], [2 x i64]* %".485"
  %".487" = extractvalue [2 x i64] %".486", 0
  %".488" = extractvalue [2 x i64] %".486", 1
  %".489" = getelementptr inbounds {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]}, {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]}* %".451", i32 0, i32 4
  %".490" = load float*, float** %".489"
  %".491" = mul i64 1, %".484"
  %".492" = mul i64 %".472", %".491"
  %".493" = add i64 0, %".492"
  %".494" = mul i64 %".475", 1
  %".495" = add i64 %".493", %".494"
  %".496" = getelementptr float, float* %".490", i64 %".495"
  %".497" = load float, float* %".496"
  %".498" = load {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]}, {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]}* %"tile"
  store {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]} zeroinitializer, {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]}* %"tile"
  %".500" = load i64, i64* %"row"
  %".501" = load i64, i64* %"column"
  %".502" = insertvalue [2 x i64] undef, i64 %".500", 0
  %".503" = insertvalue [2 x i64] %".502", i64 %".501", 1
  %".504" = load i64, i64* %"row"
  store i64 0, i64* %"row"
  %".506" = load i64, i64* %"column"
  store i64 0, i64* %"column"
  %".508" = load {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]}, {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]}* %"result"
  %".509" = extractvalue [2 x i64] %".503", 0
  %".510" = extractvalue [2 x i64] %".503", 1
  store {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]} zeroinitializer, {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]}* %".511"
  store {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]} %".508", {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]}* %".511"
  %".515" = getelementptr inbounds {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]}, {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]}* %".511", i32 0, i32 5
  %".516" = getelementptr inbounds [2 x i64], [2 x i64]* %".515", i32 0, i32 0
  %".517" = load i64, i64* %".516", !range !1
  %".518" = getelementptr inbounds [2 x i64], [2 x i64]* %".515", i32 0, i32 1
  %".519" = load i64, i64* %".518", !range !1
  %".520" = insertvalue [2 x i64] undef, i64 %".517", 0
  %".521" = insertvalue [2 x i64] %".520", i64 %".519", 1
  %".522" = extractvalue [2 x i64] %".521", 0
  %".523" = extractvalue [2 x i64] %".521", 1
  %".524" = getelementptr inbounds {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]}, {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]}* %".511", i32 0, i32 6
  %".525" = load [2 x i64], [2 x i64]* %".524"
  %".526" = extractvalue [2 x i64] %".525", 0
  %".527" = extractvalue [2 x i64] %".525", 1
  %".528" = icmp slt i64 %".509", 0
  %".529" = add i64 %".509", %".522"
  %".530" = select  i1 %".528", i64 %".529", i64 %".509"
  %".531" = icmp slt i64 %".510", 0
  %".532" = add i64 %".510", %".523"
  %".533" = select  i1 %".531", i64 %".532", i64 %".510"
  %".534" = getelementptr inbounds {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]}, {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]}* %".511", i32 0, i32 5
  %".535" = getelementptr inbounds [2 x i64], [2 x i64]* %".534", i32 0, i32 0
  %".536" = load i64, i64* %".535", !range !1
  %".537" = getelementptr inbounds [2 x i64], [2 x i64]* %".534", i32 0, i32 1
  %".538" = load i64, i64* %".537", !range !1
  %".539" = insertvalue [2 x i64] undef, i64 %".536", 0
  %".540" = insertvalue [2 x i64] %".539", i64 %".538", 1
  %".541" = extractvalue [2 x i64] %".540", 0
  %".542" = extractvalue [2 x i64] %".540", 1
  %".543" = getelementptr inbounds {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]}, {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]}* %".511", i32 0, i32 6
  %".544" = load [2 x i64], [2 x i64]* %".543"
  %".545" = extractvalue [2 x i64] %".544", 0
  %".546" = extractvalue [2 x i64] %".544", 1
  %".547" = getelementptr inbounds {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]}, {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]}* %".511", i32 0, i32 4
  %".548" = load float*, float** %".547"
  %".549" = mul i64 1, %".542"
  %".550" = mul i64 %".530", %".549"
  %".551" = add i64 0, %".550"
  %".552" = mul i64 %".533", 1
  %".553" = add i64 %".551", %".552"
  %".554" = getelementptr float, float* %".548", i64 %".553"
  store float %".497", float* %".554"
  %".556" = load {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]}, {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]}* %"result"
  store {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]} zeroinitializer, {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]}* %"result"
  ret void
B580:
  %".560" = load {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]}, {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]}* %"tile"
  store {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]} zeroinitializer, {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]}* %"tile"
  %".562" = load i64, i64* %"row"
  store i64 0, i64* %"row"
  %".564" = load {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]}, {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]}* %"result"
  store {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]} zeroinitializer, {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]}* %"result"
  %".566" = load i32, i32* %"own_y"
  store i32 0, i32* %"own_y"
  %".568" = load i32, i32* %"own_x"
  store i32 0, i32* %"own_x"
  %".570" = load i64, i64* %"column"
  store i64 0, i64* %"column"
  %".572" = load i1, i1* %"$510pred"
  store i1 0, i1* %"$510pred"
  ret void
B584:
  %".576" = load {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]}, {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]}* %"tile"
  store {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]} zeroinitializer, {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]}* %"tile"
  %".578" = load i64, i64* %"row"
  store i64 0, i64* %"row"
  %".580" = load {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]}, {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]}* %"result"
  store {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]} zeroinitializer, {i8*, i8*, i64, i64, float*, [2 x i64], [2 x i64]}* %"result"
  %".582" = load i32, i32* %"own_y"
  store i32 0, i32* %"own_y"
  %".584" = load i32, i32* %"own_x"
  store i32 0, i32* %"own_x"
  %".586" = load i64, i64* %"column"
  store i64 0, i64* %"column"
  %".588" = load i1, i1* %"$544pred"
  store i1 0, i1* %"$544pred"
  ret void
}

@"_cudapy_smem_1" = addrspace(3) global [20 x float] undef, align 4
declare i32 @"llvm.nvvm.read.ptx.sreg.tid.x"()

declare i32 @"llvm.nvvm.read.ptx.sreg.ntid.x"()

declare i32 @"llvm.nvvm.read.ptx.sreg.ctaid.x"()

declare i32 @"llvm.nvvm.read.ptx.sreg.tid.y"()

declare i32 @"llvm.nvvm.read.ptx.sreg.ntid.y"()

declare i32 @"llvm.nvvm.read.ptx.sreg.ctaid.y"()

declare i32 @"llvm.nvvm.read.ptx.sreg.tid.z"()

declare float @"__nv_sqrtf"(float %".1")

declare float @"llvm.nvvm.atomic.load.add.f32.p0f32"(float* %".1", float %".2")

declare void @"llvm.nvvm.barrier0"()

@"llvm.used" = appending global [1 x i8*] [i8* bitcast (void (i8*, i8*, i64, i64, float*, i64, i64, i64, i64, i8*, i8*, i64, i64, float*, i64, i64, i64, i64, i8*, i8*, i64, i64, float*, i64, i64)* @"_ZN8__main__9transposeB2v1B92cw51cXTLSUwv1sDUaKthrqNgqqmjgOR3W3CwAkMXLaJtQYkOIgxJU0gCqOkEJoHkbttqdVhoqlspQGNFHSgJ5BnXagIAE5ArrayIfLi2E1C7mutable7alignedE5ArrayIfLi2E1C7mutable7alignedE5ArrayIfLi1E1C7mutable7alignedE" to i8*)], section "llvm.metadata"
!nvvmir.version = !{ !0 }
!nvvm.annotations = !{ !2 }
!0 = !{ i32 2, i32 0, i32 3, i32 2 }
!1 = !{ i64 0, i64 9223372036854775807 }
!2 = !{ void (i8*, i8*, i64, i64, float*, i64, i64, i64, i64, i8*, i8*, i64, i64, float*, i64, i64, i64, i64, i8*, i8*, i64, i64, float*, i64, i64)* @"_ZN8__main__9transposeB2v1B92cw51cXTLSUwv1sDUaKthrqNgqqmjgOR3W3CwAkMXLaJtQYkOIgxJU0gCqOkEJoHkbttqdVhoqlspQGNFHSgJ5BnXagIAE5ArrayIfLi2E1C7mutable7alignedE5ArrayIfLi2E1C7mutable7alignedE5ArrayIfLi1E1C7mutable7alignedE", !"kernel", i32 1 }
