/*!
[config]
name: the properties behind the float modes are reported
targets: vulkan
emit: reflection
check: "shaderRoundingModeRTEFloat32"
check: "shaderSignedZeroInfNanPreserveFloat32"
check-not: Float64
!*/

// Each mode and width is a property of its own, and a device may lack any.

kernel void k(global float *data) {
    data[0] = data[1] / data[2] + data[3];
}
