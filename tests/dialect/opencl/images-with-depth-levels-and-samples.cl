// build_options: -cl-std=CL2.0
// check(opencl): OpCapability ImageMipmap
// check: OpImageSampleExplicitLod {{.*}} Lod
// check: OpImageSampleExplicitLod {{.*}} Grad
// check: Sample %
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#pragma OPENCL EXTENSION cl_khr_gl_msaa_sharing : enable
#pragma OPENCL EXTENSION cl_khr_mipmap_image : enable

kernel void reads(image2d_t levels, image2d_depth_t depth, image2d_msaa_t samples, write_only image2d_depth_t new_depth,
                  write_only image2d_t halves, sampler_t sampler, global float4 *out) {
    out[0] = read_imagef(levels, sampler, out[0].xy, get_image_num_mip_levels(levels) - 1.f);
    out[1] = read_imagef(levels, sampler, out[1].xy, out[2].xy, out[2].zw);
    out[2] = read_imagef(samples, (int2)1, get_image_num_samples(samples) - 1);
    write_imagef(new_depth, (int2)0, read_imagef(depth, (int2)1) + read_imagef(depth, sampler, out[3].xy));
    write_imageh(halves, (int2)0, read_imageh(levels, (int2)2));
}
