//! Runs a module on the OpenCL driver.
#![allow(unsafe_code, reason = "OpenCL is a C API")]

use std::collections::BTreeMap;
use std::mem::forget;
use std::ptr::{null, null_mut};

use opencl3::command_queue::CommandQueue;
use opencl3::context::Context;
use opencl3::device::{CL_DEVICE_TYPE_ALL, Device, get_all_devices};
use opencl3::kernel::{Kernel, set_kernel_arg};
use opencl3::memory::{self, Buffer, ClMem};
use opencl3::program::Program;
use opencl3::types::{CL_BLOCKING, cl_image_desc, cl_image_format};

use super::{Argument, FIRST_UNBOUND, Image, Kind, Launch, Memory, PRINTF, address_slot};
use crate::Result;

const FROM_HOST: u64 = memory::CL_MEM_READ_WRITE | memory::CL_MEM_COPY_HOST_PTR;
/// `CL_SAMPLER_NORMALIZED_COORDS`, `CL_SAMPLER_ADDRESSING_MODE` and `CL_SAMPLER_FILTER_MODE`.
const SAMPLER_PROPERTIES: [u32; 3] = [0x1152, 0x1153, 0x1154];
/// `CL_ADDRESS_NONE`, which the other modes follow.
const FIRST_ADDRESSING_MODE: u32 = 0x1130;
/// `CL_FILTER_NEAREST`, which `CL_FILTER_LINEAR` follows.
const FIRST_FILTER_MODE: u32 = 0x1140;

pub fn run(module: &[u8], launches: &[Launch]) -> Result<Vec<Memory>> {
    let device = *get_all_devices(CL_DEVICE_TYPE_ALL)?.first().ok_or("there is no OpenCL device")?;
    let context = Context::from_device(&Device::new(device))?;
    let mut program = Program::create_from_il(&context, module)?;
    if let Err(error) = program.build(&[device], "") {
        return Err(format!("{error}\n{}", program.get_build_log(device)?).into());
    }
    let queue = CommandQueue::create_default_with_properties(&context, 0, 0)?;
    launches.iter().map(|launch| run_one(&context, &queue, &program, launch)).collect()
}

/// Memory that is read back after the launch.
enum Bound {
    Buffer(Buffer<u8>),
    Shared(*mut u8),
    Image(memory::Image, [usize; 3]),
}

fn run_one(context: &Context, queue: &CommandQueue, program: &Program, launch: &Launch) -> Result<Memory> {
    let kernel = Kernel::create(program, &launch.kernel)?;
    let shared = share(context, launch)?;
    let launch = &launch.relocated(|slot| shared.get(&slot).map(|&address| address as u64))?;
    let mut bound = Vec::new();
    for (&slot, argument) in launch.arguments.range(..PRINTF) {
        let Some(&address) = shared.get(&slot) else {
            bound.extend(bind(context, &kernel, slot, argument)?.map(|memory| (slot, memory)));
            continue;
        };
        // SAFETY: the memory has this length, and PoCL's is the host's own.
        unsafe {
            address.copy_from(argument.bytes.as_ptr(), argument.bytes.len());
            if slot < FIRST_UNBOUND {
                kernel.set_arg_svm_pointer(slot, address.cast())?;
            }
        }
        bound.push((slot, Bound::Shared(address)));
    }
    let [offset, global, local] = [&launch.global_offset, &launch.global_size, &launch.local_size]
        .map(|sizes| sizes.iter().map(|&size| size as usize).collect::<Vec<_>>());
    let optional = |sizes: &[usize]| if sizes.len() == global.len() { sizes.as_ptr() } else { null() };
    // SAFETY: each array is null or has a size for every dimension.
    unsafe {
        let dimensions = global.len() as u32;
        queue.enqueue_nd_range_kernel(
            kernel.get(),
            dimensions,
            optional(&offset),
            global.as_ptr(),
            optional(&local),
            &[],
        )?;
    }
    queue.finish()?;
    let read = |(slot, memory)| {
        let mut bytes = launch.arguments[&slot].bytes.clone();
        // SAFETY: the memory object was made from bytes of this length, and the reads block.
        unsafe {
            match memory {
                Bound::Buffer(buffer) => queue.enqueue_read_buffer(&buffer, CL_BLOCKING, 0, &mut bytes, &[])?,
                Bound::Shared(address) => {
                    return Ok((slot, std::slice::from_raw_parts(address, bytes.len()).to_vec()));
                }
                Bound::Image(image, region) => {
                    let origin = [0; 3];
                    let to = bytes.as_mut_ptr().cast();
                    queue.enqueue_read_image(&image, CL_BLOCKING, origin.as_ptr(), region.as_ptr(), 0, 0, to, &[])?
                }
            };
        }
        Ok((slot, bytes))
    };
    let addresses = shared.iter().map(|(&slot, &at)| Ok((address_slot(slot), (at as u64).to_le_bytes().into())));
    bound.into_iter().map(read).chain(addresses).collect()
}

/// Shared virtual memory for each buffer, if the test names addresses.
fn share(context: &Context, launch: &Launch) -> Result<BTreeMap<u32, *mut u8>> {
    let buffers =
        launch.arguments.range(..PRINTF).filter(|it| launch.needs_addresses() && matches!(it.1.kind, Kind::Buffer));
    let allocate = |(&slot, argument): (&u32, &Argument)| {
        // SAFETY: the context is alive, and the memory is never freed.
        let address = unsafe { memory::svm_alloc(context.get(), memory::CL_MEM_READ_WRITE, argument.bytes.len(), 128) };
        Ok((slot, address.map_err(|error| format!("buffer {slot} is refused with error {error}"))?.cast()))
    };
    buffers.map(allocate).collect()
}

fn bind(
    context: &Context,
    kernel: &Kernel,
    slot: u32,
    Argument { kind, bytes, .. }: &Argument,
) -> Result<Option<Bound>> {
    // SAFETY: the driver only copies from `bytes`, whose length it is given or can tell from the image's shape.
    unsafe {
        let buffer = || Buffer::<u8>::create(context, FROM_HOST, bytes.len(), bytes.as_ptr().cast_mut().cast());
        match kind {
            Kind::Value => set_kernel_arg(kernel.get(), slot, bytes.len(), bytes.as_ptr().cast())
                .map_err(|error| format!("argument {slot} is refused with error {error}"))?,
            Kind::Pointer => {
                kernel.set_arg_svm_pointer(slot, usize::from_le_bytes(bytes[..].try_into()?) as *const _)?
            }
            Kind::Local => kernel.set_arg_local_buffer(slot, bytes.len())?,
            Kind::Sampler(sampler) => {
                let addressing = FIRST_ADDRESSING_MODE + sampler.addressing_index()?;
                let filter = FIRST_FILTER_MODE + u32::from(sampler.linear);
                let [coordinates_key, addressing_key, filter_key] = SAMPLER_PROPERTIES;
                let properties =
                    [coordinates_key, sampler.normalized.into(), addressing_key, addressing, filter_key, filter, 0];
                let sampler = memory::Sampler::create_with_properties(context, properties.map(u64::from).as_ptr())?;
                kernel.set_arg(slot, &sampler.get())?;
                forget(sampler);
            }
            Kind::Buffer => {
                let buffer = buffer()?;
                kernel.set_arg(slot, &buffer.get())?;
                return Ok(Some(Bound::Buffer(buffer)));
            }
            Kind::Image(image) => {
                let [image_channel_order, image_channel_data_type] = image.format_numbers()?;
                let format = cl_image_format { image_channel_order, image_channel_data_type };
                let (mut description, region) = describe(image)?;
                let made = if image.shape == "buffer" {
                    description.buffer = Box::leak(Box::new(buffer()?)).get();
                    memory::Image::create(context, memory::CL_MEM_READ_WRITE, &format, &description, null_mut())?
                } else {
                    memory::Image::create(context, FROM_HOST, &format, &description, bytes.as_ptr().cast_mut().cast())?
                };
                kernel.set_arg(slot, &made.get())?;
                return Ok(Some(Bound::Image(made, region)));
            }
        }
    }
    Ok(None)
}

/// The image's description, and the region that covers it.
fn describe(image: &Image) -> Result<(cl_image_desc, [usize; 3])> {
    let [width, height, depth] = image.extent.map(|size| size as usize);
    let layers = image.layers as usize;
    let (image_type, region) = match &image.shape[..] {
        "1d" => (memory::CL_MEM_OBJECT_IMAGE1D, [width, 1, 1]),
        "buffer" => (memory::CL_MEM_OBJECT_IMAGE1D_BUFFER, [width, 1, 1]),
        "1d_array" => (memory::CL_MEM_OBJECT_IMAGE1D_ARRAY, [width, layers, 1]),
        "2d" => (memory::CL_MEM_OBJECT_IMAGE2D, [width, height, 1]),
        "2d_array" => (memory::CL_MEM_OBJECT_IMAGE2D_ARRAY, [width, height, layers]),
        "3d" => (memory::CL_MEM_OBJECT_IMAGE3D, [width, height, depth]),
        shape => return Err(format!("OpenCL has no `{shape}` image").into()),
    };
    let description = cl_image_desc {
        image_type,
        image_width: width,
        image_height: height,
        image_depth: depth,
        image_array_size: layers,
        image_row_pitch: 0,
        image_slice_pitch: 0,
        num_mip_levels: 0,
        num_samples: 0,
        buffer: null_mut(),
    };
    Ok((description, region))
}
